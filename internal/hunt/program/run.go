package program

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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
	closeStreams, err := s.furnish(cmd, input)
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

// A scratch is the temporary folder of one run. The streams are files in it, not
// pipes, so that no child can hold up the run by keeping one open.
type scratch string

const (
	workPath   = "work" // the program's current folder
	inputPath  = workPath + "/" + InputFile
	answerPath = workPath + "/" + AnswerFile
	stdoutPath = "stdout"
	stderrPath = "stderr"
)

func (s scratch) path(name string) string { return filepath.Join(string(s), name) }

// furnish gives cmd its folder and streams. The caller closes them, after an error too.
func (s scratch) furnish(cmd *exec.Cmd, input []byte) (closeStreams func(), err error) {
	var streams []*os.File
	open := func(name string, flag int) (f *os.File) {
		if err == nil {
			f, err = os.OpenFile(s.path(name), flag, 0o600)
			streams = append(streams, f)
		}
		return f
	}
	cmd.Dir = s.path(workPath)
	if err = os.Mkdir(cmd.Dir, 0o700); err == nil {
		err = os.WriteFile(s.path(inputPath), input, 0o600)
	}
	cmd.Stdin = open(inputPath, os.O_RDONLY)
	cmd.Stdout = open(stdoutPath, os.O_WRONLY|os.O_CREATE)
	cmd.Stderr = open(stderrPath, os.O_WRONLY|os.O_CREATE)
	return func() {
		for _, f := range streams {
			f.Close()
		}
	}, err
}

func (s scratch) flooded() bool {
	return s.size(stdoutPath) > maxOutput || s.size(answerPath) > maxOutput || s.size(stderrPath) > maxStderr
}

// size is -1 for anything but a plain file.
func (s scratch) size(name string) int64 {
	info, err := os.Stat(s.path(name))
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

// read returns up to limit bytes of a plain file, and whether there is one.
func (s scratch) read(name string, limit int64) (data []byte, ok bool) {
	if s.size(name) < 0 {
		return nil, false
	}
	f, err := os.Open(s.path(name))
	if err != nil {
		return nil, false
	}
	defer f.Close()
	data, err = io.ReadAll(io.LimitReader(f, limit))
	return data, err == nil
}

// remove tries for a while, as children that were just killed may still hold or add files.
func (s scratch) remove() {
	for try := 0; os.RemoveAll(string(s)) != nil && try < 20; try++ {
		time.Sleep(10 * time.Millisecond)
	}
}
