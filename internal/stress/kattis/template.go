package kattis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/stress/judge"
)

// fill makes a file from a template. A line such as «camelot ioi» limits the lines after it to those
// formats, and a word such as @MAX_ROWS@ stands for a limit. It avoids text/template, which would stop the
// linker from dropping unused methods and so slow the start of every command.
func fill(template string, j *judge.Judge) (text []byte) {
	words := []string{"@MAX_CASES@", strconv.Itoa(j.MaxCases), "@MAX_SPEED@", strconv.Itoa(j.MaxSpeed)}
	for name, r := range map[string]judge.Range{"ROWS": j.Rows, "COLUMNS": j.Columns, "PIECES": j.Pieces} {
		inTeX := fmt.Sprintf("from $%d$ to $%d$", r.Min, r.Max)
		if r.Min == r.Max {
			inTeX = fmt.Sprintf("exactly $%d$", r.Min)
		}
		words = append(words, "@"+name+"@", inTeX, "@MIN_"+name+"@", strconv.Itoa(r.Min), "@MAX_"+name+"@", strconv.Itoa(r.Max))
	}
	limits, wanted := strings.NewReplacer(words...), true
	for line := range strings.Lines(template) {
		if strings.HasPrefix(line, "«") {
			wanted = slices.Contains(strings.Fields(strings.Trim(line, "«»\r\n")), j.Format.String())
		} else if wanted {
			text = append(text, limits.Replace(line)...)
		}
	}
	return text
}
