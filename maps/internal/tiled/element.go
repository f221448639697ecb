package tiled

import (
	"cmp"
	"math"
	"strconv"
	"strings"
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
	listed     bool   // text is a list of gids with commas, whatever the layer's encoding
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

// is reports whether the element has a flag such as "ellipse", which is a child in XML and a Boolean in
// JSON.
func (e *element) is(mark string) bool { return e.first(mark) != nil || e.get(mark) == "true" }

func (e *element) all(tag string) (found []*element) {
	for _, child := range e.children {
		if child.tag == tag {
			found = append(found, child)
		}
	}
	return found
}

func (e *element) first(tag string) *element { return cmp.Or(e.all(tag)...) }

// maxPlace bounds sizes and places, so that their sums fit 32 bits.
const maxPlace = 1 << 29

// number reads some text of an element, which is called name in the message.
func (e *element) number(name, text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(value) < 1e15) {
		e.Fail("%s is %.40q, which is not a number", name, text)
	}
	return value
}

// float returns an attribute, or 0 if there is none.
func (e *element) float(name string) float64 {
	if text, given := e.lookUp(name); given {
		return e.number(name, text)
	}
	return 0
}

func (e *element) point(x, y string) Point { return Point{e.float(x), e.float(y)} }

// whole returns an attribute that must lie between two bounds.
func (e *element) whole(name string, least, most int64) int64 {
	value := e.float(name)
	if value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		e.Fail("the %s's %s must be a whole number from %d to %d", e.tag, name, least, most)
	}
	return int64(value)
}

func (e *element) size(name string) int { return int(e.whole(name, 1, maxPlace)) }

func (e *element) place(name string) int { return int(e.whole(name, -maxPlace, maxPlace)) }
