package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/muster"
	"example.com/muster/format"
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

// flags are those of `muster solve`, given as query parameters.
type flags struct {
	reading format.Options
	threads int
}

func parseFlags(params Params) (f flags, err error) {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		for _, value := range params[name] {
			if err := f.set(name, value); err != nil {
				return f, fmt.Errorf("the parameter %.40q: %w", name, err)
			}
		}
	}
	return f, nil
}

func (f *flags) set(name, value string) (err error) {
	switch o := &f.reading; name {
	case "format":
		o.Format, err = format.ParseFormat(value)
	case "board":
		if o.Board, err = format.ParseSize(value); err == nil {
			err = checkSize(o.Board.Width(), o.Board.Height())
		}
	case "objective":
		o.Objective = new(muster.Objective)
		*o.Objective, err = muster.ParseObjective(value)
	case "no-ride":
		o.NoRide, err = parseSwitch(value)
	case "no-corner-cutting":
		o.NoCornerCutting, err = parseSwitch(value)
	case "at":
		o.MeetAt = append(o.MeetAt, value)
	case "threads":
		if f.threads, err = strconv.Atoi(value); err != nil || f.threads < 0 {
			err = fmt.Errorf("%.40q is not a number of threads", value)
		}
	case "json", "plan": // the reply is both anyway
		_, err = parseSwitch(value)
	case "map":
		err = errors.New(`the server reads no files; send the walls in the body, as JSON's "rows"`)
	default:
		err = errors.New("unknown; the parameters are format, board, objective, no-ride, no-corner-cutting, at and threads")
	}
	return err
}

// parseSwitch takes a bare name for true, as the command line does.
func parseSwitch(value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if value != "" && err != nil {
		return false, fmt.Errorf("%.40q is neither true nor false", value)
	}
	return on || value == "", nil
}
