package program

import (
	"context"
	"os"
	"os/exec"
	"time"
)

// How much a run may write before it counts as endless. A right answer takes
// about a kilobyte at most; debugging chatter gets more room.
const (
	maxOutput = 1 << 20
	maxStderr = 64 << 20
)

// keptStderr is how much of the start of standard error a Result holds.
const keptStderr = 4 << 10

// An Ending is the way in which a run came to its end.
type Ending int

const (
	Finished Ending = iota // with exit status 0
	Crashed                // with another status, or by a signal
	TimedOut
	Flooded // stopped for writing too much
)

// A Result is what one run did.
type Result struct {
	Ending Ending
	Exit   string // how it Crashed, such as "exit status 3"
	Output []byte // AnswerFile if it made one, or else its standard output
	InFile bool   // Output is from AnswerFile
	Stderr []byte
}

// Run runs the program once, with input both on standard input and as InputFile.
// When it returns, the program's children are dead and its folder is gone. An
// error means that the run could not be made, or that ctx ended.
func (p *Program) Run(ctx context.Context, input []byte) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	root, err := os.MkdirTemp("", "muster-run-")
	if err != nil {
		return Result{}, err
	}
	s := scratch(root)
	defer s.remove()

	cmd := exec.Command(p.path, p.args...)
	closeStreams, err := s.connect(cmd, input)
	defer closeStreams()
	if err != nil {
		return Result{}, err
	}
	group, err := startGroup(cmd)
	if err != nil {
		return Result{}, cannotRun(p.path, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState tells all
		close(exited)
	}()
	timedOut := p.watch(ctx, s, exited)
	group.kill()
	<-exited
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}

	var r Result
	switch {
	case s.flooded():
		r.Ending = Flooded
	case timedOut:
		r.Ending = TimedOut
	case !cmd.ProcessState.Success():
		r.Ending, r.Exit = Crashed, cmd.ProcessState.String()
	}
	if r.Output, r.InFile = s.read(answerPath, maxOutput); !r.InFile {
		r.Output, _ = s.read(stdoutPath, maxOutput)
	}
	r.Stderr, _ = s.read(stderrPath, keptStderr)
	return r, nil
}

// watch returns when the program has exited or must be stopped.
func (p *Program) watch(ctx context.Context, s scratch, exited <-chan struct{}) (timedOut bool) {
	deadline, poll := time.After(p.timeout), time.Tick(10*time.Millisecond)
	for {
		select {
		case <-exited:
			return false
		case <-ctx.Done():
			return false
		case <-deadline:
			return true
		case <-poll:
			if s.flooded() {
				return false
			}
		}
	}
}
