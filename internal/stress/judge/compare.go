package judge

import (
	"regexp"
	"strconv"
	"sync"
)

var answerLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?i:(?:case)?\s*#?\s*\d+\s*:\s*|case\s*#?\s*\d+\s+)?(-?\d+)\s*$`)
})

// Number reads an output that is one number, with or without some attempt at "Case 1:" before it.
func Number(output []byte) (n int64, ok bool) {
	match := answerLine().FindSubmatch(output)
	if match != nil {
		n, _ = strconv.ParseInt(string(match[1]), 10, 64) // an overflow gives the largest number
	}
	return n, match != nil
}

func IsBlank(output []byte) bool { return Same(output, nil) }

// Same compares two outputs as judges do: token by token, whatever the white space.
func Same(got, want []byte) bool { return Compare("output", got, want) == nil }

// Compare is [Same] with an error, a [*format.Error], for the first token that differs.
func Compare(name string, got, want []byte) error {
	g, w := &cursor{text: got}, &cursor{text: want}
	for {
		found, wanted := g.token(), w.token()
		switch start := g.at - len(found); {
		case found == "" && wanted == "":
			return nil
		case found == "":
			return faultAt(name, got, start, "expected %q, found the end of the file", wanted)
		case wanted == "":
			return faultAt(name, got, start, "expected the end of the file, found %+.20q", found)
		case found != wanted:
			return faultAt(name, got, start, "expected %q, found %+.20q", wanted, found)
		}
	}
}

// token reads up to the end of the next token, which is empty at the end of the text.
func (c *cursor) token() string {
	for c.skip(' ', ' ') || c.skip('\t', '\r') {
	}
	start := c.at
	for c.more() && !c.sees(' ', ' ') && !c.sees('\t', '\r') {
		c.at++
	}
	return string(c.text[start:c.at])
}
