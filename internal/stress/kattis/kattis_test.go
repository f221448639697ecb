package kattis_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/kattis"
	"example.com/muster/internal/stress/program"
	"example.com/muster/internal/stress/stresstest"
)

// unpack makes the default package, and writes out its one file under that folder.
func unpack(t *testing.T, j *judge.Judge, folder string) (file string, tests []judge.Test) {
	p, err := kattis.New(t.Context(), j, stress.NewSeries(j, 1).Set(0))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range p.Paths() {
		if name, isInput := strings.CutSuffix(path, ".in"); isInput {
			tests = append(tests, judge.Test{Input: p[path], Output: p[name+".ans"]})
		} else if strings.HasPrefix(path, folder) {
			file = filepath.Join(t.TempDir(), filepath.Base(path))
			if err := os.WriteFile(file, p[path], 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(judge.AppendNew(nil, tests...)) != len(tests) {
		t.Error("some inputs are the same")
	}
	return file, tests
}

func TestAcceptedSolutionIsAccepted(t *testing.T) {
	stresstest.Need(t, "g++")
	if !sharedtest.InCI() {
		t.Skip("it builds three programs, so it runs only in CI")
	}
	stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
		source, tests := unpack(t, j, "submissions/accepted")
		p, err := program.Prepare(t.Context(), []string{source}, time.Hour)
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		trials, err := stress.Runner{Program: p, Threads: 2}.Grade(t.Context(), tests, func(float64) {})
		if err != nil || len(trials) < 30 {
			t.Fatalf("%d trials; error %v", len(trials), err)
		}
		for _, trial := range trials {
			if trial.Verdict != program.Accepted {
				t.Errorf("%v on\n%s", trial.Verdict, trial.Test.Input)
			}
		}
	})
}

// validateAll runs a validator on each of a list of inputs, in one process for speed.
const validateAll = `
import io, json, sys
code, statuses = compile(open(sys.argv[1]).read(), "validator", "exec"), []
for text in json.load(sys.stdin):
    sys.stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode())))
    try:
        exec(code, {})
    except SystemExit as end:
        statuses.append(end.code)
print(statuses)
`

func TestValidatorAgreesWithAudit(t *testing.T) {
	stresstest.Need(t, "python3")
	stresstest.EachJudge(t, func(t *testing.T, whole *judge.Judge) {
		subtask, err := whole.Subtask(judge.Range{Min: whole.Rows.Clamp(2), Max: 8}, judge.Range{}, judge.Range{Min: 2, Max: 4})
		if err != nil {
			t.Fatal(err)
		}
		var tests []judge.Test
		for _, j := range []*judge.Judge{whole, subtask} {
			validator, own := unpack(t, j, "input_validators")
			tests = append(tests, own...) // so the subtask's validator sees the others too
			inputs := withTypos(sharedtest.Some(8, tests))
			list, _ := json.Marshal(inputs)
			cmd := exec.Command("python3", "-c", validateAll, validator)
			cmd.Stdin = bytes.NewReader(list)
			printed, err := cmd.Output()
			var statuses []int
			if err != nil || json.Unmarshal(printed, &statuses) != nil || len(statuses) != len(inputs) {
				t.Fatalf("%v; it printed %s", err, printed)
			}
			for i, input := range inputs {
				_, fault := j.ReadStrict("input", []byte(input))
				if want := map[bool]int{true: 42, false: 43}[fault == nil]; statuses[i] != want {
					t.Errorf("status %d for %q; audit says %v", statuses[i], input, fault)
				}
			}
		}
	})
}

// withTypos returns the inputs, and copies of the short ones with a character changed, added or lost.
func withTypos(tests []judge.Test) []string {
	inputs, r := []string{""}, rand.New(rand.NewPCG(1, 1))
	typos := slices.Concat(strings.Split("0123 9\n\r.ABCZaé", ""), []string{"", ""})
	for _, test := range tests {
		text := string(test.Input)
		inputs = append(inputs, text, text+"\n", text[:len(text)-1])
		for i := 0; i < 30 && len(text) < 100; i++ {
			at := r.IntN(len(text))
			inputs = append(inputs, text[:at]+typos[r.IntN(len(typos))]+text[at+r.IntN(2):])
		}
	}
	return inputs
}
