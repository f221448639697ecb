package maps

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/muster/internal/plain"
)

// How much of a user's text a message repeats.
const (
	maxQuoted = 40 // characters
	maxListed = 20 // names
)

func quoted(text string) string { return strconv.Quote(plain.Clip(text, maxQuoted)) }

// listed returns, say, `"a", "b" and "c"`.
func listed(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), maxListed)] {
		items = append(items, quoted(name))
	}
	if len(names) > maxListed {
		items = append(items, fmt.Sprintf("%d more", len(names)-maxListed))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// shellWord returns text as it must be typed in a command that a hint suggests.
func shellWord(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-.=/") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
