package browsertest

import (
	"cmp"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The command's tests hold these links to their problems and answers. Here the page must show the same.
func TestTheLinksOfEveryReleaseOpen(t *testing.T) {
	dirs, _ := filepath.Glob("../../cli/testdata/released/*")
	if len(dirs) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, dir := range dirs {
		lines := func(name string) []string {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			return strings.Split(strings.TrimSpace(string(text)), "\n")
		}
		driver, answers := newTab(t), lines("answers.json")
		for i, link := range lines("links.txt") {
			t.Run(fmt.Sprint(filepath.Base(dir), "/", i+1), func(t *testing.T) {
				p := tab{t, driver}
				p.check(driver.navigate(fmt.Sprint(home, "?", i, link))) // the query makes it a new page
				p.awaitAnswer()
				var want struct {
					Feasible bool
					Cost     json.Number
					Meet     []int
				}
				p.check(json.Unmarshal([]byte(answers[i]), &want))
				await(p, "location.hash", link)
				if !want.Feasible {
					p.awaitPart("#result", "cannot")
				} else if want.Meet != nil {
					name := eval[string](p, js(`ui("words").then((words) => words.squareName(state.position, %s))`, want.Meet))
					p.awaitPart("#verdict", "Meet on "+name)
					await(p, `$("#cost").textContent.replaceAll(",", "")`, want.Cost.String())
				}
				p.checkTerrains(link)
			})
		}
	}
}

// checkTerrains holds the page to a link's rows, and to the name, colour and costs of each terrain, painted or not.
func (p tab) checkTerrains(link string) {
	type terrains struct {
		Rows   []string
		Costs  map[string]map[string]any
		Legend map[string]struct{ Name, Colour string }
	}
	var want terrains
	for i, part := range strings.Split(link, ".")[1:] {
		unpacked, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(part)))
		p.check(err)
		p.check(json.NewDecoder(unpacked).Decode([]any{&want, &want.Legend}[i]))
	}
	got := eval[terrains](p, "state.position")
	if want.Rows == nil && strings.Trim(strings.Join(got.Rows, ""), ".") == "" {
		got.Rows = nil // an open board may be spelled either way
	}
	if !slices.Equal(got.Rows, want.Rows) || !maps.Equal(got.Legend, want.Legend) {
		p.Errorf("the page has %v, want %v", got, want)
	}
	for terrain, costs := range want.Costs {
		for class, cost := range costs {
			if shown := cmp.Or(got.Costs[terrain][class], got.Costs[terrain]["default"]); shown != cost {
				p.Errorf("%s costs %v for %s, want %v", terrain, shown, class, cost)
			}
		}
	}
}
