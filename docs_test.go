package muster_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

// The examples are run, so a guide that quotes them is run too.
func TestTheGuideQuotesTheExample(t *testing.T) {
	margin := regexp.MustCompile(`(?m)^\t*(// )?`)
	examples := margin.ReplaceAllString(read(t, "example_test.go"), "")
	blocks := regexp.MustCompile("(?s)```(?:go|text)\n(.*?)```").FindAllStringSubmatch(read(t, "docs/library.md"), -1)
	for _, block := range blocks {
		if !strings.Contains(examples, margin.ReplaceAllString(block[1], "")) {
			t.Errorf("this is in no example:\n%s", block[1])
		}
	}
	if len(blocks) == 0 {
		t.Error("the guide has no code")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob("*.md")
	docs, _ := filepath.Glob("docs/*.md")
	link, punctuation := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w\n #-]`)
	for _, page := range append(top, docs...) {
		for _, parts := range link.FindAllStringSubmatch(read(t, page), -1) {
			target, heading := page, parts[2]
			if parts[1] != "" {
				target = filepath.Join(filepath.Dir(page), parts[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading != "" {
				anchors := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(read(t, target)), ""), " ", "-")
				if !strings.Contains(anchors, "#-"+heading+"\n") {
					t.Errorf("%s: %s has no heading %s", page, target, heading)
				}
			}
		}
	}
}
