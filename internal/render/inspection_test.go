package render

import (
	"io"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

func inspectionText(t failer, in *Inspection) string {
	return written(t, func(w io.Writer) error { return in.Text(w, false) })
}

func TestPartsFollowTheRules(t *testing.T) {
	const drawing = "1#..~.\n#.#.~.\n"
	for name, test := range map[string]struct {
		change  func(*maps.Rules)
		entries []string
		want    []string
	}{
		"walkers": {nil, []string{"~=wall"}, []string{
			"4, which hold 7 open squares: 3 from [2, 0], 2 from [5, 0], 1 from [0, 0] and 1 more"}},
		"corners cut": {func(r *maps.Rules) { r.NoCornerCutting = false }, []string{"~=wall"},
			[]string{"2, which hold 7 open squares: 5 from [0, 0] and 2 from [5, 0]"}},
		"hexes": {func(r *maps.Rules) { r.Layout = muster.OddR }, []string{"~=2"}, []string{"2, which hold 9 open squares: 8 from [2, 0] and 1 from [0, 0]"}},
		"classes": {func(r *maps.Rules) { r.NoCornerCutting = false }, []string{"~=wall", "boat:~=1", "horse:1=3"}, []string{
			"for default and horse: 2, which hold 7 open squares: 5 from [0, 0] and 2 from [5, 0]", "for boat: 1, which holds 9 open squares"}},
		"a radius for one class": {func(r *maps.Rules) { r.NoCornerCutting, r.Radii = false, map[string]float64{"cart": 1} },
			[]string{"~=1", "cart:~=2"}, []string{"for default: 1, which holds 9 open squares", "for cart: 1, which holds 5 open squares"}},
		"unpriced":  {func(r *maps.Rules) { r.NoCornerCutting = false }, nil, []string{"1, which holds 9 open squares", "(if the unpriced terrains are open)"}},
		"all walls": {nil, []string{"~=wall", ".=wall", "1=wall"}, []string{"none: every square is a wall"}},
	} {
		in, err := Inspect(t.Context(), priced(t, drawing, test.change, test.entries...))
		must(t, err)
		if got := join("\n", in.partsText()...); got != join("\n", test.want...) {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

func TestShare(t *testing.T) {
	for n, want := range map[int]string{1: "<1%", 5: "1%", 494: "49%", 495: "50%", 999: ">99%", 1000: "100%"} {
		if got := percentage(n, 1000); got != want {
			t.Errorf("%d of 1000 is %s, want %s", n, got, want)
		}
	}
}
