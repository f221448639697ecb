package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/muster"
)

// The limits on a file's tree.
const (
	maxElements = 1 << 20
	maxDepth    = 100
)

// An element is a node of a Tiled file. XML and JSON are both read into this tree,
// with the tags of the XML, so that one piece of code interprets them.
type element struct {
	Place
	tag        string
	attributes []attribute
	children   []*element
	text       []byte // of XML, or the data of a JSON layer or chunk
	textAt     int    // where text starts in the file
	listed     bool   // text is gids between commas, whatever the encoding says
}

type attribute struct{ name, value string }

func (e *element) lookUp(name string) (string, bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) get(name string) string {
	value, _ := e.lookUp(name)
	return value
}

func (e *element) all(tag string) (found []*element) {
	for _, child := range e.children {
		if child.tag == tag {
			found = append(found, child)
		}
	}
	return found
}

func (e *element) first(tag string) *element {
	if i := slices.IndexFunc(e.children, func(child *element) bool { return child.tag == tag }); i >= 0 {
		return e.children[i]
	}
	return nil
}

// A tree counts the elements of a file while it is parsed.
type tree struct {
	file     *File
	elements int
}

func (t *tree) newElement(tag string, offset int64, depth int) (*element, error) {
	e := &element{Place: Place{t.file, int(offset)}, tag: tag}
	if t.elements++; t.elements > maxElements {
		return nil, e.blame(&muster.LimitError{What: "elements", Limit: maxElements})
	}
	if depth > maxDepth {
		return nil, e.blame(&muster.LimitError{What: "levels of nesting", Limit: maxDepth})
	}
	return e, nil
}

func parse(file *File) (*element, error) {
	t := tree{file: file}
	if bytes.HasPrefix(bytes.TrimSpace(file.Text), []byte("{")) {
		return t.parseJSON()
	}
	return t.parseXML()
}

func (t *tree) parseXML() (*element, error) {
	d := xml.NewDecoder(bytes.NewReader(t.file.Text))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	open := []*element{{}}
	for {
		at, parent := d.InputOffset(), open[len(open)-1]
		token, err := d.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Local == "tile" && (parent.tag == "data" || parent.tag == "chunk") {
				parent.listTile(token) // there may be millions
				err = d.Skip()
				break
			}
			e, err := t.newElement(token.Name.Local, at, len(open))
			if err != nil {
				return nil, err
			}
			for _, a := range token.Attr {
				e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
			}
			e.textAt = int(d.InputOffset())
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if !parent.listed {
				parent.text = append(parent.text, token...)
			}
		}
		switch syntax, _ := errors.AsType[*xml.SyntaxError](err); {
		case err == io.EOF && len(open[0].children) == 1:
			return open[0].children[0], nil
		case err == io.EOF:
			return nil, Place{t.file, 0}.errorf("expected a file of Tiled's, in XML or JSON")
		case syntax != nil:
			return nil, Place{t.file, int(d.InputOffset())}.errorf("bad XML: %s", syntax.Msg)
		case err != nil:
			return nil, Place{t.file, int(at)}.blame(err)
		}
	}
}

// listTile adds the gid of a <tile> to the data, as if that were CSV.
func (e *element) listTile(tile xml.StartElement) {
	if !e.listed {
		e.text, e.textAt, e.listed = nil, 0, true
	}
	gid := "0"
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" {
			gid = a.Value
		}
	}
	e.text = append(append(e.text, gid...), ',')
}

// jsonTags gives the XML tag of the items in each JSON array, and of each type of layer.
var jsonTags = []attribute{
	{"tilesets", "tileset"}, {"tiles", "tile"}, {"properties", "property"}, {"objects", "object"}, {"chunks", "chunk"},
	{"tilelayer", "layer"}, {"polygon", "vertex"}, {"polyline", "vertex"},
}

func xmlTag(name string) string {
	if i := slices.IndexFunc(jsonTags, func(a attribute) bool { return a.name == name }); i >= 0 {
		return jsonTags[i].value
	}
	return name
}

func (t *tree) parseJSON() (*element, error) {
	if err := json.Unmarshal(t.file.Text, new(struct{})); err != nil { // the decoder's own errors have no reliable place
		at := len(t.file.Text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = max(int(syntax.Offset)-1, 0)
		}
		return nil, Place{t.file, at}.errorf("bad JSON: %w", err)
	}
	d := json.NewDecoder(bytes.NewReader(t.file.Text))
	d.UseNumber()
	var top element
	if err := t.jsonValue(d, &top, "", 0); err != nil {
		return nil, err
	}
	root := top.children[0]
	switch root.tag = root.get("type"); {
	case root.tag != "": // old files have no type
	case root.get("orientation") != "":
		root.tag = "map"
	case root.get("tilewidth") != "":
		root.tag = "tileset"
	}
	return root, nil
}

// jsonValue adds a value to its parent: an object as a child, an array as its
// items, and anything else as an attribute.
func (t *tree) jsonValue(d *json.Decoder, parent *element, key string, depth int) error {
	if key == "data" && parent.tag == "layers" || key == "data" && parent.tag == "chunk" {
		return parent.jsonData(d)
	}
	token, err := d.Token()
	if err != nil {
		return err
	}
	e, err := t.newElement(key, d.InputOffset()-1, depth)
	if err != nil {
		return err
	}
	switch token {
	case nil:
		return nil
	case json.Delim('['):
		for err == nil && d.More() {
			err = t.jsonValue(d, parent, xmlTag(key), depth+1)
		}
	case json.Delim('{'):
		for err == nil && d.More() {
			name, _ := d.Token()
			err = t.jsonValue(d, e, fmt.Sprint(name), depth+1)
		}
		if key == "layers" {
			e.tag = xmlTag(e.get("type"))
		}
		parent.children = append(parent.children, e)
	default:
		parent.attributes = append(parent.attributes, attribute{key, fmt.Sprint(token)})
		return nil
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}

// jsonData keeps a layer's data as text, since an array of gids is CSV in brackets.
func (e *element) jsonData(d *json.Decoder) error {
	var raw json.RawMessage
	if err := d.Decode(&raw); err != nil {
		return err
	}
	e.textAt, e.listed = int(d.InputOffset())-len(raw)+1, raw[0] == '['
	var encoded string
	switch {
	case e.listed:
		e.text = raw[1 : len(raw)-1]
	case json.Unmarshal(raw, &encoded) == nil:
		e.text = []byte(encoded)
	}
	return nil
}

// numbers reads the numeric attributes of an element, and keeps the first fault.
type numbers struct {
	*element
	err error
}

// float returns an attribute, or 0 if there is none.
func (n *numbers) float(name string) float64 {
	text, given := n.lookUp(name)
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if given && n.err == nil && (err != nil || !(math.Abs(value) < 1e15)) {
		n.err = n.errorf("%s is %.40q, which is not a number", name, text)
	}
	return value
}

// whole returns an attribute that must lie between two bounds. A missing one is 0.
func (n *numbers) whole(name string, least, most int64) int64 {
	value := n.float(name)
	if n.err == nil && (value != math.Trunc(value) || value < float64(least) || value > float64(most)) {
		n.err = n.errorf("the %s's %s must be a whole number from %d to %d", n.tag, name, least, most)
	}
	return int64(value)
}

// size returns an attribute that counts tiles or pixels.
func (n *numbers) size(name string) int { return int(n.whole(name, 1, maxPlace)) }

// maxPlace bounds sizes and places, so that their sums fit 32 bits.
const maxPlace = 1 << 29
