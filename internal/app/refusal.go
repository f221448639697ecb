package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/flags"
	"example.com/muster/internal/slice"
	"example.com/muster/maps"
)

// A Refusal is an error as a client gets it.
type Refusal struct {
	Message string `json:"error"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Detail  string `json:"detail,omitempty"` // the line with a caret, and any hint

	Missing  string   `json:"missing,omitempty"`  // a file that a map names, and that was not sent
	Unpriced []object `json:"unpriced,omitempty"` // the name and squares of each terrain that needs a cost

	Unreadable bool `json:"unreadable,omitempty"` // the page's position is no valid problem

	PastLimit bool `json:"-"`
}

func (r Refusal) Error() string { return r.Message }

// Reply returns the refusal as JSON.
func (r Refusal) Reply() Reply {
	body, _ := json.Marshal(r) // strings and numbers always marshal
	return Reply{"application/json", append(body, '\n')}
}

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
		r.Unpriced = slice.Map(lacking.Terrains, func(name string) object { return object{"name": name, "squares": squares[name]} })
	}
	return r
}

// unnamed is what the readers call an input that has no name.
const unnamed = "input"

// A client is one sort of caller, which has its own words for a setting.
type client struct {
	voice   diag.Voice
	blame   func(parameter string, err error) error
	limited bool // else it is a program on its own machine, and has the command's limits
}

var (
	pageClient = client{pageVoice, badParam, true}
	apiClient  = client{queryVoice, badParam, true}
	npmClient  = client{javaScriptVoice, badOption, false}
)

// controls are the settings that the page's Open dialog has.
var controls = map[string]string{
	"format": "the format", "no-ride": "“No ride”", "kind": "the option for the kind", "weight": "“Weigh each by”",
	"radius":   "the option for the distance from walls",
	"max-cost": "the option for the greatest cost", "cost-property": "the option for the property", "objects": "the option for objects",
	"snap": "the option to move those that do not fit", "skip-unreachable": "the option to leave them out", "within": "the limit under Sites",
}

func pageVoice(setting, value string) string {
	switch {
	case setting == "world":
		return "the choice “x and y are”"
	case value == "false":
		return controls[setting] + ", turned off"
	case controls[setting] == "":
		return ""
	}
	return strings.TrimSpace(controls[setting] + " " + value)
}

// queryVoice is that of the HTTP API, whose parameters are the flags that name no file.
func queryVoice(setting, value string) string {
	if flags.Lookup(setting) == nil {
		return ""
	}
	return strings.TrimSuffix("the parameter "+setting+"="+value, "=")
}

// javaScriptVoice is that of the npm package, whose options are in camel case.
func javaScriptVoice(setting, value string) string {
	switch {
	case setting == "cost":
		terrain, cost, _ := strings.Cut(value, "=")
		return "the option costs, giving " + terrain + " the cost " + cost
	case setting != "map" && flags.Lookup(setting) == nil:
		return ""
	}
	return strings.TrimSuffix("the option "+camelCase(setting)+": "+value, ": ")
}

func camelCase(flag string) string {
	if first, rest, _ := strings.Cut(flag, "-"); rest != "" {
		return first + camelCase(strings.ToUpper(rest[:1])+rest[1:])
	}
	return flag
}

// badParam and badOption blame a parameter of a query, and an option in JavaScript.
func badParam(name string, err error) error {
	switch {
	case !errors.Is(err, flags.ErrUnknown):
	case name == "map" || name == "costs" || name == "speeds":
		err = errors.New(`the server reads no files; send the map in the body, as JSON's "rows" and "costs"`)
	case name == "existing" || name == "candidates":
		err = errors.New(`the server reads no files; send the sites in the body, as JSON's "existing" and "meetAt"`)
	default:
		names := slice.Map(flags.Table, func(f flags.Flag) string { return f.Name })
		err = fmt.Errorf("unknown; the parameters are %s", strings.Join(names, ", "))
	}
	return fmt.Errorf("the parameter %.40q: %w", name, err)
}

func badOption(name string, err error) error {
	if errors.Is(err, flags.ErrUnknown) {
		return fmt.Errorf("there is no option %.40q", camelCase(name))
	} else if name == "cost" {
		name = "costs"
	}
	return fmt.Errorf("the option %s: %w", camelCase(name), err)
}
