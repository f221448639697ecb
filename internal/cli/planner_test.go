package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
)

type sitesResult struct {
	Mean, Within float64
	Skipped      struct{ Pieces, Weight float64 }
	Sites        []struct {
		World, LonLat []float64
		Weight        float64
	}
}

func solveSites(t *testing.T, args ...string) (result sitesResult) {
	t.Helper()
	_, stdout, stderr := runText(t, "", append([]string{"solve", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		t.Fatal(err, stderr)
	}
	return result
}

// The island is asked about in four projections. GDAL must find each site where we say that it is.
func TestGDALPutsOurOutputsInPlace(t *testing.T) {
	sharedtest.Long(t, "runs GDAL on each output")
	island, _ := filepath.Abs("../../examples/island")
	for system, slack := range map[string]float64{"EPSG:32741": 0.02, "EPSG:4326": 2e-7, "EPSG:3857": 0.02, "+proj=laea +lat_0=-14 +lon_0=62 +datum=WGS84": 0.02} {
		t.Run(system, func(t *testing.T) {
			t.Chdir(t.TempDir())
			gdal := func(program string, args ...string) string { return sharedtest.Referee(t, "", "", program, args...) }
			gdal("gdalwarp", "-t_srs", system, "-dstnodata", "255", filepath.Join(island, "landcover.tif"), "map.tif")
			args := []string{"--map", "map.tif", "--speeds", filepath.Join(island, "speeds.csv"), "--snap", "200",
				"--existing", filepath.Join(island, "clinics.csv"), "--sites", "1", filepath.Join(island, "villages.csv")}
			result := solveSites(t, args...)
			if math.Abs(result.Mean/59.6-1) > 0.05 { // resampling breaks some roads
				t.Errorf("the mean is %v", result.Mean)
			}
			for _, name := range []string{"out.tif", "out.asc", "out.geojson"} {
				if status, _, stderr := runText(t, "", slices.Concat([]string{"explain", "-o", name}, args)...); status != 0 {
					t.Fatal(stderr)
				}
			}
			gdal("ogr2ogr", "-t_srs", system, "-where", "role <> 'route'", "-select", "site", "-lco", "GEOMETRY=AS_XY", "back.csv", "out.geojson")
			back := strings.Fields(gdal("ogrinfo", "-al", "-q", "-geom=NO", "back.csv"))
			for _, site := range result.Sites {
				lon, lat, x, y := fmt.Sprint(site.LonLat[0]), fmt.Sprint(site.LonLat[1]), fmt.Sprint(site.World[0]), fmt.Sprint(site.World[1])
				if got := gdal("gdallocationinfo", "-valonly", "-wgs84", "out.tif", lon, lat) + gdal("gdallocationinfo", "-valonly", "-geoloc", "out.asc", x, y); got != "0\n0\n" {
					t.Errorf("at the site %v the costs are %q", site, got)
				}
				for i, axis := range []string{"X", "Y"} {
					back = back[slices.Index(back, axis)+3:] // X (String) = 1.5
					if got, _ := strconv.ParseFloat(back[0], 64); math.Abs(got-site.World[i]) > slack {
						t.Errorf("the GeoJSON has the site %v at %s = %v", site, axis, got)
					}
				}
			}
		})
	}
}

// The figures are from a separate program, in floating point.
func TestMadagascarAsItIsToday(t *testing.T) {
	in := func(name string) string { return sharedtest.Path(t, "data/madagascar/"+name) }
	if !sharedtest.InCI() || sharedtest.Racing() {
		t.Skip("it takes seconds, so it runs in CI, without the race detector")
	}
	got := solveSites(t, "--map", in("friction_mada_masked.tif"), "--existing", in("ctar_metadata.csv"), "--sites", "0",
		"--within", "180", "--skip-unreachable", in("wp_2015_1x1.tif"))
	weight := 0.0
	for _, site := range got.Sites {
		weight += site.Weight
	}
	if math.Abs(got.Mean-174.411) > 0.01 || math.Abs(got.Within/weight-0.638) > 0.0005 || got.Skipped.Pieces != 199 || math.Round(got.Skipped.Weight) != 7699 {
		t.Errorf("got a mean of %v, a share of %v, and %+v", got.Mean, got.Within/weight, got.Skipped)
	}
}
