package maps

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/plain"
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
	image          string
	mode           string
	resolution     float64
	origin         []float64 // x, y, yaw
	negate         bool
	occupied, free float64 // the thresholds
}

func readROS(t *scan.Scanner, fsys fs.FS, limit sizeLimit) (*Map, *diag.Error) {
	doc, err := parseYAML(t)
	if err != nil {
		return nil, err
	}
	s, err := doc.rosSettings()
	if err != nil {
		return nil, err
	}
	file, name, openErr := openBeside(fsys, t.Name, s.image)
	if errors.Is(openErr, fs.ErrNotExist) { // the file may name a path on the machine that saved it
		if beside, other, err := openBeside(fsys, t.Name, path.Base(strings.ReplaceAll(s.image, `\`, "/"))); err == nil {
			file, name, openErr = beside, other, nil
		}
	}
	if openErr != nil {
		return nil, doc.errorAt(doc.values["image"], openErr)
	}
	defer file.Close()
	in, _, err := unpack(file, name)
	if err != nil {
		return nil, err
	}
	p, err := decodeImage(in, name, limit)
	if err != nil {
		return nil, err
	}
	return s.paint(p, t.Name), nil
}

func (s *rosSettings) paint(p *picture, name string) *Map {
	m := &Map{
		Name: name, Format: ROS, Width: p.width, Height: p.height, Rules: Walkers(),
		Frame:    &Frame{X: s.origin[0], Y: s.origin[1], Yaw: s.origin[2], StepX: s.resolution, StepY: s.resolution, YUp: true, Unit: "metres"},
		terrains: []terrain{rosFree: {name: "free", cost: 1}, {name: "partial", cost: wall}, {name: "occupied", cost: wall}, {name: "unknown", cost: wall}},
	}
	m.Rules.Scale = s.resolution
	p.paint(m, func(c color.NRGBA64) uint32 { return s.classify(p, c) })
	return m.count()
}

// classify returns the terrain of a pixel. It turns a colour to grey by its luma, as Nav2 does. It divides
// only once, so that a pixel exactly on a threshold is not moved off it by rounding.
func (s *rosSettings) classify(p *picture, c color.NRGBA64) uint32 {
	light, white := 299*int(c.R)+587*int(c.G)+114*int(c.B), 1000*int(p.white)
	occupancy, occupied, free := float64(white-light)/float64(white), s.occupied, s.free
	switch {
	case c.A != 0xffff:
		return rosUnknown
	case s.mode == "raw":
		if occupancy, occupied, free = float64(p.toByte(light/1000)), 100, 0; occupancy > occupied {
			return rosUnknown
		}
	case s.negate:
		occupancy = float64(light) / float64(white)
	}
	switch {
	case occupancy >= occupied:
		return rosOccupied
	case s.mode == "trinary" && c.R == c.G && c.G == c.B && p.toByte(int(c.R)) == 205: // savers write this for unknown
		return rosUnknown
	case occupancy <= free:
		return rosFree
	case s.mode == "trinary":
		return rosUnknown
	}
	return rosPartial
}

// A yamlFile is a mapping of keys to values. It keeps the first fault found in them.
type yamlFile struct {
	*scan.Scanner
	skipped int // lines above the text that the library has read
	values  map[string]*yaml.Node
	fault   *diag.Error
}

func parseYAML(t *scan.Scanner) (*yamlFile, *diag.Error) {
	source, fault := t.All(1 << 20)
	if fault != nil {
		return nil, fault
	}
	f := &yamlFile{Scanner: t, skipped: int(t.Here().Line) - 1, values: map[string]*yaml.Node{}}
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return nil, f.syntaxError(err)
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return nil, t.Errorf(0, "expected the keys of a ROS map, such as image and resolution")
	}
	for pairs := root.Content[0].Content; len(pairs) >= 2; pairs = pairs[2:] {
		if f.values[pairs[0].Value] != nil {
			return nil, f.errorAt(pairs[0], fmt.Errorf("%s is given twice", plain.Quote(pairs[0].Value)))
		}
		f.values[pairs[0].Value] = pairs[1]
	}
	return f, nil
}

// syntaxError takes the line out of the library's message.
func (f *yamlFile) syntaxError(err error) *diag.Error {
	at, message := &yaml.Node{Column: 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(message, "line %d:", &at.Line); err != nil {
		return &diag.Error{File: f.Name, Err: errors.New("bad YAML: " + message)}
	}
	_, message, _ = strings.Cut(message, ": ")
	return f.errorAt(at, errors.New("bad YAML: "+message))
}

func (f *yamlFile) errorAt(node *yaml.Node, err error) *diag.Error {
	return f.ErrorAt(diag.Pos{Line: int32(node.Line + f.skipped), Column: int32(node.Column)}, err)
}

// read decodes the value of a key, and records a fault if it is missing or not valid.
func (f *yamlFile) read(key, want string, value any, valid func() bool) {
	switch node := f.values[key]; {
	case f.fault != nil:
	case node == nil:
		f.fault = &diag.Error{File: f.Name, Err: fmt.Errorf("a ROS map needs %s, which is %s", key, want)}
	case node.ShortTag() == "!!null" || node.Decode(value) != nil || !valid():
		f.fault = f.errorAt(node, fmt.Errorf("%s must be %s", key, want))
	}
}

func (f *yamlFile) rosSettings() (*rosSettings, *diag.Error) {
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
