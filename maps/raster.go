package maps

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/scan"
)

// noData is the label of the terrain that marks missing values. It is a raster's first.
const noData = "nodata"

// maxNumbers is how many different numbers in a grid may each be a terrain. A terrain takes about 300
// bytes, and on a continuous surface nearly every square has a different number.
const maxNumbers = 1 << 16

func (l *loader) readGeoTIFF(in io.Reader) {
	data, err := io.ReadAll(in)
	check(err)
	file, err := geotiff.Parse(data)
	if refusal, ok := errors.AsType[*geotiff.UnsupportedError](err); ok {
		diag.Raise(l.errorf("%w", err).Hint("convert it: %s %s converted.tif", refusal.Command, diag.ShellWord(l.Name)))
	}
	check(err)
	if err := checkSize(file.Width, file.Height, l.limit); err != nil {
		diag.Raise(l.errorf("%w", err).Hint("make its cells larger with gdalwarp -tr, or cut out a part with gdal_translate -projwin"))
	}
	system, err := geo.FromKeys(file.Keys)
	if err != nil {
		diag.Raise(l.errorf("%w", err).Hint("convert it: gdalwarp -t_srs EPSG:4326 %s converted.tif", diag.ShellWord(l.Name)))
	}
	l.Format, l.Width, l.Height = GeoTIFF, file.Width, file.Height
	l.Frame = &Frame{X: file.Left, Y: file.Top - file.StepY*float64(l.Height), StepX: file.StepX, StepY: file.StepY, YUp: true}
	l.setSystem(system)
	add, finish := l.startRaster(math.NaN(), nil)
	rows := make(chan []float64, 256)
	go func() { // unpacking the rows takes about as long as adding them
		defer close(rows)
		err = file.Rows(func(_ int, values []float64) { rows <- slices.Clone(values) })
	}()
	for values := range rows {
		for _, value := range values {
			add(value)
		}
	}
	check(err)
	finish()
}

// setSystem gives a raster, which has its size and frame, its projection, the rules that GIS tools use, and
// the true lengths of its cells.
func (m *Map) setSystem(system *geo.System) {
	f := m.Frame
	f.Projection, f.Unit = system.String(), "map units"
	if system.InDegrees() {
		f.Unit = "degrees"
	} else if system != nil && system.Unit == 1 {
		f.Unit = "metres"
	}
	m.Rules = Rules{Kind: muster.King, Diagonal: math.Sqrt2, Charge: muster.ChargeMean}
	switch {
	case system.Stretches():
		for row := range m.Height {
			y := f.Y + f.StepY*(float64(m.Height-row)-0.5)
			if system.InDegrees() && math.Abs(y) > 90+slack {
				fail("the raster is said to be in degrees, but reaches a latitude of %s", plain.Number(y))
			}
			alongX, alongY := system.Lengths(y)
			m.Rules.CellSizes = append(m.Rules.CellSizes, [2]float64{max(f.StepX*alongX, f.StepY*alongY/1000), f.StepY * alongY}) // a cell on a pole has some width
		}
	case f.StepX != f.StepY:
		m.Rules.CellSizes = [][2]float64{{f.StepX, f.StepY}}
	default:
		m.Rules.Scale = f.StepX
	}
}

// startRaster returns a function that takes the number on each square in reading order, with NaN or an
// infinity for no data, which the file writes as marker. If the squares come from a text, its cursor is at
// each in turn. finish makes each different number a terrain, unless there were too many and the map got a surface.
func (m *Map) startRaster(marker float64, text *scan.Scanner) (add func(n float64), finish func()) {
	name := strings.ToLower(plain.Exact(marker))
	m.Labels, m.terrains = map[string]Label{name: {Name: noData}}, []terrain{{name: name, number: numberOf(name), cost: wall}}
	var numbers []float64 // by index
	indexOf := memo(func(n float64) uint32 {
		if numbers = append(numbers, n); n <= 0 && text != nil {
			m.notePlace(plain.Exact(n), text, text.Offset())
		}
		return uint32(len(numbers) - 1)
	})
	latest, index := wall, indexOf(wall)
	add = func(n float64) {
		if math.IsNaN(n - n) {
			n = wall
		}
		if n != latest && (m.surface == nil || n <= 0) { // even on a surface, an error must say where a bad cost is
			latest, index = n, indexOf(n)
		}
		if m.surface != nil {
			m.surface = m.surface.add(n, m.Width)
		} else if m.cells.add(index); len(numbers) > maxNumbers {
			for cell := range m.cells.len() {
				m.surface = m.surface.add(numbers[m.cells.at(cell)], m.Width)
			}
			m.cells = cells{}
		}
	}
	return add, func() {
		for i := 1; i < len(numbers) && m.surface == nil; i++ {
			m.addTerrain(plain.Exact(numbers[i]))
		}
	}
}

// numberAt returns the number on a raster's square, or +Inf for no data.
func (m *Map) numberAt(s muster.Square) float64 {
	if m.surface != nil {
		return m.surface[s.Y][s.X]
	} else if index := m.cells.at(m.cellOf(s)); index != 0 {
		return m.terrains[index].number
	}
	return wall
}

// A surface holds the rows of a raster that has more than maxNumbers different numbers.
type surface [][]float64

func (s surface) add(n float64, width int) surface {
	if len(s) == 0 || len(s[len(s)-1]) == width {
		s = append(s, make([]float64, 0, width))
	}
	s[len(s)-1] = append(s[len(s)-1], n)
	return s
}

// inRanges returns the map with its surface's numbers grouped into ranges, each of which is one terrain.
// Positive numbers share a range if they agree in their first eight binary digits, except those that the
// table prices. All numbers above MaxCost share another, so that no range is partly wall.
func (whole *Map) inRanges(rules *Rules) *Map {
	const ranges = 0x7ff8 << 48 // their keys are the bits of NaNs, which no number has
	priced := map[float64]bool{}
	for _, name := range append(sortedKeys(rules.Costs), sortedKeys(rules.Changes)...) {
		priced[numberOf(name)] = true
	}
	m := &Map{Name: whole.Name, Format: whole.Format, Width: whole.Width, Height: whole.Height, Rules: whole.Rules,
		Frame: whole.Frame, Labels: whole.Labels, surface: whole.surface, places: whole.places}
	m.cells.wide = make([]uint32, 0, m.Width*m.Height)
	var bounds [][2]float64 // the least and the greatest in each
	indexOf := memo(func(uint64) uint32 {
		bounds = append(bounds, [2]float64{wall, -wall})
		return uint32(len(bounds) - 1)
	})
	indexOf(math.Float64bits(wall)) // no data stays the first
	for _, row := range m.surface {
		for _, n := range row {
			key := math.Float64bits(n + 0) // which makes -0 into 0
			if isRange := costsItself(n) && (len(priced) == 0 || !priced[n]); isRange && rules.MaxCost > 0 && n > rules.MaxCost {
				key = ranges
			} else if isRange {
				key = ranges + 1 + key>>45
			}
			index := indexOf(key)
			m.cells.add(index)
			if b := &bounds[index]; n < b[0] || n > b[1] {
				*b = [2]float64{min(b[0], n), max(b[1], n)}
			}
		}
	}
	m.terrains = []terrain{{name: whole.terrains[0].name, number: whole.terrains[0].number, cost: wall}}
	for _, b := range bounds[1:] {
		if index := m.addTerrain(plain.Exact(b[1])); b[0] < b[1] {
			m.terrains[index].name, m.terrains[index].isRange = plain.Exact(b[0])+" to "+plain.Exact(b[1]), true
		}
	}
	return m.count()
}
