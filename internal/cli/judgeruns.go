package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/program"
)

// searchTime is the default of --for, and the least time that shrinking gets.
const searchTime = 10 * time.Second

// runFlags say how someone's program is run.
type runFlags struct {
	timeout  time.Duration
	threads  int
	prepared []*program.Program
}

func (f *runFlags) add(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.timeout, "timeout", 2*time.Second, "allow each run `DURATION` of CPU time")
	cmd.Flags().IntVar(&f.threads, "threads", 0, "run at most `N` copies at once (default: one for each CPU)")
	completeWith(cmd, "timeout")
	completeWith(cmd, "threads")
}

// runners prepares the commands, building those that are source files. The caller
// calls closePrograms, after an error too.
func (f *runFlags) runners(cmd *cobra.Command, commands ...[]string) (runners []stress.Runner, err error) {
	const mostThreads = 1024
	switch {
	case f.timeout <= 0:
		return nil, usagef("--timeout must be more than 0")
	case f.threads < 0 || f.threads > mostThreads:
		return nil, usagef("--threads must be from 1 to %d, or 0 for the default", mostThreads)
	}
	for _, command := range commands {
		progress := startProgress(cmd.ErrOrStderr(), "building "+plain.Text(command[0]))
		p, err := program.Prepare(cmd.Context(), command, f.timeout)
		progress.stop()
		if refusal, ok := errors.AsType[*program.CompileError](err); ok {
			for line := range strings.Lines(string(refusal.Output)) {
				cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
				for i := range cells {
					cells[i] = plain.Text(cells[i])
				}
				fmt.Fprintln(cmd.ErrOrStderr(), strings.Join(cells, "\t"))
			}
		}
		if err != nil {
			return nil, err
		}
		f.prepared = append(f.prepared, p)
		runners = append(runners, stress.Runner{Program: p, Threads: cmp.Or(f.threads, runtime.GOMAXPROCS(0))})
	}
	return runners, nil
}

func (f *runFlags) closePrograms() {
	for _, p := range f.prepared {
		p.Close()
	}
}

// oneWordEach makes a command of each program.
func oneWordEach(programs []string) (commands [][]string) {
	for _, name := range programs {
		commands = append(commands, []string{name})
	}
	return commands
}
