// Package flags is the one table of the settings that say how to read a problem and what
// to ask of it. The command has them as flags, and the API and the page as parameters.
// None of them names a file.
package flags

import (
	"context"
	"errors"

	"example.com/muster"
	"example.com/muster/format"
)

// ErrUnknown is the error of [Values.Set] for a name that is not in the table.
var ErrUnknown = errors.New("unknown flag")

// Values are what the flags have set. The zero value is no flags.
type Values struct {
	format.Options
	Best, Apart int // 0 unless given
}

// A Flag is a row of the table.
type Flag struct {
	Name    string
	Usage   string // a word in backquotes names the value; a switch has none
	Group   Group
	OfMap   bool     // it bears on what is understood of a map
	Choices []string // for the shell to offer
	set     func(*Values, string) error
}

// A Group is the heading under which the help lists a flag.
type Group string

// The groups, in the help's order.
const (
	Basic   Group = ""
	Maps    Group = "Maps"
	Terrain Group = "Terrain"
	Ranking Group = "Other good squares"
)

// Set sets a flag by its name, without the dashes. A switch takes "", true or false.
func (v *Values) Set(name, value string) error {
	for i := range Table {
		if Table[i].Name == name {
			return Table[i].set(v, value)
		}
	}
	return ErrUnknown
}

// Check refuses flags that make no sense together.
func (v *Values) Check() error {
	if v.Apart > 0 && v.Best == 0 {
		return errors.New("--apart spaces the squares of --best, which is not given")
	}
	return nil
}

// Solve returns the answer to p and, if Best is set, the list of the best squares.
func (v *Values) Solve(ctx context.Context, p muster.Problem, options ...muster.Option) (answer muster.Solution, best []muster.Solution, err error) {
	if v.Best > 0 {
		if best, err = muster.Best(ctx, p, v.Best, max(v.Apart, 1), options...); err != nil {
			return answer, nil, err
		} else if len(best) > 0 {
			return best[0], best, nil
		}
		best = []muster.Solution{}
	}
	answer, err = muster.Solve(ctx, p, options...)
	return answer, best, err
}
