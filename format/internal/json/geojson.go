package json

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/format/internal/syntax"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/record"
	"example.com/muster/internal/scan"
)

// GeoJSON is points as RFC 7946 has them: a collection, or a feature after another. A
// feature's properties are read as a CSV's columns are.
var GeoJSON = syntax.Format{Name: "geojson", Recognise: recogniseGeoJSON, Open: func(in *syntax.Input) (syntax.Parser, *diag.Error) {
	if in.SkipSpace(); !in.HasBoard {
		return nil, in.NoBoard(in.Offset(), "GeoJSON")
	}
	return &geoParser{tokens: tokens{Scanner: in.Scanner}, Input: in}, nil
}}

// recogniseGeoJSON knows it by its first key, which no problem has.
func recogniseGeoJSON(in *syntax.Input) bool {
	if in.SkipSpace() != '{' {
		return false
	}
	in.Skip(1)
	in.SkipSpace()
	key, _ := (&tokens{Scanner: in.Scanner}).quoted("")
	if slices.Contains([]string{"type", "features", "crs", "bbox", "geometry", "properties"}, string(key)) {
		return true
	}
	return !slices.Contains(problemKeys, string(key)) && bytes.Contains(in.Window(), []byte(`"FeatureCollection"`))
}

type geoParser struct {
	tokens
	syntax.OneCase
	Input *syntax.Input

	columns  []string // the properties' names, as they first appear
	name     string   // the property that names the points, once that is settled
	weighted int      // how many features have a weight
}

// A property is as it was written. Its value is "" for null, a list or an object.
type property struct {
	key, value string
	at         diag.Pos
}

func (p *geoParser) Read(in *syntax.Input) (err *diag.Error) {
	for in.Pieces.Space = record.Degrees; err == nil && p.SkipSpace() != scan.End; {
		err = p.feature(0)
	}
	if err != nil {
		return err
	}
	in.Pieces.ForgetKindsIfNone()
	if in.Weight != "" && p.weighted == 0 {
		return diag.Errorf(in.Name, "there is no property %s for the weights", plain.Quote(in.Weight))
	}
	for i := 0; i < in.Pieces.Len() && p.weighted > 0; i++ {
		if piece := in.Pieces.At(i); piece.Weight == 0 {
			return in.ErrorAt(piece.At, errors.New("this point has no weight, but others do")).Hint("write 1 for an ordinary piece, or 0 for one that does not count")
		}
	}
	if in.Pieces.Table != nil {
		in.Pieces.Table.Header = p.columns
	}
	in.NoteIgnored(1, "key", slices.DeleteFunc(slices.Clone(p.columns), func(key string) bool { return p.fieldOf(key) != record.Fields }))
	return nil
}

// feature reads a feature or a collection of them. depth is how many collections it is inside.
func (p *geoParser) feature(depth int) *diag.Error {
	var properties []property
	piece, isCollection := record.Piece{X: math.NaN(), At: p.Here()}, false
	err := p.members("a feature", func(key string) (err *diag.Error) {
		switch {
		case key == "features" && depth == 0:
			isCollection = true
			return p.array("the features", func() *diag.Error { return p.feature(depth + 1) })
		case key == "geometry":
			return p.members("a geometry", func(key string) *diag.Error { return p.geometryMember(key, &piece) })
		case key == "coordinates": // a bare point
			return p.geometryMember(key, &piece)
		case key == "properties":
			properties, err = p.properties()
			return err
		case key == "crs":
			return p.crs(0)
		}
		return p.skipValue(0)
	})
	if err != nil || isCollection {
		return err
	} else if math.IsNaN(piece.X) {
		return p.ErrorAt(piece.At, errors.New("this feature has no point"))
	}
	return p.add(piece, properties)
}

