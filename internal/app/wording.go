package app

import (
	"context"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/flags"
)

// voiced words the hints in a handler's errors for one front end.
func voiced(voice diag.Voice, handle Handler) Handler {
	return func(ctx context.Context, r Request) (Reply, error) {
		reply, err := handle(ctx, r)
		if err != nil {
			return Reply{}, refusalOf(err, voice)
		}
		return reply, nil
	}
}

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
