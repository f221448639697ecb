package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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
		answers := lines("answers.json")
		for i, link := range lines("links.txt") {
			t.Run(fmt.Sprint(filepath.Base(dir), "/", i+1), func(t *testing.T) {
				p := openTab(t, link)
				var want struct {
					Feasible bool
					Cost     json.Number
					Square   string
				}
				p.check(json.Unmarshal([]byte(answers[i]), &want))
				await(p, "location.hash", link)
				if !want.Feasible {
					p.awaitPart("#result", "cannot")
				} else if want.Square != "" {
					p.awaitPart("#verdict", want.Square)
					p.awaitText("#cost", want.Cost.String())
				}
			})
		}
	}
}
