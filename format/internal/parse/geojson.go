package parse

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/format/internal/json"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
)

// GeoJSON is points as RFC 7946 has them: a collection, or a feature after another. A
// feature's properties are read as a CSV's columns are.
var GeoJSON = Format{Name: "geojson", Read: (*Input).readGeoJSON}

// isGeoJSON knows it by its first key, which no problem has.
func (in *Input) isGeoJSON() bool {
	if in.SkipSpace() != '{' {
		return false
	}
	in.Skip(1)
	in.SkipSpace()
	key := ""
	in.json.Scanner = in.Scanner
	diag.Catch(func() { key = string(in.json.Quoted("")) })
	return slices.Contains([]string{"type", "features", "crs", "bbox", "geometry", "properties"}, key) ||
		!slices.Contains(problemKeys, key) && bytes.Contains(in.Window(), []byte(`"FeatureCollection"`))
}

// features is a GeoJSON file that is being read.
type features struct {
	*Input
	columns  []string // the properties' names, as they first appear
	name     string   // the property that names the points, once that is settled
	kind     string   // likewise for their kinds
	weighted bool     // some feature has a weight
}

// A property is a number, a text or a truth, as it was written.
type property struct {
	at         diag.Pos
	key, value string
}

func (in *Input) readGeoJSON() {
	if in.SkipSpace(); !in.HasBoard {
		diag.Raise(in.noBoard(in.Offset(), "GeoJSON"))
	}
	f := features{Input: in}
	for in.json.Scanner, in.Pieces.Space = in.Scanner, record.Degrees; in.hasText(); {
		f.feature(true)
	}
	in.Pieces.ForgetKindsIfNone()
	if in.Weight != "" && !f.weighted {
		diag.Raise(diag.Errorf(in.Name, "there is no property %s for the weights", plain.Quote(in.Weight)))
	}
	for i := range in.Pieces.Len() {
		if piece := in.Pieces.At(i); f.weighted && piece.Weight == 0 {
			diag.Raise(in.ErrorAt(piece.At, errors.New("this point has no weight, but others do")).Hint(weightHint))
		}
	}
	if in.Pieces.Table != nil {
		in.Pieces.Table.Header = f.columns
	}
	var read, ignored []string
	for _, key := range f.columns {
		if field := f.fieldOf(key); field != record.Fields {
			read = append(read, record.FieldNames[field])
		} else {
			ignored = append(ignored, key)
		}
	}
	for _, key := range ignored {
		in.refuseSlip(diag.Pos{}, "property", key, func(name string) bool { return slices.Contains(read, name) })
	}
	in.noteIgnored(1, "key", ignored)
}

// feature reads a feature, or at the top a collection of them.
func (f *features) feature(atTop bool) {
	var properties []property
	piece, isCollection := record.Piece{X: math.NaN(), At: f.Here()}, false
	for key := range f.json.Members("a feature") {
		switch {
		case key == "features" && atTop:
			isCollection = true
			for range f.json.Array("the features") {
				f.feature(false)
			}
		case key == "geometry":
			for key := range f.json.Members("a geometry") {
				f.geometry(key, &piece)
			}
		case key == "properties":
			for key := range f.json.Members("the properties") {
				if c := f.Peek(0); c == '[' || c == '{' {
					f.json.SkipValue()
				} else {
					properties = append(properties, property{f.Here(), key, string(f.json.Scalar(json.Any))})
				}
			}
		case key == "crs":
			f.crs(true)
		default: // a bare point is its own geometry
			f.geometry(key, &piece)
		}
	}
	if isCollection {
		return
	} else if math.IsNaN(piece.X) {
		diag.Raise(f.ErrorAt(piece.At, errors.New("this feature has no point")))
	}
	f.addPoint(piece, properties)
}

// geometry reads a member of a geometry. It accepts a MultiPoint of one point, which is how some tools save a
// point.
func (f *features) geometry(key string, piece *record.Piece) {
	if key != "coordinates" {
		f.json.SkipValue()
		return
	}
	piece.At = f.Here()
	need := func(ok bool) {
		if !ok {
			diag.Raise(f.ErrorAt(piece.At, errors.New("this geometry is not one point")).Hint("take each shape's centre: " +
				"ogr2ogr -dialect sqlite -sql 'select ST_Centroid(geometry), * from LAYER' points.geojson shapes.geojson"))
		}
	}
	var numbers []float64
	number := func() {
		need(f.Peek(0) != '[' && len(numbers) < 4)
		numbers = append(numbers, f.json.Real())
	}
	for range f.json.Array("the coordinates") {
		if f.Peek(0) != '[' || numbers != nil {
			number()
			continue
		}
		for range f.json.Array("a point") {
			number()
		}
	}
	need(len(numbers) >= 2)
	piece.X, piece.Y = numbers[0], numbers[1]
}

// crs reads the member that GeoJSON had before RFC 7946, and that GDAL still writes for other systems than degrees.
func (f *features) crs(atTop bool) {
	for key := range f.json.Members("a crs") {
		switch {
		case key == "properties" && atTop:
			f.crs(false)
		case key == "name":
			name := f.json.Value(json.Text)
			code, _ := strconv.Atoi(name[strings.LastIndexByte(name, ':')+1:])
			inDegrees := code == 4326 || code == 4269 || code == 4258
			if !inDegrees && !strings.HasSuffix(name, "CRS84") && !strings.HasSuffix(name, "CRS83") {
				f.Pieces.Space, f.Pieces.Code = record.World, code
			}
		default:
			f.json.SkipValue()
		}
	}
}

// fieldOf returns the field that a property holds, or record.Fields.
func (f *features) fieldOf(key string) record.Field {
	switch field := record.Field(slices.Index(record.FieldNames[:], strings.ToLower(key))); {
	case f.Weight != "" && strings.EqualFold(key, f.Weight):
		return record.Weight
	case key == f.name:
		return record.Name
	case key == f.kind:
		return record.Kind
	case field < 0 || field == record.Square || field == record.Name || field == record.Kind || field == record.Weight && f.Weight != "":
		return record.Fields
	default:
		return field
	}
}

func (f *features) addPoint(piece record.Piece, properties []property) {
	const maxColumns = 1000 // which bounds the work for each property
	called := func(name string) string {
		if i := slices.IndexFunc(properties, func(p property) bool { return strings.EqualFold(p.key, name) }); i >= 0 {
			return properties[i].key
		}
		return ""
	}
	f.name, f.kind = cmp.Or(called("name"), f.name), cmp.Or(called("kind"), called("piece"), f.kind, called("type"))
	var row []string
	for _, p := range properties {
		if f.name == "" && f.fieldOf(p.key) == record.Fields && isName(p.value) {
			f.name = p.key
		}
		column := slices.Index(f.columns, p.key)
		if column < 0 && len(f.columns) < maxColumns {
			column, f.columns = len(f.columns), append(f.columns, p.key)
		}
		if column >= 0 && f.Pieces.Table != nil {
			row = append(row, make([]string, max(column+1-len(row), 0))...)
			row[column] = p.value
		}
		if field := f.fieldOf(p.key); field != record.Fields && p.value != "" {
			if err := f.Pieces.Set(&piece, field, []byte(p.value), func() diag.Pos { return p.at }); err != nil {
				diag.Raise(f.ErrorAt(p.at, err))
			}
		}
	}
	if f.weighted = f.weighted || piece.Weight != 0; f.Pieces.Table != nil {
		f.Pieces.Table.Rows = append(f.Pieces.Table.Rows, row)
	}
	f.add(&f.Pieces, "pieces", piece)
}
