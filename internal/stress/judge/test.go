package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/plain"
)

// Impossible is the cost of a case whose pieces cannot gather.
const Impossible = -1

// A Test is a legal input with its right answer.
type Test struct {
	Cases         []muster.Problem // the king, if any, is the first piece
	Costs         []int64          // one a case
	Input, Output []byte           // exactly as the judge lays them out
	Source        string           // "extreme", "trap", "worst-case", or the name of its family or its file
}

// Test writes out and solves the cases, or says why the judge does not allow them. It checks the written
// text, so that the limits are enforced in only one place.
func (j *Judge) Test(cases ...muster.Problem) (Test, error) {
	written := make([]format.Document, len(cases))
	for i, p := range cases {
		written[i].Problem = p
	}
	var input bytes.Buffer
	if err := format.Write(&input, j.Format, written...); err != nil {
		return Test{}, err
	}
	if err := j.validate("input", input.Bytes()); err != nil {
		return Test{}, err
	}
	test := Test{Cases: cases, Input: input.Bytes()}
	for _, p := range cases {
		if !j.Pieces.Contains(len(p.Pieces)) { // only a subtask's limits can fail here
			return Test{}, fmt.Errorf("a case must have %v pieces", j.Pieces)
		}
		// A judge's case is solved too quickly to need cancelling or more threads.
		solution, err := muster.Solve(context.Background(), p, muster.WithThreads(1))
		switch {
		case err != nil:
			return Test{}, err
		case solution.Feasible:
			test.Costs = append(test.Costs, solution.Cost)
		case j.MustGather:
			return Test{}, errors.New("the judge promises that the pieces can gather, but they cannot")
		default:
			test.Costs = append(test.Costs, Impossible)
		}
	}
	test.Output = j.Output(test.Costs...)
	return test, nil
}

// MustTest is [Judge.Test] for cases that are known to be legal.
func (j *Judge) MustTest(cases ...muster.Problem) Test {
	test, err := j.Test(cases...)
	if err != nil {
		panic(err)
	}
	return test
}

// Output returns the output that gives those costs as the answers.
func (j *Judge) Output(costs ...int64) (output []byte) {
	for i, cost := range costs {
		c := format.Document{Number: i + 1, Format: j.Format}
		output = format.AppendAnswer(output, &c, muster.Solution{Feasible: cost != Impossible, Cost: cost})
	}
	return output
}

// Read makes a test from text in format f, however it is laid out. The cases must still be within the
// judge's limits.
func (j *Judge) Read(text []byte, f format.Format) (Test, error) {
	var cases []muster.Problem
	reader := format.NewReader(bytes.NewReader(text), format.Options{Format: f})
	for len(cases) <= j.MaxCases { // one too many is enough for Test to refuse
		c, err := reader.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			return Test{}, err
		}
		cases = append(cases, c.Clone().Problem)
	}
	return j.Test(cases...)
}

// ReadStrict is like Read, but demands the judge's exact layout. Its error is a [*format.Error] for the
// first fault.
func (j *Judge) ReadStrict(name string, text []byte) (Test, error) {
	if err := j.validate(name, text); err != nil {
		return Test{}, err
	}
	test, err := j.Read(text, j.Format)
	if err != nil {
		return Test{}, faultAt(name, text, 0, "%w", err)
	}
	return test, nil
}

func (t Test) Pieces() (n int) {
	for _, p := range t.Cases {
		n += len(p.Pieces)
	}
	return n
}

// Work estimates the work of a simple program on the test: a search of the board from every square and
// every piece.
func (t Test) Work() (work int) {
	for _, p := range t.Cases {
		squares := p.Board.Width() * p.Board.Height()
		work += squares * (squares + len(p.Pieces))
	}
	return work
}

func ByWork(a, b Test) int { return a.Work() - b.Work() }

// AppendNew appends those of more whose input is not yet among tests.
func AppendNew(tests []Test, more ...Test) []Test {
	for _, test := range more {
		if !slices.ContainsFunc(tests, func(t Test) bool { return bytes.Equal(t.Input, test.Input) }) {
			tests = append(tests, test)
		}
	}
	return tests
}

// Size describes the test in a few words, such as "2 knights on 4 rows and 5 columns".
func (t Test) Size() string {
	p := t.Cases[0]
	pieces := plain.Plural(t.Pieces(), "rider")
	if p.Pieces[0].Passenger {
		pieces = plain.Plural(t.Pieces()-1, "knight")
	}
	if len(t.Cases) > 1 {
		return fmt.Sprintf("%s in %d cases", pieces, len(t.Cases))
	}
	return fmt.Sprintf("%s on %s and %s", pieces, plain.Plural(p.Board.Height(), "row"), plain.Plural(p.Board.Width(), "column"))
}

// Problem puts pieces on an open board of a size that some judge allows.
func Problem(width, height int, pieces []muster.Piece) muster.Problem {
	board, _ := muster.NewBoard(width, height) // a bad size gives a nil board, which Judge.Test refuses
	return muster.Problem{Board: board, Pieces: pieces}
}

// Transpose exchanges rows and columns.
func Transpose(p muster.Problem) muster.Problem {
	pieces := slices.Clone(p.Pieces)
	for i, piece := range pieces {
		pieces[i].At = muster.Square{X: piece.At.Y, Y: piece.At.X}
	}
	return Problem(p.Board.Height(), p.Board.Width(), pieces)
}

// Mirror exchanges left and right.
func Mirror(p muster.Problem) muster.Problem {
	p.Pieces = slices.Clone(p.Pieces)
	for i := range p.Pieces {
		p.Pieces[i].At.X = p.Board.Width() - 1 - p.Pieces[i].At.X
	}
	return p
}
