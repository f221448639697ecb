package maps_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/maps"
)

// open reads a text called "m", beside other files given as a name and a text each.
func open(text string, beside ...string) (*maps.Map, error) {
	fsys := fstest.MapFS{"m": {Data: []byte(text)}}
	for i := 0; i < len(beside); i += 2 {
		fsys[beside[i]] = &fstest.MapFile{Data: []byte(beside[i+1])}
	}
	return maps.Open(fsys, "m")
}

func mustOpen(t testing.TB, text string, beside ...string) *maps.Map {
	t.Helper()
	m, err := open(text, beside...)
	if err != nil {
		t.Fatalf("%.60q: %s", text, report(err))
	}
	return m
}

// price prices a map under its own rules, and entries as --cost takes them.
func price(t testing.TB, m *maps.Map, entries ...string) *maps.Legend {
	t.Helper()
	rules := m.Rules
	rules.Changes = maps.Table{}
	for _, entry := range entries {
		if err := rules.Changes.SetEntry(entry); err != nil {
			t.Fatal(err)
		}
	}
	return priceBy(t, m, rules)
}

func priceBy(t testing.TB, m *maps.Map, rules maps.Rules) *maps.Legend {
	t.Helper()
	l, err := m.Price(rules)
	if err != nil {
		t.Fatal(report(err))
	}
	return l
}

// readCosts reads a cost table called "t".
func readCosts(text string) (rules maps.Rules, notes []string, err error) {
	notes, err = rules.ReadCosts(strings.NewReader(text), "t")
	return rules, notes, err
}

// sketch joins what describe says of each square, with "/" between the rows.
func sketch(m *maps.Map, describe func(muster.Square) string) string {
	rows := make([]string, m.Height)
	for y := range rows {
		cells := make([]string, m.Width)
		for x := range cells {
			cells[x] = describe(muster.Square{X: x, Y: y})
		}
		rows[y] = strings.Join(cells, " ")
	}
	return strings.Join(rows, "/")
}

func terrains(l *maps.Legend) string {
	return sketch(l.Map, func(s muster.Square) string { return l.Terrains[l.At(s)].Name })
}

// costs has # for a wall, and ? for no price.
func costs(l *maps.Legend, class muster.Class) string {
	return sketch(l.Map, func(s muster.Square) string {
		switch cost := l.Cost(s, class); {
		case math.IsInf(cost, 1):
			return "#"
		case math.IsNaN(cost):
			return "?"
		default:
			return fmt.Sprint(cost)
		}
	})
}

// report is an error with its hints.
func report(err error) string {
	if e, ok := errors.AsType[*diag.Error](err); ok && e.Hints != nil {
		return e.Error() + "\n" + strings.Join(e.Advice(diag.Command), "\n")
	}
	return fmt.Sprint(err)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%.80s:\n got %v\nwant %v", what, got, want)
	}
}

// refused checks that err says want, where "…" stands for any text.
func refused(t testing.TB, what string, err error, want string) {
	t.Helper()
	rest := report(err)
	for i, part := range strings.Split(want, "…") {
		before, after, found := strings.Cut(rest, part)
		if rest = after; err == nil || !found || i == 0 && before != "" {
			t.Errorf("%.80q:\n got %s\nwant %s", what, report(err), want)
			return
		}
	}
}

func gzipped(text string) string {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	w.Write([]byte(text))
	w.Close()
	return out.String()
}

func megabytes(run func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / 1e6
}

// savings are ways in which people save a text, none of which may change its meaning.
var savings = map[string]func(string) string{
	"as it is":        func(text string) string { return text },
	"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
	"byte-order mark": func(text string) string { return "\ufeff" + text },
	"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"blank lines":     func(text string) string { return text + "\n \n" },
	"UTF-16": func(text string) string {
		out := []byte{0xff, 0xfe}
		for _, c := range text {
			out = append(out, byte(c), byte(c>>8))
		}
		return string(out)
	},
}
