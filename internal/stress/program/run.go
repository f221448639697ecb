package program

import (
	"bytes"
	"context"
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

// A run that is waiting, and so uses little CPU, may last ClockFactor times its CPU limit by the clock.
const ClockFactor = 3

// A Verdict is the result of judging one run.
type Verdict string

// The verdicts. Run does not know the right answer, so only its caller can give WrongAnswer or NoOutput.
const (
	Accepted      Verdict = "accepted"
	WrongAnswer   Verdict = "wrong answer"
	NoOutput      Verdict = "no output"
	Crash         Verdict = "crash" // by an exit status other than 0, or by a signal
	TimeOut       Verdict = "time-out"
	EndlessOutput Verdict = "endless output"
)

type Result struct {
	Verdict Verdict
	Stalled bool   // it timed out by the clock: it was waiting, or a child process did the work
	Exit    string // how it crashed, such as "exit status 3"
	Output  []byte // AnswerFile if it made one, or else its standard output
	InFile  bool   // Output is from AnswerFile
	Stderr  []byte
	CPU     time.Duration
}

// Run runs the program once, with input both on standard input and as InputFile.
// When it returns, the program's children are dead and its folder is gone. An
// error means that the run could not be made, or that ctx ended.
func (p *Program) Run(ctx context.Context, input []byte) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	s, err := newScratch("muster-run-")
	if err != nil {
		return Result{}, err
	}
	defer s.remove()

	cmd := exec.Command(p.path, p.args...)
	closeStreams, err := s.connect(cmd, input)
	defer closeStreams()
	if err != nil {
		return Result{}, diskError(err)
	}
	r := Result{Verdict: Accepted}
	start, stalled := time.Now(), false
	err = supervise(ctx, cmd, func(g group) bool {
		const slowdown = 20 // a run with a twentieth of a CPU is on a busy machine, not waiting
		elapsed := time.Since(start)
		r.CPU = g.cpu()
		stalled = elapsed/ClockFactor > p.limit && elapsed/slowdown > r.CPU
		return r.CPU > p.limit || stalled || s.flooded()
	})
	if err != nil {
		return Result{}, err
	}

	r.CPU = max(r.CPU, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	if r.Output, r.InFile = s.read(answerPath, maxOutput); !r.InFile {
		r.Output, _ = s.read(stdoutPath, maxOutput)
	}
	r.Stderr, _ = s.read(stderrPath, keptStderr)
	switch {
	case s.flooded():
		r.Verdict = EndlessOutput
		return r, nil
	case r.CPU > p.limit || stalled:
		r.Verdict, r.Stalled = TimeOut, r.CPU <= p.limit
	case !cmd.ProcessState.Success():
		r.Verdict, r.Exit = Crash, cmd.ProcessState.String()
	case bytes.HasSuffix(r.Output, []byte("\n")):
		return r, nil
	}
	// The run failed, or its answer may be cut short. A full disk could be the cause.
	if err := s.checkRoom(); err != nil {
		return Result{}, err
	}
	return r, p.checkClassFound(r.Stderr)
}
