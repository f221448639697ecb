package maps

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/muster/internal/plain"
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
	image          string
	mode           string
	resolution     float64
	origin         []float64 // x, y, yaw
	negate         bool
	occupied, free float64 // the thresholds
}

func readROS(t *text, fsys fs.FS) (*Map, *Error) {
	doc, err := parseYAML(t)
	if err != nil {
		return nil, err
	}
	s, err := doc.rosSettings()
	if err != nil {
		return nil, err
	}
	file, name, openErr := openBeside(fsys, t.name, s.image)
	if openErr != nil {
		return nil, doc.errorAt(doc.values["image"], openErr)
	}
	defer file.Close()
	in, _, err := unpack(file, name)
	if err != nil {
		return nil, err
	}
	p, err := decodeImage(in, name, t.limit)
	if err != nil {
		return nil, err
	}
	return s.paint(p, t.name), nil
}

func (s *rosSettings) paint(p *picture, name string) *Map {
	m := &Map{
		Name: name, Format: ROS, Width: p.width, Height: p.height, Rules: walkers(),
		Frame:    &Frame{X: s.origin[0], Y: s.origin[1], Yaw: s.origin[2], StepX: s.resolution, StepY: s.resolution, YUp: true, Unit: "metres"},
		terrains: []terrain{rosFree: {name: "free", cost: 1}, {name: "partial", cost: wall}, {name: "occupied", cost: wall}, {name: "unknown", cost: wall}},
	}
	m.Rules.Scale = s.resolution
	greyIsFree := false
	p.paint(m, func(c color.NRGBA64) uint32 {
		index := s.classify(p, c)
		greyIsFree = greyIsFree || index == rosFree && c.R == c.G && c.G == c.B && p.toByte(int(c.R)) == 205
		return index
	})
	if greyIsFree {
		m.Notes = append(m.Notes, plain.Text(fmt.Sprintf(
			"%s: the grey 205, which savers write for unknown, is free under free_thresh %v, as it is in ROS; 0.196 keeps it unknown", name, s.free)))
	}
	return m.count()
}

// classify divides once, so that a pixel that is exactly on a threshold equals it.
func (s *rosSettings) classify(p *picture, c color.NRGBA64) uint32 {
	light, white := int(c.R)+int(c.G)+int(c.B), 3*int(p.white)
	occupancy, occupied, free := float64(white-light)/float64(white), s.occupied, s.free
	switch {
	case c.A != 0xffff:
		return rosUnknown
	case s.mode == "raw":
		if occupancy, occupied, free = float64(p.toByte(light/3)), 100, 0; occupancy > occupied {
			return rosUnknown
		}
	case s.negate:
		occupancy = float64(light) / float64(white)
	}
	switch {
	case occupancy >= occupied:
		return rosOccupied
	case occupancy <= free:
		return rosFree
	case s.mode == "trinary":
		return rosUnknown
	}
	return rosPartial
}

// A yamlFile is a mapping of keys to values. It keeps the first fault found in them.
type yamlFile struct {
	*text
	source []byte
	values map[string]*yaml.Node
	fault  *Error
}

func parseYAML(t *text) (*yamlFile, *Error) {
	if err := t.expectStart(); err != nil {
		return nil, err
	}
	source, fault := t.all(1 << 20)
	if fault != nil {
		return nil, fault
	}
	f := &yamlFile{text: t, source: source, values: map[string]*yaml.Node{}}
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return nil, f.syntaxError(err)
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return nil, t.errorf(0, "expected the keys of a ROS map, such as image and resolution")
	}
	for pairs := root.Content[0].Content; len(pairs) >= 2; pairs = pairs[2:] {
		if f.values[pairs[0].Value] != nil {
			return nil, f.errorAt(pairs[0], fmt.Errorf("%s is given twice", quoted(pairs[0].Value)))
		}
		f.values[pairs[0].Value] = pairs[1]
	}
	return f, nil
}

// syntaxError takes the line out of the library's message.
func (f *yamlFile) syntaxError(err error) *Error {
	at, message := &yaml.Node{Column: 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err != nil {
		return &Error{File: f.name, Err: errors.New("bad YAML: " + message)}
	}
	_, message, _ = strings.Cut(message, ": ")
	return f.errorAt(at, errors.New("bad YAML: "+message))
}

func (f *yamlFile) errorAt(node *yaml.Node, err error) *Error {
	line, column := 1, 1
	for offset, c := range string(f.source) {
		if line == node.Line && column == node.Column {
			return f.text.errorAt(int64(offset), err)
		}
		if column++; c == '\n' {
			line, column = line+1, 1
		}
	}
	return &Error{File: f.name, Line: node.Line, Column: node.Column, Err: err}
}

// read decodes the value of a key, and blames it unless it is then valid.
func (f *yamlFile) read(key, want string, value any, valid func() bool) {
	switch node := f.values[key]; {
	case f.fault != nil:
	case node == nil:
		f.fault = &Error{File: f.name, Err: fmt.Errorf("a ROS map needs %s, which is %s", key, want)}
	case node.ShortTag() == "!!null" || node.Decode(value) != nil || !valid():
		f.fault = f.errorAt(node, fmt.Errorf("%s must be %s", key, want))
	}
}

func (f *yamlFile) rosSettings() (*rosSettings, *Error) {
	s := &rosSettings{mode: "trinary"}
	f.read("image", "the name of a file", &s.image, func() bool { return s.image != "" })
	f.read("resolution", "a positive number", &s.resolution, func() bool { return s.resolution > 0 && s.resolution < wall })
	f.read("origin", "three numbers: [x, y, yaw]", &s.origin, func() bool {
		return len(s.origin) == 3 && math.Abs(s.origin[0])+math.Abs(s.origin[1])+math.Abs(s.origin[2]) < wall
	})
	if f.values["mode"] != nil {
		f.read("mode", "trinary, scale or raw", &s.mode, func() bool {
			s.mode = strings.ToLower(s.mode)
			return s.mode == "trinary" || s.mode == "scale" || s.mode == "raw"
		})
	}
	if f.values["negate"] != nil {
		var word string
		f.read("negate", "0 or 1", &word, func() bool {
			s.negate = word == "1" || strings.EqualFold(word, "true")
			return s.negate || word == "0" || strings.EqualFold(word, "false")
		})
	}
	if s.mode != "raw" {
		f.read("occupied_thresh", "a number from 0 to 1", &s.occupied, func() bool { return s.occupied >= 0 && s.occupied <= 1 })
		f.read("free_thresh", "a number from 0 to occupied_thresh", &s.free, func() bool { return s.free >= 0 && s.free <= s.occupied })
	}
	return s, f.fault
}
