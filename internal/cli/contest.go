package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/muster/internal/flags"
	"example.com/muster/internal/outfile"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

// searchTime is the default of --for, and the least time that shrinking gets.
const searchTime = 10 * time.Second

// contestFlags are shared by the commands that test a contest program or set a problem. Each command
// defines those that it takes.
type contestFlags struct {
	judge *judge.Judge

	seed     *uint64 // nil unless given
	families []string

	timeout time.Duration
	threads int

	dir      string
	count    int           // 0 unless given
	duration time.Duration // likewise
}

func (c *contestFlags) defineJudge(f flagSet) {
	f.add("format", "use the problem `NAME`: "+judge.Choices+" (required)", once(&c.judge, judge.Find), judge.Names()...)
	f.PreRunE = func(*cobra.Command, []string) error {
		if c.judge == nil {
			return fmt.Errorf("%s needs --format: %s", f.Name(), judge.Choices)
		}
		return nil
	}
}

func (c *contestFlags) defineSeries(f flagSet) {
	c.defineJudge(f)
	f.add("seed", "use the random seed `S`, to get the same inputs again (default: a new one)", once(&c.seed, parseSeed))
	var names []string
	f.Long += "\n\nThe families of random inputs:"
	for _, each := range family.All {
		f.Long += fmt.Sprintf("\n  %-12s%s", each.Name, each.About)
		names = append(names, each.Name)
	}
	f.add("family", "make only inputs of the family `NAME` (see above); repeat it to use several", func(list string) error {
		c.families = append(c.families, strings.Split(list, ",")...)
		return nil
	}, names...)
}

func parseSeed(text string) (*uint64, error) {
	if seed, err := strconv.ParseUint(text, 0, 64); err == nil {
		return &seed, nil
	}
	return nil, errors.New("it takes a whole number, 0 or more")
}

// series returns the inputs that were asked for. If no seed was given, it picks one and says which.
func (c *contestFlags) series(s *session) (*stress.Series, error) {
	var families []*family.Family
	for _, name := range c.families {
		found, err := family.Find(c.judge, name)
		if err != nil {
			return nil, usageError{err}
		}
		families = append(families, found)
	}
	if c.seed == nil {
		c.seed = new(rand.Uint64N(1_000_000_000))
		s.notef("Using --seed %d", *c.seed)
	}
	return stress.NewSeries(c.judge, *c.seed, families...), nil
}

func (c *contestFlags) defineRuns(f flagSet) {
	c.timeout = 2 * time.Second
	f.add("timeout", "allow each run `DURATION` of CPU time (default 2s)", once(&c.timeout, duration))
	f.add("threads", "run at most `N` copies at once (default: one for each CPU)", once(&c.threads, flags.Whole(0, 1024)))
}

// runner prepares a command, and builds it if it is a source file.
func (c *contestFlags) runner(s *session, command ...string) (stress.Runner, error) {
	s.progress.setStatus("building %s", command[0])
	p, err := program.Prepare(s.ctx, command, c.timeout)
	if refusal, ok := errors.AsType[*program.CompileError](err); ok {
		for line := range strings.Lines(string(refusal.Output)) {
			s.notef("%s", visible(line))
		}
	} else if err == nil {
		s.cleanups = append(s.cleanups, p.Close)
	}
	return stress.Runner{Program: p, Threads: orAllCPUs(c.threads)}, err
}

// search returns a search that takes the time of --for. Its progress starts with label.
func (c *contestFlags) search(s *session, runner stress.Runner, series *stress.Series, label string) *stress.Search {
	return &stress.Search{
		Runner: runner, Series: series, For: cmp.Or(c.duration, searchTime), ShrinkFor: max(c.duration, searchTime),
		Status: func(status string) { s.progress.setStatus("%s%s", label, status) },
	}
}

// saveTest writes name.in and name.out into the folder of --out.
func (c *contestFlags) saveTest(ctx context.Context, name string, test judge.Test) error {
	path := filepath.Join(c.dir, name)
	if err := cmp.Or(ctx.Err(), makeFolderFor(path)); err != nil {
		return err
	}
	// The writes are nested and ignore an interrupt, so that a new input is never left beside an old answer.
	ctx = context.WithoutCancel(ctx)
	return outfile.Write(ctx, path+".in", func(w io.Writer) error {
		if _, err := w.Write(test.Input); err != nil {
			return err
		}
		return outfile.WriteBytes(ctx, path+".out", test.Output)
	})
}

func makeFolderFor(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", filepath.Dir(path), cause(err))
	}
	return nil
}