// geometryMember reads a member of a geometry. It accepts a MultiPoint of one point, which is how some
// tools save a point.
func (p *geoParser) geometryMember(key string, piece *record.Piece) *diag.Error {
	if key != "coordinates" {
		return p.skipValue(0)
	}
	piece.At = p.Here()
	notPoint := func() *diag.Error {
		return p.ErrorAt(piece.At, errors.New("this geometry is not one point")).
			Hint("take each shape's centre: ogr2ogr -dialect sqlite -sql 'select ST_Centroid(geometry), * from LAYER' points.geojson shapes.geojson")
	}
	var numbers []float64
	number := func() *diag.Error {
		if p.Peek(0) == '[' || len(numbers) == 4 {
			return notPoint()
		}
		n, err := p.real()
		numbers = append(numbers, n)
		return err
	}
	err := p.array("the coordinates", func() *diag.Error {
		if p.Peek(0) == '[' && numbers == nil {
			return p.array("a point", number)
		}
		return number()
	})
	if err == nil && len(numbers) < 2 {
		return notPoint()
	} else if err == nil {
		piece.X, piece.Y = numbers[0], numbers[1]
	}
	return err
}

// crs reads the member that GeoJSON had before RFC 7946, and that GDAL still writes for other systems than degrees.
func (p *geoParser) crs(depth int) *diag.Error {
	return p.members("a crs", func(key string) *diag.Error {
		if key == "properties" && depth == 0 {
			return p.crs(1)
		} else if key != "name" {
			return p.skipValue(0)
		}
		return p.parsed(aText, func(name string) error {
			code, _ := strconv.Atoi(name[strings.LastIndexByte(name, ':')+1:])
			if pieces := &p.Input.Pieces; !strings.HasSuffix(name, "CRS84") && !strings.HasSuffix(name, "CRS83") && code != 4326 && code != 4269 && code != 4258 {
				pieces.Space, pieces.Code = record.World, code
			}
			return nil
		})
	})
}

func (p *geoParser) properties() (all []property, _ *diag.Error) {
	err := p.members("the properties", func(key string) (err *diag.Error) {
		var text []byte
		switch at, c := p.Here(), p.Peek(0); {
		case c == '[' || c == '{':
			return p.skipValue(0)
		case scan.IsLetter(c):
			text, err = p.scalar(aBoolean)
			all = append(all, property{key, string(text), at})
		default:
			text, err = p.scalar(aNumber | aText)
			all = append(all, property{key, string(text), at})
		}
		return err
	})
	return all, err
}

// fieldOf returns the field that a property holds, or record.Fields.
func (p *geoParser) fieldOf(key string) record.Field {
	field := record.Field(slices.Index(record.FieldNames[:], strings.ToLower(key)))
	switch weight := p.Input.Weight; {
	case weight != "" && strings.EqualFold(key, weight):
		return record.Weight
	case key == p.name:
		return record.Name
	case field < 0 || field == record.Square || field == record.Name || field == record.Weight && weight != "":
		return record.Fields
	}
	return field
}

// maxColumns bounds the work for each property.
const maxColumns = 1000

func (p *geoParser) add(piece record.Piece, properties []property) *diag.Error {
	pieces := &p.Input.Pieces
	if i := slices.IndexFunc(properties, func(each property) bool { return strings.EqualFold(each.key, "name") }); i >= 0 {
		p.name = properties[i].key
	}
	var row []string
	for _, each := range properties {
		if p.name == "" && p.fieldOf(each.key) == record.Fields && syntax.IsName(each.value) {
			p.name = each.key
		}
		column := slices.Index(p.columns, each.key)
		if column < 0 && len(p.columns) < maxColumns {
			column, p.columns = len(p.columns), append(p.columns, each.key)
		}
		if column >= 0 && pieces.Table != nil {
			row = append(row, make([]string, max(column+1-len(row), 0))...)
			row[column] = each.value
		}
		if field := p.fieldOf(each.key); field != record.Fields && each.value != "" {
			if err := pieces.Set(&piece, field, []byte(each.value), func() diag.Pos { return each.at }); err != nil {
				return p.ErrorAt(each.at, err)
			}
		}
	}
	if piece.Weight != 0 {
		p.weighted++
	}
	if pieces.Table != nil {
		pieces.Table.Rows = append(pieces.Table.Rows, row)
	}
	return p.Input.Add(pieces, piece)
}
