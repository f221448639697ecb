package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
)

// runText runs a command line in this process.
func runText(t testing.TB, input string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = Run(t.Context(), args, strings.NewReader(input), &out, &errs)
	return status, out.String(), errs.String()
}

func TestSmallCases(t *testing.T) {
	for _, c := range sharedtest.Cases(t) {
		status, stdout, stderr := runText(t, c.Input, append([]string{"solve"}, c.Args...)...)
		if c.Error && (status != exitError || stderr == "") || !c.Error && (status != exitDone || stdout != c.Output) {
			t.Errorf("%s: status %d, printed %q and %q, want %q (%s)", c.Name, status, stdout, stderr, c.Output, c.Why)
		}
	}
}

func TestJudgesData(t *testing.T) {
	inputs, err := filepath.Glob(filepath.Join(sharedtest.Path(t, "data"), "*", "*.in"))
	if err != nil || len(inputs) == 0 {
		t.Fatalf("no inputs: %v", err)
	}
	for _, input := range inputs {
		want, err := os.ReadFile(strings.TrimSuffix(input, ".in") + ".out")
		if err != nil {
			t.Fatal(err)
		}
		if _, got, stderr := runText(t, "", input); strings.TrimSpace(got) != string(bytes.TrimSpace(want)) {
			t.Errorf("%s: printed %q and %q, want %q", input, got, stderr, want)
		}
		_, plans, _ := runText(t, "", "--plan", input)
		if status, verdicts, stderr := runText(t, plans, "check", input, "-"); status != exitDone {
			t.Errorf("%s: its own plans fail the check:\n%s%s", input, verdicts, stderr)
		}
	}
}

// riderBoards returns n boards of 10×10 and of every density, without a case count.
func riderBoards(n int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for range n {
		text = append(text, "\n10 10\n"...)
		density := random.Float64()
		for square := range 100 {
			if text = append(text, '.'); random.Float64() < density {
				text[len(text)-1] = byte('1' + random.IntN(9))
			}
			if square%10 == 9 {
				text = append(text, '\n')
			}
		}
	}
	return string(text)
}

func TestBatchAllocatesNothingABoard(t *testing.T) {
	if sharedtest.Racing() {
		t.Skip("the race detector empties pools")
	}
	allocations := func(boards int, threads string) float64 {
		input := riderBoards(boards)
		return testing.AllocsPerRun(3, func() {
			Run(context.Background(), []string{"--threads", threads}, strings.NewReader(input), io.Discard, io.Discard)
		})
	}
	for _, threads := range []string{"1", "2"} {
		if few, many := allocations(1000, threads), allocations(5000, threads); many-few > 100 {
			t.Errorf("%s threads: %v allocations for 1000 boards, %v for 5000", threads, few, many)
		}
	}
}

func BenchmarkRiderBatch(b *testing.B) {
	const boards = 20_000
	input := riderBoards(boards)
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprint("threads=", threads), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if Run(b.Context(), []string{fmt.Sprint("--threads=", threads)}, strings.NewReader(input), io.Discard, os.Stderr) != exitDone {
					b.FailNow()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*boards), "ns/board")
		})
	}
}
