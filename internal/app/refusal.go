package app

import (
	"errors"
	"path"

	"example.com/muster"
	"example.com/muster/internal/diag"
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

	Unreadable bool `json:"unreadable,omitempty"` // the page's position is no valid problem

	PastLimit bool `json:"-"`
}

// An unpriced terrain is one that the client has to give a cost.
type unpriced struct {
	Name    string `json:"name"`
	Squares int    `json:"squares"`
}

func (r Refusal) Error() string { return r.Message }

// RefusalOf takes an error apart for a client.
func RefusalOf(err error) Refusal { return refusalOf(err, diag.Command) }

func refusalOf(err error, voice diag.Voice) Refusal {
	if known, ok := errors.AsType[Refusal](err); ok {
		return known
	}
	r := Refusal{Message: err.Error(), PastLimit: errors.As(err, new(*muster.LimitError))}
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		r.Message, r.Line, r.Column, r.Detail = fault.Err.Error(), fault.Line, fault.Column, fault.DetailIn(voice)
		if fault.File != unnamed {
			r.File = fault.File
		}
	}
	if missing, ok := errors.AsType[*maps.MissingError](err); ok {
		r.Missing = path.Base(missing.Name)
	}
	if lacking, ok := errors.AsType[*maps.UnpricedError](err); ok {
		squares := map[string]int{}
		for _, t := range lacking.Legend.Terrains {
			for _, name := range append([]string{t.Name}, t.Also...) {
				squares[name] += t.Count
			}
		}
		for _, name := range lacking.Terrains {
			r.Unpriced = append(r.Unpriced, unpriced{name, squares[name]})
		}
	}
	return r
}

// unnamed is what the readers call an input that has no name.
const unnamed = "input"
