package render

import (
	"testing"

	"example.com/muster"
)

// The plans are given, since the library may change its choice among equal routes.
func TestPassengerText(t *testing.T) {
	p := camelot(t, 8, 8, "a1 d1 b2")
	route := func(names ...string) (r muster.Route) {
		for _, name := range names {
			r = append(r, muster.Move{square(t, p.Board, name)})
		}
		return r
	}
	rides := muster.Plan{Routes: []muster.Route{route("b2"), route("b2", "c4"), route("c4")}, Ride: &muster.Ride{Carrier: 1, After: 1}}
	makespan := p
	makespan.Objective = muster.Makespan
	for want, s := range map[string]Scene{
		"The king walks a1 b2, then rides with the knight from d1: b2 c4.":                            {Query: query(p, extras{}), Plan: &rides},
		"The king walks a1 b2, then rides with the knight from d1: b2 c4. They set off after 1 turn.": {Query: query(makespan, extras{}), Plan: &rides},
		"arthur walks a1 b2, then rides with Kay from d1: b2 c4.":                                     {Query: query(p, extras{Names: []string{"arthur", "Kay"}}), Plan: &rides},

		"The king waits on a1, then rides with the knight from d1: a1 b3.": {Query: query(p, extras{}), Plan: &muster.Plan{
			Routes: []muster.Route{nil, route("e3", "c2", "a1", "b3"), nil}, Ride: &muster.Ride{Carrier: 1, After: 3}}},
		"The king walks a1 b2, alone all the way.": {Query: query(p, extras{}), Plan: &muster.Plan{Routes: rides.Routes}},
		"The king is already there.":               {Query: query(p, extras{}), Plan: &muster.Plan{Routes: make([]muster.Route, 3)}},
		"":                                         {Query: query(p, extras{})},
	} {
		if got := s.passengerText(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRouteText(t *testing.T) {
	s := Scene{Query: query(knights(t, 26, 1, ""), extras{})}
	for _, test := range []struct {
		jumps, speed int
		want         string
	}{
		{0, 1, "a1"},
		{5, 2, "a1 b1-c1 d1-e1 f1"},
		{11, 1, "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1"},
		{12, 1, "a1 b1 c1 d1 … j1 k1 l1 m1"},
		{25, 9, "a1 b1-c1-d1 … w1-x1-y1-z1"},
	} {
		var route muster.Route
		for i := range test.jumps {
			if i%test.speed == 0 {
				route = append(route, nil)
			}
			route[i/test.speed] = append(route[i/test.speed], muster.Square{X: i + 1})
		}
		if got := s.routeText(muster.Square{}, route); got != test.want {
			t.Errorf("%d jumps at speed %d: %q, want %q", test.jumps, test.speed, got, test.want)
		}
	}
}

func TestNumber(t *testing.T) {
	for n, want := range map[int]string{0: "0", 9999: "9999", 10000: "10,000", 100000: "100,000", 1 << 28: "268,435,456"} {
		if got := number(n); got != want {
			t.Errorf("number(%d) = %s", n, got)
		}
	}
}
