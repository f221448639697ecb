package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Label is what the author wrote on a tile, an object, a layer or a group.
type Label struct {
	Name, Class string
	Properties  []Property // its own, then those that it inherits; no two have one name
}

// A Property has its value as text, whatever its type. A property whose type is a class is flattened into
// its members, with names such as "body.solid".
type Property struct {
	Place
	Name, Type, Value string // Type is "" where the file gives none
}

// A class is a type that a project defines.
type class struct {
	*element
	defaults []Property
	read     bool // set before reading the defaults, in case the class contains itself
}

// project takes note of the classes in a project's file.
func (r *reader) project(root *element) {
	for _, e := range root.all("propertyTypes") {
		name := tidy(e.get("name"))
		if known := r.classes[name]; known != nil && known.File != e.File {
			e.Fail("%.80q defines %.40q too, and it is unclear which is the map's project", known.File.Name, name)
		}
		r.classes[name] = &class{element: e}
	}
}

// defaults returns the default properties of a class, if the project allows the class for that use.
func (r *reader) defaults(name, use string) []Property {
	c := r.classes[name]
	if c == nil || c.get("useAs") != "" && !slices.Contains(c.attributes, attribute{"useAs", use}) {
		return nil
	}
	if !c.read {
		c.read = true
		c.defaults = r.listed(c.all("members"))
	}
	return c.defaults
}

// label reads an element's label. Anything that it lacks comes from the inherited label, or else from its
// class.
func (r *reader) label(e *element, use string, inherited Label) Label {
	class := cmp.Or(tidy(e.get("type")), tidy(e.get("class")), inherited.Class) // Tiled 1.9 alone says class
	if use == "layer" {
		class = tidy(e.get("class")) // in JSON, type is the kind of layer
	}
	return Label{tidy(e.get("name")), class, r.merge(r.own(e), inherited.Properties, r.defaults(class, use))}
}

// own returns the properties that are written in an element.
func (r *reader) own(e *element) []Property {
	if holder := e.first("properties"); holder != nil {
		return append(r.listed(holder.all("property")), members(holder)...)
	}
	return r.listed(e.all("property"))
}

// listed reads properties that are an element each.
func (r *reader) listed(elements []*element) (properties []Property) {
	for _, e := range elements {
		name := tidy(e.get("name"))
		if e.get("type") != "class" {
			value := cmp.Or(e.get("value"), string(e.text)) // the second for text of several lines
			properties = append(properties, Property{e.Place, name, e.get("type"), tidy(value)})
			continue
		}
		class := tidy(cmp.Or(e.get("propertytype"), e.get("propertyType")))
		properties = append(properties, within(name, r.merge(r.own(e), members(e.first("value")), r.defaults(class, "property")))...)
	}
	return properties
}

// members reads properties that are written as the members of a JSON object. A class's properties are
// written so, and before Tiled 1.2 all were.
func members(e *element) (properties []Property) {
	if e == nil {
		return nil
	}
	for _, a := range e.attributes {
		properties = append(properties, Property{Place: e.Place, Name: tidy(a.name), Value: tidy(a.value)})
	}
	for _, child := range e.children {
		if child.tag != "property" {
			properties = append(properties, within(tidy(child.tag), members(child))...)
		}
	}
	return properties
}

// within puts the name of a property before those of its members.
func within(name string, members []Property) []Property {
	for i := range members {
		members[i].Name = fmt.Sprintf("%.80s.%s", name, members[i].Name)
	}
	return members
}

// merge returns a new list, with the first property of each name.
func (r *reader) merge(lists ...[]Property) (merged []Property) {
	seen := map[string]bool{}
	for _, list := range lists {
		for _, p := range list {
			if r.afford(1 + len(p.Name)/64); !seen[p.Name] {
				merged, seen[p.Name] = append(merged, p), true
			}
		}
	}
	return merged
}

// tidy collapses the white space in a name, so that it can be typed and survives a spreadsheet.
func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }
