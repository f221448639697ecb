package geotiff

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/muster/internal/geo"
	"example.com/muster/internal/sharedtest"
)

// sample is neither a whole number of tiles nor of strips. Its lower rows have no data, for sparse files to leave out.
func sample(system *geo.System) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var file bytes.Buffer
	Write(&file, Grid{Width: 37, Height: 50, Left: 500_000, Top: 4_100_000, StepX: 30, StepY: 20.5, Keys: system.Keys()}, func(x, y int) float64 {
		switch {
		case y >= 32 || random.IntN(20) == 0:
			return math.NaN()
		case x > 25:
			return 3
		}
		return random.NormFloat64() * math.Pow10(random.IntN(12)-2)
	})
	return file.Bytes()
}

func cells(data []byte) (r *Raster, all []float64, err error) {
	if r, err = Parse(data); err == nil {
		err = r.Rows(func(_ int, row []float64) { all = append(all, row...) })
	}
	return r, all, err
}

// A folder is where GDAL works. It starts with the sample, as sample.tif.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder {
	f := folder{t, t.TempDir()}
	f.write("sample.tif", sample(geo.FromCode(32612)))
	return f
}

func (f folder) write(name string, data []byte) {
	if err := os.WriteFile(filepath.Join(f.dir, name), data, 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f folder) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return data
}

func (f folder) run(line string) string {
	words := strings.Fields(line)
	return sharedtest.Referee(f, f.dir, "", words[0], words[1:]...)
}

// values returns a raster as GDAL reads it, scaled and with NaN for no data.
func (f folder) values(name string) []float64 {
	f.run("gdal_translate -of ENVI -ot Float64 -unscale -b 1 -b mask -co INTERLEAVE=BSQ " + name + " raw")
	raw := f.read("raw")
	both := make([]float64, len(raw)/8)
	binary.Decode(raw, binary.NativeEndian, both)
	values, mask := both[:len(both)/2], both[len(both)/2:]
	for i := range values {
		if mask[i] == 0 {
			values[i] = math.NaN()
		}
	}
	return values
}

func (f folder) agrees(name string, want []float64) *Raster {
	r, got, err := cells(f.read(name))
	if err != nil || len(got) != len(want) {
		f.Fatalf("got %d values of %d: %v", len(got), len(want), err)
	}
	for i := range got {
		if got[i] != want[i] && !(math.IsNaN(got[i]) && math.IsNaN(want[i])) && !(math.Abs(got[i]/want[i]-1) < 1e-15) {
			f.Fatalf("cell %d is %v, want %v", i, got[i], want[i])
		}
	}
	return r
}

// Each type meets each compression, and the layouts and byte orders go round so that each meets both.
func TestReadsEveryFormAsGDALDoes(t *testing.T) {
	types := []string{"Byte", "Byte -co PIXELTYPE=SIGNEDBYTE", "UInt16", "Int16", "UInt32", "Int32", "UInt64", "Int64", "Float32 -co NBITS=16 -scale 0 1e6 0 1", "Float32", "Float64"}
	codings := []string{"NONE", "PACKBITS", "LZW", "DEFLATE", "ZSTD", "LZW -co PREDICTOR=2", "DEFLATE -co PREDICTOR=2", "ZSTD -co PREDICTOR=2",
		"LZW -co PREDICTOR=3", "DEFLATE -co PREDICTOR=3", "ZSTD -co PREDICTOR=3"}
	layouts := []string{"", "-co BLOCKYSIZE=7", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=32", "-co BIGTIFF=YES -co TILED=YES",
		"-co SPARSE_OK=YES -co BLOCKYSIZE=8", "-co SPARSE_OK=YES -co BIGTIFF=YES -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"}
	for i, kind := range sharedtest.Some(9, types) {
		t.Run(kind, func(t *testing.T) {
			f := newFolder(t)
			source := " -a_nodata 0 -ot " + kind + " sample.tif "
			f.run("gdal_translate" + source + "bare.tif")
			want := f.values("bare.tif")
			for k, value := range want {
				if strings.Contains(kind, "SIGNED") && value > 127 { // before 3.7, GDAL leaves the sign to its caller
					want[k] -= 256
				}
			}
			for j, coding := range codings {
				predicts := strings.HasSuffix(coding, "3")
				if predicts && !strings.HasPrefix(kind, "Float") {
					continue
				}
				options := fmt.Sprint("-co COMPRESS=", coding, " ", layouts[(i+j)%len(layouts)])
				if (i/2+j)%2 == 0 && !predicts { // GDAL 3.6 cannot read back what it writes big-endian with predictor 3
					options += " -co ENDIANNESS=BIG"
				}
				t.Log(options)
				f.run("gdal_translate " + options + source + "packed.tif")
				f.agrees("packed.tif", want)
			}
		})
	}
}

