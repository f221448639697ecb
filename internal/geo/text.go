package geo

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Parse returns the system that a text stands for, or nil for an empty one. The text is a code
// such as "EPSG:32738", what a .prj file holds, or a GeoTIFF's [Keys] as JSON.
func Parse(text string) (*System, error) {
	if code, err := strconv.Atoi(strings.TrimPrefix(text, "EPSG:")); err == nil {
		return FromCode(code), nil
	}
	var keys Keys
	if json.Unmarshal([]byte(text), &keys) == nil {
		return FromKeys(keys)
	}
	return FromPrj(text)
}

// String returns a text that [Parse] reads back: the code, if that says it all. The system may be nil.
func (s *System) String() string {
	switch {
	case s == nil:
		return ""
	case s.Code != 0 && s.Project != nil && FromCode(s.Code).parameters == s.parameters && FromCode(s.Code).Unit == s.Unit:
		return "EPSG:" + strconv.Itoa(s.Code)
	case s.WKT != "":
		return s.WKT
	}
	text, _ := json.Marshal(s.Keys()) // it fails only for a number that is NaN, and the system is then unknown
	return string(text)
}
