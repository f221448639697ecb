package app

import (
	"errors"
	"path"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/maps"
)

// A Refusal is an error as a client gets it.
type Refusal struct {
	Message string `json:"error"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Detail  string `json:"detail,omitempty"` // the line with a caret, and any hint

	Missing  string     `json:"missing,omitempty"` // a file that a map names, and that was not sent
	Unpriced []unpriced `json:"unpriced,omitempty"`

	PastLimit bool `json:"-"`
}

// An unpriced terrain is one that the client has to give a cost.
type unpriced struct {
	Name    string `json:"name"`
	Squares int    `json:"squares"`
}

func (r Refusal) Error() string { return r.Message }

// RefusalOf takes an error apart for a client.
func RefusalOf(err error) Refusal {
	if known, ok := errors.AsType[Refusal](err); ok {
		return known
	}
	r := Refusal{Message: err.Error(), PastLimit: errors.As(err, new(*muster.LimitError))}
	if fault, ok := errors.AsType[*format.Error](format.FromMapError(err)); ok {
		r.Message, r.Line, r.Column, r.Detail = fault.Err.Error(), fault.Line, fault.Column, fault.Detail()
		if fault.File != unnamed {
			r.File = fault.File
		}
	}
	if missing, ok := errors.AsType[*maps.MissingError](err); ok {
		r.Missing = path.Base(missing.Name)
	}
	return r
}

// withUnpriced adds to an error about a map's unpriced terrains how many squares each has.
func withUnpriced(err error, legend *maps.Legend) error {
	lacking, ok := errors.AsType[*maps.UnpricedError](err)
	if !ok || legend == nil {
		return err
	}
	squares := map[string]int{}
	for _, t := range legend.Terrains {
		for _, name := range append([]string{t.Name}, t.Also...) {
			squares[name] += t.Count
		}
	}
	why := RefusalOf(err)
	for _, name := range lacking.Terrains {
		why.Unpriced = append(why.Unpriced, unpriced{name, squares[name]})
	}
	return why
}

// unnamed is what the readers call an input that has no name.
const unnamed = "input"
