package draft

import "example.com/muster"

// A kindCache parses each of the few kinds of an input once.
type kindCache struct {
	lastName string
	last     muster.Kind
	known    map[string]cachedKind
}

type cachedKind struct {
	name string
	kind muster.Kind
}

// ParseKind is [muster.ParseKind], without an allocation for a name that it has seen.
func (d *Draft) ParseKind(name []byte) (muster.Kind, error) {
	const most = 1024
	c := &d.kinds
	if len(name) > 0 && string(name) == c.lastName {
		return c.last, nil
	}
	entry, ok := c.known[string(name)]
	if !ok {
		var err error
		entry.name = string(name)
		if entry.kind, err = muster.ParseKind(entry.name); err != nil {
			return entry.kind, err
		}
		if c.known == nil || len(c.known) == most {
			c.known = map[string]cachedKind{}
		}
		if len(name) <= most {
			c.known[entry.name] = entry
		}
	}
	c.lastName, c.last = entry.name, entry.kind
	return c.last, nil
}
