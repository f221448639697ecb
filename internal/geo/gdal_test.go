package geo_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/muster/internal/geo"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/sharedtest"
)

var allCodes = flag.Bool("allcodes", false, "hold every code of epsg.txt against GDAL, and not every twentieth")

// around returns points up to some degrees from a centre.
func around(centre geo.Point, reach float64) (points []geo.Point) {
	for i := range 25 {
		points = append(points, geo.Point{X: math.Remainder(centre.X+reach*float64(i%5-2)/2, 360), Y: max(min(centre.Y+reach*float64(i/5-2)/2, 89), -89)})
	}
	return points
}

// transform is gdaltransform from degrees on the system's own datum, so that no shift of datum comes in.
func transform(t *testing.T, system string, points []geo.Point) []geo.Point {
	var in strings.Builder
	for _, p := range points {
		fmt.Fprintln(&in, p.X, p.Y)
	}
	out := strings.NewReader(sharedtest.Referee(t, "", in.String(), "gdaltransform", "-s_srs", "+proj=longlat +ellps=GRS80", "-t_srs", system, "-output_xy"))
	projected := make([]geo.Point, len(points))
	for i := range projected {
		if _, err := fmt.Fscan(out, &projected[i].X, &projected[i].Y); err != nil {
			t.Fatal(err)
		}
	}
	return projected
}

// agree holds both projections to within two centimetres.
func agree(t *testing.T, from string, s *geo.System, err error, points, want []geo.Point) {
	t.Helper()
	if err != nil || s == nil || s.Project == nil {
		t.Fatalf("from %s there is no projection: %+v, %v", from, s, err)
	}
	for i, p := range points {
		got, back := s.Project(p), s.Unproject(want[i])
		off := math.Hypot(got.X-want[i].X, got.Y-want[i].Y) * s.Unit
		offBack := math.Hypot(math.Remainder(back.X-p.X, 360)*math.Cos(p.Y*math.Pi/180), back.Y-p.Y) * 111_000
		if !(off < 0.02 && offBack < 0.02) {
			t.Fatalf("from %s, %v goes to %v and not %v, which comes back as %v", from, p, got, want[i], back)
		}
	}
}

// keysOf returns the system of a GeoTIFF that GDAL writes.
func keysOf(t *testing.T, system string, options ...string) (*geo.System, error) {
	dir := t.TempDir()
	sharedtest.Referee(t, dir, "", "gdal_create", append(options, "-outsize", "1", "1", "-a_ullr", "0", "1", "1", "0", "-a_srs", system, "a.tif")...)
	data, _ := os.ReadFile(filepath.Join(dir, "a.tif"))
	r, err := geotiff.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return geo.FromKeys(r.Keys)
}

func TestEveryWayToStateASystemAgreesWithGDAL(t *testing.T) {
	for _, c := range sharedtest.Some(9, []struct {
		system   string
		lon, lat float64
	}{
		{"EPSG:4326", 47, -19},
		{"EPSG:3857", 20, 55},
		{"EPSG:32738", 45, -19},
		{"EPSG:32660", 177, 52}, // across the date line
		{"EPSG:26912", -111, 37},
		{"EPSG:25832", 9, 60},
		{"EPSG:6339", -123, 45},
		{"EPSG:2223", -112, 33}, // in feet
		{"EPSG:5070", -80, 39},
		{"EPSG:3035", 20, 60},
		{"EPSG:6932", 100, -75},
		{"+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996 +x_0=400000 +y_0=-100000 +datum=WGS84", -2, 54},
		{"+proj=tmerc +lat_0=30 +lon_0=-90 +k=0.9999 +x_0=300000 +units=us-ft +datum=NAD83", -90, 32},
		{"+proj=aea +lat_0=-5 +lon_0=132 +lat_1=-18 +lat_2=-36 +x_0=7 +y_0=9 +datum=WGS84", 140, -25},
		{"+proj=aea +lat_0=20 +lon_0=10 +lat_1=30 +lat_2=30 +datum=WGS84", 10, 30},
		{"+proj=laea +lat_0=0 +lon_0=20 +x_0=100 +datum=WGS84", 20, 0},
	}) {
		t.Run(c.system, func(t *testing.T) {
			points := around(geo.Point{X: c.lon, Y: c.lat}, 9)
			want := transform(t, c.system, points)
			for _, dialect := range []string{"wkt1", "wkt_esri", "wkt2"} {
				s, err := geo.FromPrj(sharedtest.Referee(t, "", "", "gdalsrsinfo", "-o", dialect, c.system))
				agree(t, dialect, s, err, points, want)
				if dialect == "wkt_esri" { // it has no code, so the keys carry the text
					var file bytes.Buffer
					geotiff.Write(&file, geotiff.Grid{Width: 1, Height: 1, StepX: 1, StepY: 1, Keys: s.Keys()}, func(_, _ int) float64 { return 1 })
					path := filepath.Join(t.TempDir(), "a.tif")
					os.WriteFile(path, file.Bytes(), 0o666)
					read := sharedtest.Referee(t, "", "", "gdalsrsinfo", "-o", "wkt2", path)
					agree(t, "our GeoTIFF, as GDAL reads it", s, nil, points, transform(t, strings.TrimSpace(read), points))
				}
				s, err = geo.FromKeys(s.Keys())
				agree(t, dialect+" in keys", s, err, points, want)
			}
			for _, option := range []string{"GEOTIFF_VERSION=1.0", "GEOTIFF_VERSION=1.1", "GEOTIFF_KEYS_FLAVOR=ESRI_PE"} {
				s, err := keysOf(t, c.system, "-co", option)
				agree(t, option, s, err, points, want)
				s, err = geo.Parse(s.String())
				agree(t, option+" as text", s, err, points, want)
			}
		})
	}
}

