package cli

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/muster"
	"example.com/muster/format"
)

// A release is a folder of what that release's own build wrote. CONTRIBUTING.md lists its files.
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
			problems := r.file("problems.json")
			if !r.has("contents.txt") {
				r.must(os.WriteFile(filepath.Join(dir, "contents.txt"), []byte(r.contents(problems)), 0o666))
				t.Fatal("contents.txt was missing, and is now written; commit it only if this is that release")
			}
			forms := map[string]string{"the files": problems, "the links": r.linkedProblems(), "the files saved again": r.savedAgain(problems)}
			if r.has("written.json") {
				forms["the library's files"] = r.file("written.json")
			}
			for name, text := range forms {
				r.same("the contents of "+name, r.file("contents.txt"), r.contents(text))
				r.same("the answers to "+name, r.file("answers.json"), r.muster(text, "solve", "--json"))
			}
			r.muster(problems, "check", "-", "plans.json")

			if r.has("commands.txt") {
				outputs := ""
				for command := range strings.Lines(r.file("commands.txt")) {
					outputs += r.muster("", strings.Fields(command)...)
				}
				r.same("the commands' outputs", r.file("outputs.json"), outputs)
			}
		})
	}
}

// The library of abadb73 wrote a raster with a terrain for each different cost. This file has more than 65,536.
// It takes 1.8 MB, so the test makes it again, and the checksum shows that it is the file that the release wrote.
func TestAStoredProblemWithACostForEverySquareStillOpens(t *testing.T) {
	const width, height, letters = 257, 256, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	var names, rows, costs []string
	for i := range width * height {
		name := fmt.Sprintf(`"t%d"`, i)
		if i < len(letters) {
			name = fmt.Sprintf(`"%c"`, letters[i])
		}
		names, costs = append(names, name), append(costs, fmt.Sprintf("%s: %d", name, 100_000+i))
	}
	for row := range slices.Chunk(names, width) {
		rows = append(rows, "["+strings.Join(row, ",")+"]")
	}
	file := fmt.Sprintf(`{"rows": [%s], "costs": {%s}, "diagonal": "sqrt2", "charge": "mean", "decimals": 0, `+
		`"pieces": [{"at": [0, 0], "kind": "king"}, {"at": [256, 255], "kind": "king"}]}`+"\n", strings.Join(rows, ", "), strings.Join(costs, ", "))

	r := release{T: t}
	r.same("the checksum", "c948bf478928ffa8297d50cb72159c85cc48d3add381933fdfda0f9aac9f5e23", fmt.Sprintf("%x", sha256.Sum256([]byte(file))))
	r.same("the answer", "48025550\n", r.muster(file, "solve"))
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

func (r release) has(name string) bool {
	_, err := os.Stat(filepath.Join(r.dir, name))
	return !errors.Is(err, fs.ErrNotExist)
}

func (r release) file(name string) string {
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	r.must(err)
	return string(text)
}

// muster runs a command that must succeed, and returns its results without its notes.
func (r release) muster(input string, args ...string) string {
	r.Helper()
	var notes strings.Builder
	cmd := exec.Command("muster", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.dir, strings.NewReader(input), &notes
	output, err := cmd.Output()
	if err != nil {
		r.Fatalf("muster %v: %v\n%s%s", args, err, output, &notes)
	}
	return string(output)
}

// linkedProblems unpacks the links' problems as the page does. The browser's
// tests open the same links in the page itself, with their legends.
func (r release) linkedProblems() string {
	var problems strings.Builder
	for _, link := range strings.Fields(r.file("links.txt")) {
		packed, err := base64.RawURLEncoding.DecodeString(strings.Split(link, ".")[1])
		r.must(err)
		problem, err := zlib.NewReader(bytes.NewReader(packed))
		r.must(err)
		_, err = io.Copy(&problems, problem)
		r.must(err)
		problems.WriteByte('\n')
	}
	return problems.String()
}

// rewritten reads problems, and returns what write makes of each.
func (r release) rewritten(problems string, write func(io.Writer, *format.Document)) string {
	var text strings.Builder
	reader := format.NewReader(strings.NewReader(problems), format.Options{})
	for {
		c, err := reader.Next()
		if err == io.EOF {
			return text.String()
		}
		r.must(err)
		write(&text, c)
	}
}

func (r release) savedAgain(problems string) string {
	return r.rewritten(problems, func(w io.Writer, c *format.Document) { r.must(format.Write(w, format.JSON, *c)) })
}

// contents lists every part of the problems as they were read. It uses no writer
// of ours, so that a writer may change and a part that a reader loses still shows.
func (r release) contents(problems string) string {
	return r.rewritten(problems, func(w io.Writer, c *format.Document) {
		p, spec := c.Problem, c.Problem.Board.Spec()
		fmt.Fprintf(w, "case %d: %dx%d %v, objective %v, turns %t, corner cutting %t, meet at %v\n",
			c.Number, spec.Width, spec.Height, spec.Layout, p.Objective, p.Turns, !p.NoCornerCutting, p.MeetAt)
		if p.Board.HasTerrain() {
			fmt.Fprintf(w, "diagonal %v, charge %v, scale %v, decimals %d\n", max(spec.Diagonal, 1), spec.Charge, spec.Scale, p.Decimals())
		}
		for i, piece := range p.Pieces {
			name := ""
			if i < len(c.Names) {
				name = c.Names[i]
			}
			fmt.Fprintf(w, "%v %q on %v, speed %d, class %s, weight %d, passenger %t\n",
				piece.Kind, name, piece.At, max(piece.Speed, 1), spec.Classes[piece.Class], max(piece.Weight, 1), piece.Passenger)
		}
		if !p.Board.HasTerrain() && !p.Board.HasWalls() {
			return
		}
		for _, class := range slices.Sorted(slices.Values(spec.Classes)) {
			fmt.Fprintf(w, "costs for %s:\n", class)
			for y := range spec.Height {
				var row []string
				for x := range spec.Width {
					row = append(row, fmt.Sprint(p.Board.Cost(muster.Square{X: x, Y: y}, muster.Class(slices.Index(spec.Classes, class)))))
				}
				fmt.Fprintln(w, strings.ReplaceAll(strings.Join(row, " "), "+Inf", "#"))
			}
		}
	})
}
