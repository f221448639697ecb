package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

func (f *File) parse() *element {
	if bytes.HasPrefix(bytes.TrimSpace(f.Text), []byte("{")) {
		return f.parseJSON()
	}
	return f.parseXML()
}

func (f *File) newElement(tag string, offset int64, depth int) *element {
	e := &element{Place: Place{f, int(offset)}, tag: tag}
	f.elements++
	e.Limit(f.elements, 1<<20, "elements")
	e.Limit(depth, 100, "levels of nesting")
	return e
}

func (f *File) parseXML() *element {
	d := xml.NewDecoder(bytes.NewReader(f.Text))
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
			e := f.newElement(token.Name.Local, at, len(open))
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
		switch {
		case err == io.EOF && len(open[0].children) == 1:
			return open[0].children[0]
		case err == io.EOF:
			Place{f, 0}.Fail("expected a file of Tiled's, in XML or JSON")
		case err != nil:
			Place{f, int(d.InputOffset())}.Fail("bad XML: %w", err)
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
var jsonTags = map[string]string{
	"tilesets": "tileset", "tiles": "tile", "properties": "property", "objects": "object", "chunks": "chunk", "tilelayer": "layer",
}

func xmlTag(name string) string { return cmp.Or(jsonTags[name], name) }

func (f *File) parseJSON() *element {
	if err := json.Unmarshal(f.Text, new(struct{})); err != nil { // the decoder's own errors have no reliable place
		at := len(f.Text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = max(int(syntax.Offset)-1, 0)
		}
		Place{f, at}.Fail("bad JSON: %w", err)
	}
	d := json.NewDecoder(bytes.NewReader(f.Text))
	d.UseNumber()
	var top element
	f.jsonValue(d, &top, "", 0)
	root := top.children[0]
	switch root.tag = root.get("type"); {
	case root.tag != "": // old files have no type
	case root.get("orientation") != "":
		root.tag = "map"
	case root.get("tilewidth") != "":
		root.tag = "tileset"
	}
	return root
}

// jsonValue adds a value to its parent: an object as a child, an array as its items,
// and anything else as an attribute. The syntax has been checked, so the decoder cannot fail.
func (f *File) jsonValue(d *json.Decoder, parent *element, key string, depth int) {
	if key == "data" && (parent.tag == "layers" || parent.tag == "chunk") {
		parent.jsonData(d)
		return
	}
	token, _ := d.Token()
	e := f.newElement(key, d.InputOffset()-1, depth)
	switch token {
	case nil:
	case json.Delim('['):
		for d.More() {
			f.jsonValue(d, parent, xmlTag(key), depth+1)
		}
		d.Token()
	case json.Delim('{'):
		for d.More() {
			name, _ := d.Token()
			f.jsonValue(d, e, fmt.Sprint(name), depth+1)
		}
		if d.Token(); key == "layers" {
			e.tag = xmlTag(e.get("type"))
		}
		parent.children = append(parent.children, e)
	default:
		parent.attributes = append(parent.attributes, attribute{key, fmt.Sprint(token)})
	}
}

// jsonData keeps a layer's data as text, since an array of gids is CSV in brackets.
func (e *element) jsonData(d *json.Decoder) {
	var raw json.RawMessage
	var encoded string
	d.Decode(&raw)
	if e.textAt, e.listed = int(d.InputOffset())-len(raw)+1, raw[0] == '['; e.listed {
		e.text = raw[1 : len(raw)-1]
	} else if json.Unmarshal(raw, &encoded) == nil {
		e.text = []byte(encoded)
	}
}
