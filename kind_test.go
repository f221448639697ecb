package muster_test

import (
	"encoding/json"
	"errors"
	"testing"

	"example.com/muster"
)

func TestKindsHaveOneNameHoweverSpelled(t *testing.T) {
	for spelling, want := range map[string]string{
		"KNIGHT": "knight", "leaper-2-1": "knight", "knight+knight": "knight", " king ": "king",
		"ferz+wazir": "king", "bishop + rook": "queen", "bishop+knight": "knight+bishop",
		"rook+wazir": "rook", "queen+king": "queen", "rook+king": "ferz+rook", "rook+dabbaba": "dabbaba+rook",
		"leaper-64-0": "leaper-0-64", "leaper-5-7+ferz+zebra+wazir": "king+zebra+leaper-5-7",
	} {
		if kind := parseKind(t, spelling); kind.String() != want || kind != parseKind(t, want) {
			t.Errorf("%q is %v, want %s", spelling, kind, want)
		}
	}
	if zero := (muster.Kind{}); parseKind(t, "leaper-1-2") != muster.Knight || zero == muster.Knight || zero.String() != "knight" {
		t.Error("the zero kind must name none, and be called a knight")
	}
}

func TestBadKinds(t *testing.T) {
	for _, name := range []string{"", "pawn", "knight+", "+", "leaper", "leaper-1", "leaper-0-0", "leaper--1-2", "leaper-1-2-3", "leaper-1-x"} {
		if _, err := muster.ParseKind(name); !errors.Is(err, muster.ErrBadKind) {
			t.Errorf("%q gives %v", name, err)
		}
	}
	for _, name := range []string{"leaper-1-65", "king+leaper-257-1", "leaper-1-18446744073709551617"} {
		if _, err := muster.ParseKind(name); limitOf(err) != muster.MaxLeap {
			t.Errorf("%q gives %v", name, err)
		}
	}
}

func TestKindsAndObjectivesSurviveJSON(t *testing.T) {
	type order struct {
		Kind      muster.Kind
		Objective muster.Objective
	}
	const want = `{"Kind":"queen","Objective":"makespan"}`
	var read order
	check(t, json.Unmarshal([]byte(want), &read))
	if written, err := json.Marshal(read); read != (order{muster.Queen, muster.Makespan}) || string(written) != want || err != nil {
		t.Errorf("read %v, and wrote %s, %v", read, written, err)
	}
	_, writing := json.Marshal(order{Objective: 7})
	if reading := json.Unmarshal([]byte(`{"Kind":"pawn"}`), &read); !errors.Is(reading, muster.ErrBadKind) || !errors.Is(writing, muster.ErrBadObjective) {
		t.Errorf("got %v and %v", reading, writing)
	}
}