func TestReadsWhatGDALAdds(t *testing.T) {
	for _, options := range sharedtest.Some(7, []string{
		"",
		"-of COG -co BLOCKSIZE=128 -outsize 300 300 -co PREDICTOR=YES",
		"-ot Int16 -a_scale 0.25 -a_offset -3",
		"-ot Float32 -a_nodata nan -co SPARSE_OK=YES -co BLOCKYSIZE=1",
		"-ot Byte -a_nodata none -co SPARSE_OK=YES -co BLOCKYSIZE=1",
		"-co SPARSE_OK=YES -co BLOCKYSIZE=1",
		"-mo AREA_OR_POINT=Point",
	}) {
		t.Run(options, func(t *testing.T) {
			f := newFolder(t)
			f.run("gdal_translate " + options + " sample.tif a.tif")
			want := f.values("a.tif")
			r := f.agrees("a.tif", want)

			var ours bytes.Buffer
			Write(&ours, r.Grid, func(x, y int) float64 { return want[y*r.Width+x] })
			f.write("b.tif", ours.Bytes())
			f.agrees("b.tif", f.values("b.tif"))
			for _, name := range []string{"a.tif", "b.tif"} {
				var info struct{ GeoTransform []float64 }
				json.Unmarshal([]byte(f.run("gdalinfo -json "+name)), &info)
				near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
				if got := []float64{r.Left, r.StepX, 0, r.Top, 0, -r.StepY}; !slices.EqualFunc(got, info.GeoTransform, near) || !near(r.Left, 500_000) {
					t.Errorf("%s lies at %v, want %v", name, got, info.GeoTransform)
				}
				if got := f.run("gdalsrsinfo -o proj4 " + name); !strings.Contains(got, "+proj=utm +zone=12 +datum=WGS84 +units=m") {
					t.Errorf("%s is in %s", name, got)
				}
			}
		})
	}
}

