// Package spell suggests what a mistyped name was meant to be.
package spell

import "strings"

// longest is how much of a name is compared, which bounds the work.
const longest = 40

// Nearest returns the key that takes the fewest edits to reach from name.
func Nearest(name string, keys []string) string {
	best, least := "", 0
	for _, key := range keys {
		if d := Distance(name[:min(len(name), longest)], key); best == "" || d < least {
			best, least = key, d
		}
	}
	return best
}

// Likely returns the [Nearest] key, and reports whether name could be a typing mistake for it: at most
// about half of its letters need an edit.
func Likely(name string, keys []string) (string, bool) {
	key := Nearest(name, keys)
	return key, key != "" && len(name) <= longest && 2*Distance(name, key) <= len(name)+1
}

// Distance returns the fewest letters to add, drop or change so that a becomes b, in any letter case.
func Distance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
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
