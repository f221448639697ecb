package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"example.com/muster"
)

// assortedCases returns n problems in JSON, a line each: small ones, with a few large among them.
func assortedCases(n int) []string {
	random := rand.New(rand.NewPCG(3, 4))
	lines := make([]string, n)
	for i := range lines {
		side := 3 + random.IntN(40)
		if i%400 == 399 {
			side = 600
		}
		square := func() string { return fmt.Sprintf("[%d, %d]", random.IntN(side), random.IntN(side)) }
		lines[i] = fmt.Sprintf(`{"width": %d, "height": %[1]d, "meetAt": [%s, %s], "pieces": [{"at": %s}, {"at": %s, "speed": 2}]}`+"\n",
			side, square(), square(), square(), square())
	}
	return lines
}

// answerWith runs a batch with a stand-in for the solver.
func answerWith(t *testing.T, input io.Reader, threads int, answer answerer) (string, error) {
	var out strings.Builder
	flags := problemFlags{threads: threads}
	err := flags.answerAll(newSession(t.Context(), input, &out, io.Discard), nil, answer, &out)
	return out.String(), err
}

func TestThreadsChangeNothing(t *testing.T) {
	input := strings.Join(assortedCases(1300), "") + "{oops"
	_, want, wantError := runText(t, input, "--plan", "--threads", "1")
	if strings.Count(want, "\n") != 1300 || !strings.HasPrefix(wantError, "stdin:1301:") {
		t.Fatalf("one thread printed %d lines, and %s", strings.Count(want, "\n"), wantError)
	}
	for threads, stdin := range map[string]io.Reader{
		"2":    strings.NewReader(input),
		"1000": iotest.HalfReader(strings.NewReader(input)), // taken for a pipe
	} {
		var out, errs strings.Builder
		status := Run(t.Context(), []string{"--plan", "--threads", threads}, stdin, &out, &errs)
		if status != exitError || out.String() != want || errs.String() != wantError {
			t.Errorf("%s threads: status %d, %d bytes for %d, and %s", threads, status, out.Len(), len(want), &errs)
		}
	}
}

func TestFirstFailureEndsTheBatch(t *testing.T) {
	lines, failure := assortedCases(2000), errors.New("too hard")
	for _, threads := range []int{1, 4} {
		for _, first := range []int{1, 400, 401, 1234} {
			open, _ := io.Pipe() // the failure must not wait for the input to end
			defer open.Close()
			got, err := answerWith(t, io.MultiReader(strings.NewReader(strings.Join(lines, "")), open), threads,
				func(_ context.Context, dst []byte, c inputCase, _ []muster.Option) ([]byte, error) {
					if c.Number >= first && (c.Number-first)%300 == 0 {
						return dst, c.blame(failure)
					}
					return append(dst, '.'), nil
				})
			if want := fmt.Sprintf("stdin: case %d: too hard", first); len(got) != first-1 || !errors.Is(err, failure) || err.Error() != want {
				t.Errorf("%d threads: %d answers and %v, want %s", threads, len(got), err, want)
			}
		}
	}
}

func TestSharesAreSolvedSideBySide(t *testing.T) {
	later := make(chan struct{})
	begun := sync.OnceFunc(func() { close(later) })
	got, err := answerWith(t, strings.NewReader(riderBoards(1000)), 2,
		func(_ context.Context, dst []byte, c inputCase, _ []muster.Option) ([]byte, error) {
			if c.Number > 1 {
				begun()
			}
			select {
			case <-later:
				return append(dst, '.'), nil
			case <-time.After(time.Minute):
				return nil, errors.New("no later case was begun meanwhile")
			}
		})
	if err != nil || len(got) != 1000 {
		t.Errorf("%d answers, %v", len(got), err)
	}
}

// An answer that is held back makes this test hang.
func TestAnswersComeBeforeMoreInput(t *testing.T) {
	for _, threads := range []string{"1", "4"} {
		stdin, ask := io.Pipe()
		answers, stdout := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		status := make(chan int)
		go func() { status <- Run(ctx, []string{"--threads", threads}, stdin, stdout, io.Discard) }()
		lines, asked := bufio.NewScanner(answers), 0
		for _, boards := range []int{1, 1, 700, 2} {
			go io.WriteString(ask, riderBoards(boards))
			for range boards {
				if asked++; !lines.Scan() || !strings.HasPrefix(lines.Text(), fmt.Sprintf("Case %d: ", asked)) {
					t.Fatalf("%s threads: got %q for case %d", threads, lines.Text(), asked)
				}
			}
		}
		interrupt()
		if got := <-status; got != exitInterrupted {
			t.Errorf("interrupted while reading: status %d", got)
		}
		ask.Close()
	}
}
