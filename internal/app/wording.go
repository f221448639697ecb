package app

import (
	"context"
	"strings"
)

// forPage words a handler's errors for the page, which has no command line.
func forPage(handle Handler) Handler {
	return func(ctx context.Context, r Request) (Reply, error) {
		reply, err := handle(ctx, r)
		if err == nil {
			return reply, nil
		}
		why := RefusalOf(err)
		why.Message = withoutFlags(why.Message)
		var detail strings.Builder
		for line := range strings.Lines(why.Detail) {
			if strings.HasPrefix(line, "hint: ") { // the other lines quote the user
				if line = controlNames.Replace(line); namesFlag(line) {
					continue
				}
			}
			detail.WriteString(line)
		}
		why.Detail = detail.String()
		return Reply{}, why
	}
}

// controlNames turns the flags for which the page has a control into words for it.
var controlNames = strings.NewReplacer(
	"--format ", "the format ",
	"--no-ride", "“No ride”",
	", or use --board or --map", "",
	"--board or --map", "the map or the board in view",
	", given with --map", "",
	"--world", "the option for the map's own coordinates",
	"--radius", "the option for the distance from walls",
	"--max-cost", "the option for the greatest cost",
	"--cost-property", "the option for the property",
	"--objects", "the option for objects",
	"--weight", "the option for weights",
	"--kind changes", "the option for the kind changes",
)

func namesFlag(text string) bool {
	return strings.Contains(text, " --") || strings.Contains(text, "muster inspect")
}

// withoutFlags cuts a message before the first clause that is advice about flags.
func withoutFlags(message string) string {
	message = controlNames.Replace(message)
	if flag := strings.Index(message, " --"); flag >= 0 {
		if clause := strings.LastIndexAny(message[:flag], ",:;"); clause > 0 {
			return message[:clause]
		}
	}
	return message
}
