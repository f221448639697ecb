package format_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/format"
	mapfile "example.com/muster/maps"
)

func TestFindingWhoIsCutOffEndsWithItsContext(t *testing.T) {
	const islands = "0,0\n0,0\n2,0\n"
	o := options(t, "map=.#.")
	o.Rules.Kind, o.SkipUnreachable = muster.Wazir, true
	ctx, cancel := context.WithCancel(t.Context())
	o.Context = ctx
	if cases, err := collect(strings.NewReader(islands), o); err != nil || len(cases[0].Problem.Pieces) != 2 {
		t.Fatalf("got %s, %v", sketch(cases...), err)
	}
	cancel()
	if _, err := collect(strings.NewReader(islands), o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPropertyThatLooksMeantIsNotDropped(t *testing.T) {
	for properties, want := range map[string]string{
		`"Weight (kg)": 3`:                `input: the property "Weight (kg)" is not understood: did you mean "weight"?`,
		`"sped": 3`:                       `input: the property "sped" is not understood: did you mean "speed"?`,
		`"weight": 1, "weight_kg": 80000`: "",
	} {
		point := `{"properties": {` + properties + `}, "geometry": {"coordinates": [105, -15]}}`
		_, err := read(t, point, terrainOptions(t, "map=hill.asc world"))
		if got, _, _ := strings.Cut(report(err), "\n"); got != want {
			t.Errorf("%s: got %q, want %q", properties, got, want)
		}
	}
}

// FuzzPoints holds that whatever is read as a planner's points is a valid problem.
func FuzzPoints(f *testing.F) {
	m, err := mapfile.Read(strings.NewReader("ncols 4\nnrows 2\nxllcorner 499800\nyllcorner 0\ncellsize 100\n1 2 -9999 1\n1 1 -9999 3\n"), "m")
	if err != nil {
		f.Fatal(err)
	}
	m.Frame.Projection = "EPSG:32631"
	f.Add("place,lon,lat,weight,type\nMill,2.999,0.001,2.5,farm\nPier,3.0005,0.001,1,\nIslet,3.0015,0.001,1,\n", uint8(3))
	f.Add(`{"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:32631"}}, "features": [
		{"properties": {"name": "a", "weight": 0.5, "b": [true]}, "geometry": {"type": "Point", "coordinates": [499900, 50]}}]}`, uint8(0))
	f.Add("ncols 2\nnrows 1\nxllcorner 499800\nyllcorner 0\ncellsize 150\n1.5 2\n", uint8(1))
	f.Fuzz(func(t *testing.T, input string, choices uint8) {
		o := format.Options{Map: m, SkipUnreachable: choices&1 != 0, Snap: 60 * float64(choices&2), KeepRows: true, MaxSquares: 1000}
		d, err := format.NewReader(strings.NewReader(input), o).Next()
		if err != nil {
			return
		}
		rows := len(d.Problem.Pieces)
		if d.Skipped != nil {
			rows += len(d.Skipped.Indexes)
		}
		if err := d.Problem.Validate(); err != nil || d.Names != nil && len(d.Names) != len(d.Problem.Pieces) || d.Table.Header != nil && len(d.Table.Rows) != rows {
			t.Errorf("got %+v and %+v: %v", d, d.Table, err)
		}
	})
}
func TestAFeaturesTypeIsItsKindIfItIsOne(t *testing.T) {
	for properties, want := range map[string]muster.Kind{
		`"type": "wazir"`:                  muster.Wazir,
		`"Piece": "wazir"`:                 muster.Wazir,
		`"type": "hamlet"`:                 muster.King,
		`"type": "wazir", "kind": "camel"`: muster.Camel,
	} {
		point := `{"properties": {` + properties + `}, "geometry": {"coordinates": [105, -15]}}`
		if cases, err := read(t, point, terrainOptions(t, "map=hill.asc world")); err != nil || cases[0].Problem.Pieces[0].Kind != want {
			t.Errorf("%s: got %s, %v", properties, sketch(cases...), err)
		}
	}
}
