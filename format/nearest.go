package format

import (
	"bytes"
	"strings"
)

// nearest returns the key that takes the fewest edits to reach from name.
func nearest(name []byte, keys []string) string {
	name = bytes.ToLower(name[:min(len(name), maxQuoted)])
	best, least := "", 0
	for _, key := range keys {
		if d := editDistance(string(name), strings.ToLower(key)); best == "" || d < least {
			best, least = key, d
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
