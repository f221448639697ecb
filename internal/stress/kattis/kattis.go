// Package kattis writes a judge's problem as a Kattis problem package. It uses the version of the format
// called legacy, which every system that reads the format accepts.
package kattis

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

//go:embed files
var files embed.FS

const samplePath = "data/sample/1"

// A Package is the contents of files by their paths, which have forward slashes.
type Package map[string][]byte

// Paths returns them in order.
func (p Package) Paths() []string { return slices.Sorted(maps.Keys(p)) }

// IsFolderName reports whether the format allows a package's folder that name.
func IsFolderName(name string) bool { return regexp.MustCompile(`^[a-z0-9]+$`).MatchString(name) }

// New returns a package with the set as its secret data, less any repeats, and with an
// accepted solution. Its statement and validator have j's limits.
func New(ctx context.Context, j *judge.Judge, set *stress.Set) (Package, error) {
	p := Package{}
	solution := "camelot.cpp"
	if !j.HasKing {
		solution = "rider.cpp"
	}
	for target, source := range map[string]string{
		"problem.yaml":                     "problem.yaml",
		"problem_statement/problem.en.tex": "problem.tex",
		"input_validators/validate.py":     "validate.py",
		"submissions/accepted/" + solution: solution,
	} {
		text, err := files.ReadFile("files/" + source + ".tmpl")
		if err != nil {
			return nil, err
		}
		p[target] = fill(string(text), j)
	}

	seen := map[string]bool{}
	for i, test := range set.All {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !seen[string(test.Input)] {
			seen[string(test.Input)] = true
			p.addTest("data/secret/"+set.Name(i), test)
		}
	}
	p.addTest(samplePath, sample(j, seen))
	p["problem.yaml"] = fmt.Appendf(nil, "uuid: %s\n%s", p.uuid(), p["problem.yaml"])
	return p, nil
}

// uuid is made from the contents, so that a seed gives the same package every time.
func (p Package) uuid() string {
	digest := sha256.New()
	for _, name := range p.Paths() {
		digest.Write(p[name])
	}
	id := digest.Sum(nil)
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8 of RFC 9562
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

// sample returns a small input that shows the rules at work. If the limits leave a choice, it differs from
// every secret test.
func sample(j *judge.Judge, isSecret map[string]bool) judge.Test {
	var best judge.Test
	score := func(t judge.Test) int {
		score := -t.Work()
		if t.Pieces() >= 3 && t.Costs[0] >= 3 {
			score += 1 << 22 // more than any case's work
		}
		if !isSecret[string(t.Input)] {
			score += 1 << 23
		}
		return score
	}
	r, families := rand.New(rand.NewPCG(0, 0)), family.For(j)
	for i := range 60 {
		if test := families[i%len(families)].DrawCase(j, r); i == 0 || score(test) > score(best) {
			best = test
		}
	}
	return best
}

func (p Package) addTest(name string, test judge.Test) {
	p[name+".in"], p[name+".ans"] = test.Input, test.Output
}

// AddFailing adds a wrong program to the submissions, given its first failure in the set. Its folder must
// match the first verdict that Kattis gives, and Kattis tries the sample first. If the format has no place
// for the program, leftOut says why.
func (p Package) AddFailing(ctx context.Context, kill *stress.Kill) (leftOut string, err error) {
	failure, source := kill.Trial, kill.Program.Source
	onSample, err := kill.Grade(ctx, []judge.Test{{Input: p[samplePath+".in"], Output: p[samplePath+".ans"]}}, func(float64) {})
	if err != nil {
		return "", err
	} else if onSample[0].Failed() {
		failure = onSample[0]
	}
	folder := map[program.Verdict]string{
		program.WrongAnswer: "wrong_answer", program.NoOutput: "wrong_answer",
		program.Crash: "run_time_error", program.TimeOut: "time_limit_exceeded",
	}[failure.Verdict]
	switch {
	case source == nil:
		return "it was not built from a source file", nil
	case failure.InFile:
		return "it answers in " + program.AnswerFile + ", and Kattis reads only standard output", nil
	case folder == "":
		return "the format has no folder for " + string(failure.Verdict), nil
	}
	extension := path.Ext(source.Name)
	stem := regexp.MustCompile(`^[^a-zA-Z0-9]+|[^a-zA-Z0-9_.-]+`).ReplaceAllString(strings.TrimSuffix(source.Name, extension), "")
	stem = cmp.Or(stem, "program")
	// A second file of the same name goes in a folder of its own, since a Java file cannot be renamed.
	target := path.Join("submissions", folder, stem+extension)
	for n := 2; p[target] != nil; n++ {
		target = path.Join("submissions", folder, fmt.Sprintf("%s-%d", stem, n), stem+extension)
	}
	p[target] = append([]byte{}, source.Text...)
	return "", nil
}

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
