package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/flags"
)

// Params are a request's parameters, as in the query of a URL.
type Params map[string][]string

// take removes a parameter, and returns its values.
func (p Params) take(name string) []string {
	defer delete(p, name)
	return p[name]
}

// takeOne removes a parameter, and returns its last value or "".
func (p Params) takeOne(name string) (last string) {
	for _, last = range p.take(name) {
	}
	return last
}

// takeInt is takeOne for the page's own numbers. Anything else counts as 0.
func (p Params) takeInt(name string) int {
	n, _ := strconv.Atoi(p.takeOne(name))
	return max(n, 0)
}

// flags reads the parameters as the command's flags, of which none names a file.
func (p Params) flags() (v flags.Values, err error) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		for _, value := range p[name] {
			if err := v.Set(name, value); errors.Is(err, flags.ErrUnknown) {
				return v, badParam(name, whyUnknown(name))
			} else if err != nil {
				return v, badParam(name, err)
			}
		}
	}
	return v, v.Check()
}

func badParam(name string, err error) error { return fmt.Errorf("the parameter %.40q: %w", name, err) }

func whyUnknown(name string) error {
	if name == "map" || name == "costs" || name == "speeds" {
		return errors.New(`the server reads no files; send the map in the body, as JSON's "rows" and "costs"`)
	}
	if name == "existing" || name == "candidates" {
		return errors.New(`the server reads no files; send the sites in the body, as JSON's "existing" and "meetAt"`)
	}
	var names []string
	for _, flag := range flags.Table {
		names = append(names, flag.Name)
	}
	return fmt.Errorf("unknown; the parameters are %s", strings.Join(names, ", "))
}
