package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	// A run that writes more than this counts as endless. A right answer takes about a kilobyte at most, and
	// debugging chatter gets more room.
	maxOutput, maxStderr = 1 << 20, 64 << 20

	// A run that is waiting, and so uses little CPU, may last ClockFactor times its CPU limit by the clock.
	ClockFactor = 3
)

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
	Stderr  []byte // just its start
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
	cmd.Dir = s.path("work")
	inputPath, answerPath := filepath.Join(cmd.Dir, InputFile), filepath.Join(cmd.Dir, AnswerFile)
	err = cmp.Or(os.Mkdir(cmd.Dir, 0o700), os.WriteFile(inputPath, input, 0o600))

	// The streams are files, not pipes, so that no child can hold up the run by keeping one open.
	stdin, noStdin := os.Open(inputPath)
	stdout, noStdout := os.Create(s.path("stdout"))
	stderr, noStderr := os.Create(s.path("stderr"))
	for _, stream := range []*os.File{stdin, stdout, stderr} {
		defer stream.Close() // harmless if it is nil
	}
	if err := cmp.Or(err, noStdin, noStdout, noStderr); err != nil {
		return Result{}, diskError(err)
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	flooded := func() bool {
		return exceeds(stdout.Name(), maxOutput) || exceeds(answerPath, maxOutput) || exceeds(stderr.Name(), maxStderr)
	}

	r := Result{Verdict: Accepted}
	start, stalled := time.Now(), false
	err = supervise(ctx, cmd, func(g group) bool {
		const slowdown = 20 // a run with a twentieth of a CPU is on a busy machine, not waiting
		elapsed := time.Since(start)
		r.CPU = g.cpu()
		stalled = elapsed/ClockFactor > p.limit && elapsed/slowdown > r.CPU
		return r.CPU > p.limit || stalled || flooded()
	})
	if err != nil {
		return Result{}, err
	}

	r.CPU = max(r.CPU, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	r.Output, err = ReadStart(answerPath, maxOutput)
	if r.InFile = err == nil; !r.InFile {
		r.Output, _ = ReadStart(stdout.Name(), maxOutput)
	}
	r.Stderr, _ = ReadStart(stderr.Name(), 4<<10)
	switch {
	case flooded():
		r.Verdict = EndlessOutput
		return r, nil
	case r.CPU > p.limit || stalled:
		r.Verdict, r.Stalled = TimeOut, r.CPU <= p.limit
	case !cmd.ProcessState.Success():
		r.Verdict, r.Exit = Crash, cmd.ProcessState.String()
	case bytes.HasSuffix(r.Output, []byte("\n")):
		return r, nil
	}
	isJava := strings.TrimSuffix(filepath.Base(p.path), ".exe") == "java"
	if isJava && bytes.Contains(r.Stderr, []byte("Could not find or load main class")) {
		return r, errors.New(`java cannot find the main class, as each run has a fresh folder: ` +
			`name yours with -cp, as in "-- java -cp . Main", or give the source file`)
	}
	return r, s.checkRoom() // the run failed, or its answer may be cut short, and a full disk could be the cause
}

func exceeds(path string, limit int64) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > limit
}

// ReadStart returns up to limit bytes of a plain file.
func ReadStart(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// supervise runs cmd until it exits, ctx ends, or mustStop, which it polls, returns true. When it returns,
// cmd's children are dead too. An error means that cmd could not be started or that ctx ended. Otherwise
// the outcome is in cmd.ProcessState.
func supervise(ctx context.Context, cmd *exec.Cmd, mustStop func(group) bool) error {
	g, err := startGroup(cmd)
	if err != nil {
		return cannotRun(cmd.Path, err)
	}
	exited, exit := context.WithCancel(context.Background())
	go func() {
		defer exit()
		_ = cmd.Wait()
	}()
	for poll, going := time.Tick(10*time.Millisecond), true; going; {
		select {
		case <-exited.Done():
			going = false
		case <-poll:
			going = ctx.Err() == nil && !mustStop(g)
		}
	}
	g.kill()
	<-exited.Done()
	return ctx.Err()
}

// A scratch is the temporary folder of one run or one build.
type scratch string

func newScratch(prefix string) (scratch, error) {
	dir, err := os.MkdirTemp("", prefix)
	if err != nil {
		return "", diskError(err)
	}
	dir, err = filepath.Abs(dir)
	return scratch(dir), err
}

func diskError(err error) error {
	return fmt.Errorf("cannot write in the temporary folder %s: %w (make room, or set TMPDIR to another)", os.TempDir(), cmp.Or(errors.Unwrap(err), err))
}

// checkRoom returns an error if the disk is full. It writes more than other runs could have freed by
// ending in the meantime.
func (s scratch) checkRoom() error {
	if err := os.WriteFile(s.path("room"), make([]byte, 256<<10), 0o600); err != nil {
		return diskError(err)
	}
	return nil
}

func (s scratch) path(name string) string { return filepath.Join(string(s), name) }

// remove tries for a while, as children that were just killed may still hold or add files.
func (s scratch) remove() {
	for try := 0; os.RemoveAll(string(s)) != nil && try < 20; try++ {
		time.Sleep(10 * time.Millisecond)
	}
}
