package maps_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
	"example.com/muster/maps"
)

func openShared(t testing.TB, name string) *maps.Map {
	t.Helper()
	m, err := maps.Open(maps.Disk, sharedtest.Path(t, "data/"+name))
	if err != nil {
		t.Fatal(report(err))
	}
	return m
}

func TestOtherPeoplesMaps(t *testing.T) {
	for name, want := range map[string]string{
		"tiled/examples/desert.tmx":                              "a Tiled map 40x40 square",
		"tiled/examples/hexagonal-mini.tmx":                      "a Tiled map 20x20 odd-r",
		"tiled/examples/isometric_grass_and_water.tmx":           "a Tiled map 25x25 square",
		"tiled/examples/isometric_staggered_grass_and_water.tmx": "…staggered isometric maps are not read",
		"tiled/examples/orthogonal-outside.tmx":                  "a Tiled map 45x31 square",
		"tiled/examples/rpg/island.tmx":                          "a Tiled map 58x47 square",
		"tiled/examples/sewers.tmx":                              "a Tiled map 50x50 square",
		"tiled/examples/test_hexagonal_tile_60x60x30.tmx":        "a Tiled map 20x20 odd-q",
		"tiled/ice_insignia/map1.tmx":                            "a Tiled map 26x26 square",
		"tiled/rs-tiled/tiled_base64_zlib_infinite.tmx":          "a Tiled map 48x48 square",
		"tiled/rs-tiled/tiled_base64_zstandard.tmx":              "a Tiled map 100x100 square",
		"ros/depot.yaml":                                         "a ROS map 604x307 square",
		"ros/depot_speed.yaml":                                   "a ROS map 604x307 square",
		"ros/testmap.yaml":                                       "a ROS map 10x10 square",
		"raster/cellmap-1m.asc.gz":                               "an ESRI ASCII grid 1000x1000 square",
		"raster/2p_Hamlets.map":                                  "a table of cells 29x30 square",
		"raster/nlcd_2016_frederick_md.tif":                      "a GeoTIFF 725x694 square",
		"maps/Berlin_0_1024.map":                                 "a Moving AI map 1024x1024 square",
	} {
		m, err := maps.Open(maps.Disk, sharedtest.Path(t, "data/"+name))
		if strings.HasPrefix(want, "…") || err != nil {
			refused(t, name, err, want)
		} else {
			equal(t, name, fmt.Sprintf("%s %dx%d %v", m.Format, m.Width, m.Height, m.Rules.Layout), want)
		}
	}
}

func TestOneMapInSeveralFiles(t *testing.T) {
	changes := map[string][]string{".pgm": {"#fefefe=1"}}
	for _, names := range [][]string{
		{"tiled/tuxemon/tuxemon-town.tmx", "tiled/tuxemon/tuxemon-town.json"},
		{"ros/testmap.png", "ros/testmap.bmp", "ros/testmap.pgm"},
	} {
		want := costs(price(t, openShared(t, names[0])), 0)
		if !strings.Contains(want, "#") || !strings.Contains(want, "1") {
			t.Errorf("%s is all alike", names[0])
		}
		for _, name := range names[1:] {
			equal(t, filepath.Base(name), costs(price(t, openShared(t, name), changes[filepath.Ext(name)]...), 0), want)
		}
	}
}

func TestARastersMemory(t *testing.T) {
	taken := megabytes(func() {
		if _, err := price(t, openShared(t, "raster/cellmap-1m.asc.gz")).Board(); err != nil {
			t.Fatal(err)
		}
	})
	if taken > 32 {
		t.Errorf("a million squares took %.1f MB", taken)
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, name := range []string{"raster/cellmap-1m.asc.gz", "maps/Berlin_0_1024.map", "ros/depot.yaml", "tiled/tuxemon/tuxemon-town.json"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := price(b, openShared(b, name)).Board(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
