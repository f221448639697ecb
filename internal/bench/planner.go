package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"time"

	"example.com/muster/internal/geotiff"
)

// timed runs a program once, and returns its output, and as cells its time, its CPU time and its peak memory.
func timed(program string, args ...string) (output string, cells []string) {
	command, start := exec.Command(program, args...), time.Now()
	text, err := command.CombinedOutput()
	if err != nil {
		must(0, fmt.Errorf("%w: %s", err, text))
	}
	took, state, memory := time.Since(start), command.ProcessState, "-"
	if peak := reflect.ValueOf(state.SysUsage()).Elem().FieldByName("Maxrss"); peak.IsValid() { // Windows has none, and Linux counts KiB
		memory = figure(float64(peak.Int())/1024) + " MiB"
	}
	return string(text), []string{duration(took.Seconds()), duration((state.UserTime() + state.SystemTime()).Seconds()), memory}
}

// madagascar times the whole command on a study's four files: ten more clinics for 733,000 peopled cells.
func madagascar() {
	in := func(name string) string { return filepath.Join(*shared, "data", "madagascar", name) }
	if _, err := os.Stat(in("")); err != nil {
		fmt.Println("Skipped:", err)
		return
	}
	muster, picture := command(), filepath.Join(folder, "clinics.svg")
	args := []string{"explain", "--threads", "2", "--map", in("friction_mada_masked.tif"), "--existing", in("ctar_metadata.csv"),
		"--sites", "10", "--within", "180", "--skip-unreachable", "--unit", "minutes", in("wp_2015_1x1.tif"), "-o", picture}
	said := func(pattern string) string {
		return regexp.MustCompile(pattern).FindStringSubmatch(string(must(os.ReadFile(picture))))[1]
	}
	header("candidates", "time", "CPU", "memory", "mean", "within 180", "gap")
	for _, candidates := range [][]string{{"--candidates", in("csb2.csv")}, nil} {
		_, cells := timed(muster, slices.Concat(args, candidates)...)
		mean, label := said(`from 174\.4 to ([\d.]+)`), "every cell"
		if candidates != nil {
			label = "1,643"
			expect(mean, "149.6")
		}
		row(slices.Concat([]string{label}, cells, []string{mean, said(`(7[\d.]+%)`), said(`([\d.]+%|better)\.<`)})...)
	}
}

// besideGRASS holds the costs from one point of a raster with oblong cells against r.cost's, and times both.
// GRASS charges a cell's value for its width, and Muster for each metre.
func besideGRASS() {
	raster := filepath.Join(*shared, "data", "raster", "zion_nlcd.tif")
	data, err := os.ReadFile(raster)
	if err == nil {
		_, err = exec.LookPath("grass")
	}
	if err != nil {
		fmt.Println("Skipped:", err)
		return
	}
	point, ours, theirs := filepath.Join(folder, "point.csv"), filepath.Join(folder, "ours.tif"), filepath.Join(folder, "theirs.tif")
	must(0, os.WriteFile(point, []byte("easting,northing\n318000,4130000\n"), 0o666))
	timed("grass", "-c", raster, "-e", filepath.Join(folder, "zion"))
	grass := func(args ...string) []string {
		_, cells := timed("grass", append([]string{filepath.Join(folder, "zion", "PERMANENT"), "--exec"}, args...)...)
		return cells
	}
	header("program", "time", "CPU", "memory")
	_, cells := timed(command(), "explain", "--threads", "1", "--decimals", "4", "--map", raster, "-o", ours, point)
	row(append([]string{"muster, from GeoTIFF to GeoTIFF"}, cells...)...)
	grass("r.in.gdal", "input="+raster, "output=land")
	row(append([]string{"GRASS, starting and doing nothing"}, grass("true")...)...)
	row(append([]string{"GRASS, r.cost alone"}, grass("r.cost", "input=land", "output=cost", "start_coordinates=318000,4130000", "memory=2000")...)...)
	grass("r.out.gdal", "-c", "input=cost", "output="+theirs, "type=Float64")

	cellsOf := func(path string) (all []float64) {
		must(0, must(geotiff.Parse(must(os.ReadFile(path)))).Rows(func(_ int, row []float64) { all = append(all, row...) }))
		return all
	}
	worst, want, width := 0.0, cellsOf(theirs), must(geotiff.Parse(data)).StepX
	for i, got := range cellsOf(ours) {
		if expect(math.IsNaN(got), math.IsNaN(want[i])); got > 0 {
			worst = max(worst, math.Abs(got/(want[i]*width)-1))
		}
	}
	expect(worst < 1e-5, true)
	fmt.Printf("\nThe %d cells differ by at most %.1e of their cost.\n", len(want), worst)
}
