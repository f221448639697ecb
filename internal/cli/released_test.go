package cli

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/muster/format"
)

// A release is a folder of what that release's own build wrote.
type release struct {
	*testing.T
	dir string
}

func TestWhatWasStoredWithAReleaseStillOpens(t *testing.T) {
	dirs, _ := filepath.Glob("testdata/released/*")
	if len(dirs) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			r := release{t, dir}
			problems, linked, answers := r.file("problems.json"), r.linkedProblems(), r.file("answers.json")

			r.same("the files' answers", answers, r.muster(problems, "solve", "--json"))
			r.same("the links' answers", answers, r.muster(linked, "solve", "--json"))
			r.same("the files, saved again", problems, r.savedAgain(problems))
			r.same("the links, saved as files", problems, r.savedAgain(linked))
			r.muster(problems, "check", "-", "plans.json")
		})
	}
}

func (r release) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// same compares all but the wording of reasons, which is no promise.
func (r release) same(what, want, got string) {
	r.Helper()
	reason := regexp.MustCompile(`"reason": ".+"`)
	if diff := cmp.Diff(reason.ReplaceAllString(want, "a reason"), reason.ReplaceAllString(got, "a reason")); diff != "" {
		r.Errorf("%s (-released +now):\n%s", what, diff)
	}
}

func (r release) file(name string) string {
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	r.must(err)
	return string(text)
}

// muster runs a command that must succeed, and returns what it prints.
func (r release) muster(input string, args ...string) string {
	r.Helper()
	cmd := exec.Command("muster", args...)
	cmd.Dir, cmd.Stdin = r.dir, strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		r.Fatalf("muster %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// linkedProblems unpacks the links as the page does. The browser's tests open
// the same links in the page itself.
func (r release) linkedProblems() string {
	var problems strings.Builder
	for _, link := range strings.Fields(r.file("links.txt")) {
		packed, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(link, "#v1."))
		r.must(err)
		problem, err := zlib.NewReader(bytes.NewReader(packed))
		r.must(err)
		_, err = io.Copy(&problems, problem)
		r.must(err)
		problems.WriteByte('\n')
	}
	return problems.String()
}

// savedAgain reads problems and writes them, which shows whether any part was lost.
func (r release) savedAgain(problems string) string {
	var saved strings.Builder
	reader := format.NewReader(strings.NewReader(problems), format.Options{})
	for {
		c, err := reader.Next()
		if err == io.EOF {
			return saved.String()
		}
		r.must(err)
		r.must(format.Write(&saved, format.JSON, *c))
	}
}
