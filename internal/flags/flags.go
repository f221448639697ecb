// Package flags is the one table of the settings that say how to read a problem and what
// to ask of it. The command has them as flags, and the API and the page as parameters.
// None of them names a file.
package flags

import (
	"errors"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/service"
	"example.com/muster/maps"
)

// The errors of [Values.Set] for the name itself.
var (
	ErrUnknown = errors.New("unknown flag")
	ErrTwice   = errors.New("it is given twice")
)

// Values are what the flags have set. The zero value is no flags.
type Values struct {
	format.Options
	service.Question

	given []string
}

// A Flag is a row of the table.
type Flag struct {
	Name    string
	Usage   string // a word in backquotes names the value; a switch has none
	Group   Group
	OfMap   bool     // it changes how a map is read, so inspect takes it
	Repeats bool     // it may be given more than once
	Choices []string // for the shell to offer

	set func(*Values, string) error // nil for a rule, which maps.Rules.Set reads
}

// A Group is the job under whose heading the help lists a flag.
type Group string

// The groups.
const (
	Basic    Group = ""
	Contests Group = "Contest problems"
	Maps     Group = "Any map"
	Games    Group = "A game's level"
	Robots   Group = "Robots"
	Sites    Group = "Sites, such as clinics on a raster"
	Costs    Group = "Costs of terrain"
)

// Groups lists the groups in the help's order.
var Groups = []Group{Basic, Contests, Maps, Games, Robots, Sites, Costs}

// Lookup returns the flag of that name, without the dashes, or nil.
func Lookup(name string) *Flag {
	if i := slices.IndexFunc(Table, func(f Flag) bool { return f.Name == name }); i >= 0 {
		return &Table[i]
	}
	return nil
}

// Set sets a flag by its name. A switch takes "", true or false.
func (v *Values) Set(name, value string) error {
	flag, setting := Lookup(name), strings.TrimPrefix(name, "no-") // a flag and its opposite are one setting
	switch {
	case flag == nil:
		return ErrUnknown
	case !flag.Repeats && slices.Contains(v.given, setting):
		return ErrTwice
	}
	if v.given = append(v.given, setting); flag.set != nil {
		return flag.set(v, value)
	}
	return v.Rules.Set(name, value)
}

// Legend prices the map by its own rules and the flags', for a front end that has no pieces yet. On a map of
// walls alone they are taken to be walkers, unless the flags say how they move.
func (v *Values) Legend() (*maps.Legend, error) {
	own := v.Map.Rules
	if v.Map.Plain && v.Rules.Kind == (muster.Kind{}) && v.Rules.Layout == muster.SquareLayout {
		own = maps.Walkers()
	}
	v.Rules.Set("objects", v.Objects) // so that the pieces' own shapes are not taken for walls
	return v.Map.Price(maps.Resolve(own, v.Rules))
}

// Check refuses flags that make no sense together.
func (v *Values) Check() error {
	if v.Apart > 0 && v.Best == 0 && !v.Spread {
		return diag.Errorf("", "a distance apart is for a list of the best squares, or for a square each").Suggest("ask for one with", "best").Suggest("or with", "spread")
	}
	return nil
}
