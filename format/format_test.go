package format_test

import (
	"strings"
	"testing"

	"example.com/muster/format"
	mapfile "example.com/muster/maps"
)

func TestFormatNames(t *testing.T) {
	for f := format.Auto; f <= format.JSON; f++ {
		if got, err := format.ParseFormat(strings.ToUpper(f.String())); got != f || err != nil {
			t.Errorf("%v: got %v, %v", f, got, err)
		}
	}
	if _, err := format.ParseFormat("xml"); err == nil || !strings.HasSuffix(err.Error(), "rider, camelot, ioi, grid, fen, csv, json, geojson, raster") {
		t.Errorf("got %v", err)
	}
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[string]format.Options{
		"input: unknown format 99\n":                    {Format: 99},
		"input:1:3: unknown objective 7\n  N.\n    ^\n": {Rules: mapfile.Rules{Objective: 7}},
	} {
		if _, err := read(t, "N.", o); report(err) != want {
			t.Errorf("got %q, want %q", report(err), want)
		}
	}
}
