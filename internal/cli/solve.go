package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/flags"
	"example.com/muster/internal/plain"
)

var solveCommand = command{
	use:   "solve [FILE...]",
	short: "Print the least cost of meeting, on one line for each case",
	long: `Reads the files, or else standard input, and recognises their format. For each
case it prints the least cost as that format's judge expects it, or -1 if the
pieces cannot meet.`,
	examples: `  # Answer LightOJ's Rider.
  muster solve examples/rider.txt
  # Give the meeting square too, for a king on d4 and four knights.
  echo D4A3A8H1H8 | muster solve --json
  # Plan routes for robots 0.3 m in radius, so that the last arrives soonest.
  muster solve --map examples/warehouse.yaml --radius 0.3 \
    --objective makespan --plan examples/robots.csv`,
	define: defineSolve,
}

type solveFlags struct {
	problemFlags
	json, usaco bool
	output      string
	bad         atomic.Int64 // the cases that --keep-going has passed over
}

func defineSolve(f flagSet) action {
	p := new(solveFlags)
	f.toggle("json", "print each answer as JSON, with the meeting square", &p.json)
	f.toggle("plan", "print that JSON with every piece's route too", &p.Routes)
	f.path("output", "write the answers to `FILE`", &p.output)
	f.under(flags.Contests).toggle("usaco", "read camelot.in and write camelot.out, as USACO requires", &p.usaco)
	p.define(f)
	f.under(flags.Games).toggle("keep-going", "read one JSON problem from each line, and answer a bad one with an error "+
		"but do not stop, so that a game can keep muster running", &p.KeepGoing)
	return p.run
}

func (p *solveFlags) run(s *session, paths []string) error {
	switch ending := extension(p.output); {
	case p.usaco && (len(paths) > 0 || p.output != ""):
		return usagef("--usaco reads camelot.in and writes camelot.out, and takes no other files")
	case p.usaco:
		paths, p.output, p.Format = []string{"camelot.in"}, "camelot.out", cmp.Or(p.Format, format.Camelot)
	case slices.Contains([]string{".svg", ".png", ".geojson", ".asc", ".tif", ".tiff"}, ending):
		return usagef("solve writes its answers as text; muster explain writes %s", ending)
	}
	s.setOutput(p.output)
	if err := p.load(s, paths); err != nil {
		return err
	}
	err := s.write(func(w io.Writer) error { return p.answerAll(s, paths, p.answer, w) })
	if bad := p.bad.Load(); err == nil && bad > 0 {
		return fmt.Errorf("not every case has an answer: %d had an error", bad)
	}
	return err
}

func (p *solveFlags) answer(ctx context.Context, dst []byte, c inputCase, solver []muster.Option) ([]byte, error) {
	var answer format.Answer
	q, err := p.Question, c.unread
	if q.Solver = solver; err == nil {
		answer, err = q.Answer(ctx, c.Problem)
	}
	switch {
	case err != nil && p.KeepGoing && ctx.Err() == nil:
		p.bad.Add(1)
		return appendFailure(dst, c.Number, err), nil
	case err != nil:
		return dst, c.blame(err)
	case !answer.Feasible:
		if who := c.WhoIsCutOff(ctx, solver...); who != "" {
			p.Note("Cut off from the rest: " + who + ". --skip-unreachable leaves them out.")
		}
	}
	// The cost alone does not say why there are no sites, or how close they are to the best.
	switch sites := answer.Placement; {
	case p.Routes || p.Spread || p.json || p.Best > 0:
		return format.AppendResult(dst, c.Document, answer), nil
	case sites == nil:
	case !sites.Feasible:
		p.Note(fmt.Sprintf("case %d: %s", c.Number, c.Reason(sites.Reason)))
	case sites.Bound == 0 && sites.Cost > 0:
		p.Note(fmt.Sprintf("case %d: the search ended before it had proved any bound", c.Number))
	case sites.Bound < sites.Cost:
		p.Note(fmt.Sprintf("case %d: that is within %s of the best: no sites cost less than %s",
			c.Number, plain.PercentOver(sites.Cost, sites.Bound), c.Problem.FormatCost(sites.Bound)))
	}
	return format.AppendAnswer(dst, c.Document, answer.Solution), nil
}

// appendFailure appends the line that stands for a bad case's answer under --keep-going.
func appendFailure(dst []byte, number int, err error) []byte {
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(plain.Text(text)) // a string always has an encoding
		return quoted
	}
	fault := diagnose(err)
	dst = fmt.Appendf(dst, `{"case": %d, "error": %s`, number, quote(fault.Err.Error()))
	if fault.File != "" {
		dst = fmt.Appendf(dst, `, "file": %s`, quote(fault.File))
	}
	if fault.Line > 0 {
		dst = fmt.Appendf(dst, `, "line": %d, "column": %d`, fault.Line, fault.Column)
	}
	if hints := fault.Advice(diag.Command); hints != nil {
		dst = fmt.Appendf(dst, `, "hint": %s`, quote(strings.Join(hints, "; ")))
	}
	return append(dst, "}\n"...)
}
