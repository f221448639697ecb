package maps

import (
	"errors"
	"io"
	"math"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geo"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/scan"
)

func readGeoTIFF(in io.Reader, name string, limit sizeLimit) (*Map, *diag.Error) {
	m := &Map{Name: name, Format: GeoTIFF}
	data, err := io.ReadAll(io.LimitReader(in, scan.MaxUnit+1))
	if err != nil {
		return nil, m.errorf("%w", withoutPath(err))
	} else if len(data) > scan.MaxUnit {
		return nil, m.errorf("%w", &muster.LimitError{What: "bytes in a map", Limit: scan.MaxUnit})
	}
	file, err := geotiff.Parse(data)
	if refusal, ok := errors.AsType[*geotiff.UnsupportedError](err); ok {
		return nil, m.errorf("%w", err).Hint("convert it: %s %s converted.tif", refusal.Command, diag.ShellWord(name))
	} else if err != nil {
		return nil, m.errorf("%w", err)
	}
	m.Width, m.Height = file.Width, file.Height
	if err := limit.check(m.Width, m.Height); err != nil {
		return nil, m.errorf("%w", err).Hint("make its cells larger with gdalwarp -tr, or cut out a part with gdal_translate -projwin")
	}
	system, err := geo.FromKeys(file.Keys)
	if err != nil {
		return nil, m.errorf("%w", err).Hint("convert it: gdalwarp -t_srs EPSG:4326 %s converted.tif", diag.ShellWord(name))
	}
	m.Frame = &Frame{X: file.Left, Y: file.Top - file.StepY*float64(m.Height), StepX: file.StepX, StepY: file.StepY, YUp: true}
	grid, fault := newRaster(m, system, math.NaN()) // the rows have NaN for the file's own marker
	if fault != nil {
		return nil, fault
	}
	nowhere := func() *diag.Error { return nil }
	err = file.Rows(func(_ int, values []float64) {
		for _, value := range values {
			grid.add(value, nowhere)
		}
	})
	if err != nil {
		return nil, m.errorf("%w", err)
	}
	return grid.finish(), nil
}