func TestAnExtremeMarkerMayBePrintedShort(t *testing.T) {
	var file bytes.Buffer
	Write(&file, Grid{Width: 2, Height: 1, StepX: 1, StepY: 1}, func(x, _ int) float64 { return []float64{-1.000001e39, -1.1e39}[x] })
	_, got, err := cells(bytes.Replace(file.Bytes(), []byte("-9999"), []byte("-1e39"), 1))
	if err != nil || !math.IsNaN(got[0]) || got[1] != -1.1e39 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestReadsRealRasters(t *testing.T) {
	for _, name := range sharedtest.Some(4, []string{"raster/zion_nlcd.tif", "raster/nlcd_2016_frederick_md.tif", "raster/comoros_worldpop.tif", "madagascar/friction_mada_masked.tif"}) {
		f := newFolder(t)
		data, err := os.ReadFile(sharedtest.Path(t, "data/"+name))
		if err != nil {
			t.Fatal(err)
		}
		f.write("a.tif", data)
		f.agrees("a.tif", f.values("a.tif"))
	}
}

func TestWhatIsRefusedIsMendedByItsCommand(t *testing.T) {
	sharedtest.Long(t, "runs GDAL three times for each refusal")
	const vrt = `<VRTDataset rasterXSize="4" rasterYSize="4"><GeoTransform>%s</GeoTransform><VRTRasterBand dataType="Byte" band="1"/></VRTDataset>`
	for want, source := range map[string]string{
		"3 bands":        "-b 1 -b 1 -b 1 sample.tif",
		"JPEG":           "-ot Byte -co COMPRESS=JPEG sample.tif",
		"LERC":           "-co COMPRESS=LERC sample.tif",
		"4-bit":          "-ot Byte -co NBITS=4 -scale -1e12 1e12 0 15 sample.tif",
		"real numbers":   "-ot CFloat32 sample.tif",
		"mask":           "-a_nodata none -mask mask --config GDAL_TIFF_INTERNAL_MASK YES sample.tif",
		"rotated":        "rotated.vrt",
		"mirrored":       "mirrored.vrt",
		"control points": "-gcp 0 0 5 5 -gcp 9 0 14 5 -gcp 0 9 5 -4 sample.tif",
		"no coordinates": "-co PROFILE=BASELINE sample.tif",
	} {
		t.Run(want, func(t *testing.T) {
			f := newFolder(t)
			f.write("rotated.vrt", fmt.Appendf(nil, vrt, "10,1,0.5,20,0.5,-1"))
			f.write("mirrored.vrt", fmt.Appendf(nil, vrt, "10,1,0,20,0,1"))
			f.run("gdal_translate " + source + " in.tif")
			_, err := Parse(f.read("in.tif"))
			refusal, ok := errors.AsType[*UnsupportedError](err)
			if !ok || !strings.Contains(refusal.What, want) {
				t.Fatalf("got %v", err)
			}
			f.run(strings.Replace(refusal.Command, "LEFT TOP RIGHT BOTTOM", "0 9 9 0", 1) + " in.tif out.tif")
			f.agrees("out.tif", f.values("out.tif"))
		})
	}
}

// patched returns the sample with other values in some tags' entries.
func patched(values map[uint16]uint32) []byte {
	data, order := sample(nil), binary.LittleEndian
	for entry := data[order.Uint32(data[4:])+2:]; len(entry) >= 12; entry = entry[12:] {
		if value, ok := values[order.Uint16(entry)]; ok {
			order.PutUint16(entry[2:], longType)
			order.PutUint32(entry[8:], value)
		}
	}
	return data
}

func TestDamageIsNamedAndTakesNoMemory(t *testing.T) {
	whole := sample(nil)
	looping, flipped := slices.Clone(whole), slices.Clone(whole)
	copy(looping[len(looping)-4:], looping[4:8])
	flipped[200] ^= 1
	for want, data := range map[string][]byte{
		"cut off":                           whole[:len(whole)/2],
		"loops back":                        looping,
		"cannot be unpacked, from row 1 on": flipped,
		"lists 4 of the 512 blocks":         patched(map[uint16]uint32{imageLength: 8192}),
		"0 by 50 cells":                     patched(map[uint16]uint32{imageWidth: 0}),
		"cannot be unpacked":                patched(map[uint16]uint32{imageWidth: 8192, imageLength: 8192, rowsPerStrip: 8192}),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := cells(data)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || taken > 1<<20 {
			t.Errorf("got %v after taking %d bytes, want %q", err, taken, want)
		}
	}
	for n := range len(whole) {
		if _, _, err := cells(whole[:n]); err == nil {
			t.Fatalf("%d bytes of %d are read", n, len(whole))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, method := range []uint32{bare, lzwCoded, deflated, packBits, zstdCoded} {
		f.Add(patched(map[uint16]uint32{compression: method, imageWidth: 3, imageLength: 2}))
	}
	var small bytes.Buffer
	Write(&small, Grid{Width: 2, Height: 2, StepX: 1, StepY: 1, Keys: geo.FromCode(5070).Keys()}, func(x, y int) float64 { return float64(x) })
	f.Add(small.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil || r.Width > 1000 || r.Height > 1000 {
			return
		}
		geo.FromKeys(r.Keys)
		if _, all, err := cells(data); err == nil && len(all) != r.Width*r.Height {
			t.Errorf("%d by %d cells gave %d values", r.Width, r.Height, len(all))
		}
	})
}
