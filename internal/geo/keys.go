package geo

import (
	"errors"
	"math"
	"strings"
)

// Keys holds the three tags in which a GeoTIFF describes its coordinate system.
type Keys struct {
	Directory []uint16  `json:"directory"` // four numbers of header, then four a key: its id, tag, count, and value or index
	Doubles   []float64 `json:"doubles,omitempty"`
	Text      string    `json:"text,omitempty"`
}

// The ids of the keys, from OGC GeoTIFF 1.1.
const (
	modelTypeKey, rasterTypeKey                                  = 1024, 1025
	geodeticCodeKey, geodeticCitationKey, datumKey               = 2048, 2049, 2050
	meridianKey, angularUnitKey, meridianLongitudeKey            = 2051, 2054, 2061
	projectedCodeKey, projectedCitationKey, projectionKey        = 3072, 3073, 3074
	methodKey, linearUnitKey, linearUnitSizeKey                  = 3075, 3076, 3077
	parallel1Key, parallel2Key, originScaleKey, centreScaleKey   = 3078, 3079, 3092, 3093
	originLonKey, originLatKey, eastingKey, northingKey          = 3080, 3081, 3082, 3083
	falseLonKey, falseLatKey, falseEastingKey, falseNorthingKey  = 3084, 3085, 3086, 3087
	centreLonKey, centreLatKey, centreEastingKey, centreNorthKey = 3088, 3089, 3090, 3091
)

const (
	doublesTag, textTag   = 34736, 34737
	projected, geographic = 1, 2 // the types of model
	userDefined           = 32767

	// wktPrefix starts a citation that holds the text of a .prj file. ArcGIS and GDAL both read it.
	wktPrefix = "ESRI PE String = "
)

var errNotDegrees = errors.New("the map's angles are not in degrees")

func (k Keys) entry(id uint16) (tag uint16, count, value int, found bool) {
	for i := 4; i+4 <= len(k.Directory); i += 4 {
		if entry := k.Directory[i:]; entry[0] == id {
			return entry[1], int(entry[2]), int(entry[3]), true
		}
	}
	return 0, 0, 0, false
}

// number returns the value of the first of these keys that is there, or 0.
func (k Keys) number(ids ...uint16) float64 {
	for _, id := range ids {
		if tag, _, value, found := k.entry(id); found && tag == 0 {
			return float64(value)
		} else if tag == doublesTag && value < len(k.Doubles) {
			return k.Doubles[value]
		}
	}
	return 0
}

// code returns a key's EPSG code, or 0 if it has none.
func (k Keys) code(id uint16) int { return int(k.number(id)) % userDefined }

func (k Keys) text(id uint16) string {
	if tag, count, start, _ := k.entry(id); tag == textTag && start < len(k.Text) {
		return strings.TrimSuffix(k.Text[start:min(start+count, len(k.Text))], "|")
	}
	return ""
}

// PixelIsPoint reports whether the file's coordinates are of a cell's centre, and not its corner.
func (k Keys) PixelIsPoint() bool { return k.code(rasterTypeKey) == 2 }

// FromKeys returns a GeoTIFF's system, or nil if it states none.
func FromKeys(k Keys) (s *System, err error) {
	const degrees, greenwich = 9102, 8901
	model, code, geodetic := k.code(modelTypeKey), k.code(projectedCodeKey), k.code(geodeticCodeKey)
	inDegrees := k.code(angularUnitKey) == 0 || k.code(angularUnitKey) == degrees || k.code(angularUnitKey) == 9122
	knownDatum := isKnownDatum(geodetic) || geodetic == 0 && (isKnownDatum(k.code(datumKey)-2000) || isKnownDatumName(k.text(geodeticCitationKey)))
	knownDatum = knownDatum && inDegrees && k.number(meridianLongitudeKey) == 0 && k.code(meridianKey)%greenwich == 0

	switch wkt, hasWKT := strings.CutPrefix(k.text(projectedCitationKey), wktPrefix); {
	case hasWKT && code == 0:
		if s, err = FromPrj(wkt); err != nil || s == nil {
			return nil, err
		}
	case model == geographic || model == 0 && code == 0 && geodetic != 0 && k.code(methodKey) == 0:
		if !inDegrees {
			return nil, errNotDegrees
		}
		s = (&System{Code: geodetic, parameters: parameters{method: degreesMethod}}).withProjections(knownDatum)
	case code != 0:
		s = FromCode(code)
		if unit := k.unit(); unit > 0 && math.Abs(unit-s.Unit) > 1e-9 { // the file may count the same projection in another unit
			s.easting, s.northing, s.Unit = s.easting*s.Unit/unit, s.northing*s.Unit/unit, unit
			s.withProjections(true)
		}
	case model == projected || k.unit() > 0:
		s = &System{Unit: k.unit(), parameters: k.parameters()}
		s.withProjections(knownDatum)
	default:
		return nil, nil
	}
	s.keys = k
	return s, nil
}

func (k Keys) unit() float64 {
	return max(metresIn(k.code(linearUnitKey)), k.number(linearUnitSizeKey))
}

func (k Keys) parameters() parameters {
	if zone := k.code(projectionKey); zone/200 == 80 && k.code(methodKey) == 0 { // 16001 is UTM's 1N, and 16101 its 1S
		p := FromCode(zone - 16000 + 32600).parameters
		p.easting, p.northing = p.easting/k.unit(), p.northing/k.unit()
		return p
	}
	return parameters{ // writers differ in which keys they give the origin in
		method:    method(max(k.code(methodKey), 0)),
		lon:       k.number(originLonKey, falseLonKey, centreLonKey),
		lat:       k.number(originLatKey, falseLatKey, centreLatKey),
		easting:   k.number(eastingKey, falseEastingKey, centreEastingKey),
		northing:  k.number(northingKey, falseNorthingKey, centreNorthKey),
		scale:     k.number(originScaleKey, centreScaleKey),
		parallel1: k.number(parallel1Key),
		parallel2: k.number(parallel2Key),
	}
}

// Keys returns the system in the form that a GeoTIFF has it. The system may be nil.
func (s *System) Keys() Keys {
	keys := func(model, id, tag, count, value int) []uint16 {
		return []uint16{1, 1, 0, 2, modelTypeKey, 0, 1, uint16(model), uint16(id), uint16(tag), uint16(count), uint16(value)}
	}
	switch {
	case s == nil:
	case s.keys.Directory != nil:
		return s.keys
	case s.Code > 0 && s.Code < userDefined && s.InDegrees():
		return Keys{Directory: keys(geographic, geodeticCodeKey, 0, 1, s.Code)}
	case s.Code > 0 && s.Code < userDefined:
		return Keys{Directory: keys(projected, projectedCodeKey, 0, 1, s.Code)}
	case s.WKT != "":
		text := wktPrefix + s.WKT + "|"
		return Keys{Directory: keys(userDefined, projectedCitationKey, textTag, len(text), 0), Text: text}
	}
	return Keys{}
}
