package maps

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// The terrains of a ROS map, by index.
const (
	rosFree = iota
	rosPartial
	rosOccupied
	rosUnknown
)

// rosSettings is the YAML file of a ROS map, which says how to read its image.
type rosSettings struct {
	image, mode    string
	resolution     float64
	origin         []float64 // x, y, yaw
	negate         bool
	occupied, free float64 // the thresholds
}

func (l *loader) readROS(text *scan.Scanner) {
	source := wholeText(text, 1<<20)
	var values map[string]yaml.Node
	skipped := bytes.Repeat([]byte{'\n'}, int(text.Here().Line)-1) // so that the library counts lines as we do
	if err := yaml.Unmarshal(append(skipped, source...), &values); err != nil {
		diag.Raise(l.errorf("bad YAML: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " ")).
			Hint("a ROS map has a key a line, such as image and resolution"))
	}
	blame := func(key string, err error) {
		diag.Raise(text.ErrorAt(diag.Pos{Line: int32(values[key].Line), Column: int32(values[key].Column)}, err))
	}
	s := decodeROS(func(key, want string, value any, valid func() bool) {
		if node, given := values[key]; !given && key != "mode" && key != "negate" {
			fail("a ROS map needs %s, which is %s", key, want)
		} else if given && (node.ShortTag() == "!!null" || node.Decode(value) != nil || !valid()) {
			blame(key, fmt.Errorf("%s must be %s", key, want))
		}
	})

	l.Frame = &Frame{X: s.origin[0], Y: s.origin[1], Yaw: s.origin[2], StepX: s.resolution, StepY: s.resolution, YUp: true, Unit: "metres"}
	l.Rules = Walkers()
	l.Rules.Scale = s.resolution
	for _, name := range []string{rosFree: "free", rosPartial: "partial", rosOccupied: "occupied", rosUnknown: "unknown"} {
		l.addTerrain(name)
	}
	paint := func(in *bufio.Reader, _ string) { l.paint(in, s.classify) }
	err := l.beside(l.Name, s.image, paint)
	if errors.Is(err, fs.ErrNotExist) { // the file may name a path on the machine that saved it
		if again := l.beside(l.Name, baseName(s.image), paint); !errors.Is(again, fs.ErrNotExist) {
			err = again
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		blame("image", err)
	}
	check(err)
}

// decodeROS calls read for each key of the file, which decodes its value, and refuses one that is not valid.
func decodeROS(read func(key, want string, value any, valid func() bool)) *rosSettings {
	s := &rosSettings{mode: "trinary"}
	read("image", "the name of a file", &s.image, func() bool { return s.image != "" })
	read("resolution", "a positive number", &s.resolution, func() bool { return s.resolution > 0 && s.resolution < wall })
	read("origin", "three numbers: [x, y, yaw]", &s.origin, func() bool {
		return len(s.origin) == 3 && math.Abs(s.origin[0])+math.Abs(s.origin[1])+math.Abs(s.origin[2]) < wall
	})
	read("mode", "trinary, scale or raw", &s.mode, func() bool {
		s.mode = strings.ToLower(s.mode)
		return s.mode == "trinary" || s.mode == "scale" || s.mode == "raw"
	})
	var word string
	read("negate", "0 or 1", &word, func() bool {
		s.negate = word == "1" || strings.EqualFold(word, "true")
		return s.negate || word == "0" || strings.EqualFold(word, "false")
	})
	if s.mode != "raw" {
		read("occupied_thresh", "a number from 0 to 1", &s.occupied, func() bool { return s.occupied >= 0 && s.occupied <= 1 })
		read("free_thresh", "a number from 0 to occupied_thresh", &s.free, func() bool { return s.free >= 0 && s.free <= s.occupied })
	}
	return s
}

// classify returns the terrain of a pixel. It turns a colour to grey by its luma, as Nav2 does. It divides
// only once, so that a pixel exactly on a threshold is not moved off it by rounding.
func (s *rosSettings) classify(p pixel) uint32 {
	light, white := 299*int(p.R)+587*int(p.G)+114*int(p.B), 1000*int(p.white)
	occupancy, occupied, free := float64(white-light)/float64(white), s.occupied, s.free
	switch {
	case p.A != opaque:
		return rosUnknown
	case s.mode == "raw":
		if occupancy, occupied, free = float64(p.toByte(uint16(light/1000))), 100, 0; occupancy > occupied {
			return rosUnknown
		}
	case s.negate:
		occupancy = float64(light) / float64(white)
	}
	switch {
	case occupancy >= occupied:
		return rosOccupied
	case s.mode == "trinary" && p.R == p.G && p.G == p.B && p.toByte(p.R) == 205: // savers write this for unknown
		return rosUnknown
	case occupancy <= free:
		return rosFree
	case s.mode == "trinary":
		return rosUnknown
	}
	return rosPartial
}