func TestTheTableOfCodesAgreesWithGDAL(t *testing.T) {
	sharedtest.Long(t, "runs GDAL for each code")
	table, err := os.ReadFile("epsg.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[2:] {
		if i%20 != 0 && !*allCodes {
			continue
		}
		codes, values, _ := strings.Cut(line, ":")
		var skipped int
		var origin geo.Point
		fmt.Sscan(values, &skipped, &skipped, &origin.X, &origin.Y)
		for _, name := range strings.Fields(codes) {
			code, _ := strconv.Atoi(name)
			points := around(origin, 5)
			agree(t, name, geo.FromCode(code), nil, points, transform(t, "EPSG:"+name, points))
		}
	}
}

func TestOtherSystemsHaveNoProjection(t *testing.T) {
	for system, unit := range map[string]float64{
		"EPSG:27700": 1, "EPSG:2154": 1, "EPSG:26712": 1, "EPSG:3395": 1, "EPSG:2263": 1200.0 / 3937, "EPSG:4267": 0,
		"+proj=utm +zone=33 +ellps=intl": 1, "+proj=laea +lat_0=45 +lon_0=-100 +R=6370997": 1, "+proj=sinu +datum=WGS84": 1,
	} {
		fromKeys, err1 := keysOf(t, system)
		fromPrj, err2 := geo.FromPrj(sharedtest.Referee(t, "", "", "gdalsrsinfo", "-o", "wkt_esri", system))
		if err1 != nil || err2 != nil {
			t.Fatal(system, err1, err2)
		}
		fromText, _ := geo.Parse(fromKeys.String())
		for _, s := range []*geo.System{fromKeys, fromPrj, fromText} {
			if s.Project != nil || math.Abs(s.Unit-unit) > 1e-12 || s.InDegrees() != (unit == 0) {
				t.Errorf("%s is read as %+v", system, s)
			}
		}
	}
	if s, err := keysOf(t, "EPSG:4807"); err == nil {
		t.Errorf("a map in grads is read as %+v", s)
	}
}

// An azimuthal equidistant projection has true lengths from its centre.
func TestLengthsAreThoseOnTheEllipsoid(t *testing.T) {
	for _, lat := range []float64{-70, -19, 0, 45, 84} {
		for code, step := range map[int]float64{4326: 1e-4, 3857: 10} {
			s := geo.FromCode(code)
			at := s.Project(geo.Point{Y: lat})
			ends := transform(t, fmt.Sprint("+proj=aeqd +ellps=GRS80 +lat_0=", lat),
				[]geo.Point{s.Unproject(geo.Point{X: step, Y: at.Y}), s.Unproject(geo.Point{Y: at.Y + step})})
			if x, y := s.Lengths(at.Y); math.Abs(x*step/ends[0].X-1) > 1e-5 || math.Abs(y*step/ends[1].Y-1) > 1e-5 {
				t.Errorf("in %d at %v° a step is %v by %v m, want %v", code, lat, x*step, y*step, ends)
			}
		}
	}
	if x, y := geo.FromCode(32633).Lengths(5e6); x != 1 || y != 1 {
		t.Errorf("UTM's lengths are %v and %v", x, y)
	}
}

func TestArcInfoLines(t *testing.T) {
	s, err := geo.FromPrj("Projection    UTM\r\nZone 38\r\nDatum WGS84\r\nUnits METERS\r\nYshift 10000000\r\nParameters\r\n")
	points := around(geo.Point{X: 45, Y: -19}, 3)
	agree(t, "ArcInfo", s, err, points, transform(t, "EPSG:32738", points))
	if s, err := geo.FromPrj("Projection GEOGRAPHIC\nDatum WGS84\nUnits DD\n"); err != nil || !s.InDegrees() {
		t.Errorf("got %+v, %v", s, err)
	}
}

func FuzzPrj(f *testing.F) {
	f.Add(`PROJCS["a",GEOGCS["b",DATUM["D_WGS_1984"],UNIT["Degree",0.0174532925199433]],PROJECTION["Albers"],PARAMETER["Standard_Parallel_1",29.5],UNIT["Meter",1]]`)
	f.Add("Projection UTM Zone 3 Units METERS Datum NAD83")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := geo.FromPrj(text); err == nil && s != nil {
			if again, err := geo.FromKeys(s.Keys()); err == nil && again != nil && s.InDegrees() != again.InDegrees() && s.Code == 0 {
				t.Errorf("%+v comes back from its keys as %+v", s, again)
			}
		}
	})
}
