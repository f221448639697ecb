package cli

import (
	"fmt"
	"io"
	"strings"

	"example.com/muster/internal/plain"
)

const lineWidth = 80

// printBlock prints a title and, indented below it, the start of anyone's text.
func printBlock(w io.Writer, title string, text []byte) {
	const mostLines, mostColumns = 40, 160
	fmt.Fprintln(w, title)
	lines := strings.Split(strings.TrimRight(string(text), "\r\n"), "\n")
	for _, line := range lines[:min(len(lines), mostLines)] {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    ")
		fmt.Fprintln(w, strings.TrimRight("    "+plain.Text(plain.Clip(line, mostColumns)), " "))
	}
	if len(lines) > mostLines {
		fmt.Fprintln(w, "    …")
	}
}

// printWrapped prints text after lead, broken at spaces. Later lines start below the first word.
func printWrapped(w io.Writer, lead, text string) {
	line := lead
	for i, word := range strings.Fields(text) {
		if i > 0 && len(line)+1+len(word) > lineWidth {
			fmt.Fprintln(w, line)
			line = strings.Repeat(" ", len(lead))
		} else if i > 0 {
			line += " "
		}
		line += word
	}
	fmt.Fprintln(w, line)
}
