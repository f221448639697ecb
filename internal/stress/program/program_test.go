package program_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/muster/internal/stress/program"
	"example.com/muster/internal/stress/stresstest"
)

// acts are what this test binary does when it is run as "act NAME [ARG...]".
var acts = map[string]func(args []string){
	"echo": func([]string) { io.Copy(os.Stdout, os.Stdin) },
	"usaco": func([]string) {
		input, _ := os.ReadFile("camelot.in")
		fmt.Println("debugging")
		os.WriteFile("camelot.out", input, 0o600)
	},
	"list": func([]string) {
		names, _ := filepath.Glob("*")
		fmt.Print(names)
		os.MkdirAll("litter/more", 0o700)
	},
	"args":  func(args []string) { fmt.Print(strings.Join(args, "|")) },
	"fail":  func([]string) { fmt.Fprint(os.Stderr, "oops"); os.Exit(3) },
	"sleep": func([]string) { time.Sleep(time.Hour) },
	"spin": func([]string) {
		for {
			runtime.Gosched()
		}
	},
	"flood": func(args []string) {
		out := map[string]*os.File{"stdout": os.Stdout, "stderr": os.Stderr}[args[0]]
		if out == nil {
			out, _ = os.Create(args[0])
		}
		for chunk := make([]byte, 1<<16); ; {
			out.Write(chunk)
		}
	},
	// fork leaves a child that holds its output open, and a named pipe too.
	"fork": func(args []string) {
		pipe, _ := os.OpenFile(args[0], os.O_WRONLY, 0)
		child := exec.Command(os.Args[0], "act", "sleep")
		child.Stdout, child.Stderr = os.Stdout, pipe
		if child.Start() == nil {
			fmt.Fprintln(pipe, "started")
		}
		if args[1] == "wait" {
			child.Wait()
		}
	},
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		acts[os.Args[2]](os.Args[3:])
		os.Exit(0)
	}
	m.Run()
}

// run runs an act, and checks that its folder is gone afterwards.
func run(ctx context.Context, t *testing.T, timeout time.Duration, act ...string) (program.Result, error) {
	t.Helper()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	t.Setenv("GORACE", "atexit_sleep_ms=0") // under -race an act would linger for a second
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	p, err := program.Find(append([]string{self, "act"}, act...), timeout)
	if err != nil {
		t.Fatal(err)
	}
	result, err := p.Run(ctx, []byte("input"))
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	return result, err
}

func TestRun(t *testing.T) {
	for act, want := range map[string]program.Result{
		"echo":  {Verdict: program.Accepted, Output: []byte("input")},
		"usaco": {Verdict: program.Accepted, Output: []byte("input"), InFile: true},
		"list":  {Verdict: program.Accepted, Output: []byte("[camelot.in]")},
		"fail":  {Verdict: program.Crash, Exit: "exit status 3", Stderr: []byte("oops")},
	} {
		got, err := run(t.Context(), t, time.Hour, act)
		if got.CPU = 0; err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %+v, %v; want %+v", act, got, err, want)
		}
	}
}

func TestEndlessOutputIsStopped(t *testing.T) {
	for _, to := range []string{"stdout", "stderr", "camelot.out"} {
		if got, err := run(t.Context(), t, time.Hour, "flood", to); err != nil || got.Verdict != program.EndlessOutput {
			t.Errorf("%s: verdict %v, error %v", to, got.Verdict, err)
		}
	}
}

func TestTimeOut(t *testing.T) {
	if got, err := run(t.Context(), t, 20*time.Millisecond, "sleep"); err != nil || got.Verdict != program.TimeOut {
		t.Errorf("verdict %v, error %v", got.Verdict, err)
	}
}

func TestEndlessLoopIsStoppedByItsCPUTime(t *testing.T) {
	const limit = 50 * time.Millisecond
	// On a busy machine the clock may come first, and then the CPU time is under the limit.
	got, err := run(t.Context(), t, limit, "spin")
	if err != nil || got.Verdict != program.TimeOut || got.Stalled == (got.CPU > limit) {
		t.Errorf("verdict %v after %v of CPU time, error %v", got.Verdict, got.CPU, err)
	}
}

func TestFilesAreMadeAbsolute(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"sol.py", "camelot.in"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	script, _ := filepath.Abs("sol.py")
	got, err := run(t.Context(), t, time.Hour, "args", "sol.py", "camelot.in", "missing.py", "$HOME; *", "")
	if want := script + "|camelot.in|missing.py|$HOME; *|"; err != nil || string(got.Output) != want {
		t.Errorf("got %q, %v; want %q", got.Output, err, want)
	}
}

func TestFindSaysWhyNot(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("source", nil, 0o600), os.Mkdir("folder", 0o700)); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"./missing": "no such program", "source": "not executable", "./folder": "a folder"} {
		if _, err := program.Find([]string{name}, time.Hour); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

// A pipe ends only when all who hold it have died, so a child that lived on would hang this test.
func TestChildrenDie(t *testing.T) {
	stresstest.Need(t, "mkfifo")
	for parent, want := range map[string]error{"exit": nil, "wait": context.Canceled} {
		path := filepath.Join(t.TempDir(), "pipe")
		if err := exec.Command("mkfifo", path).Run(); err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		said := make(chan string, 1)
		go func() {
			pipe, _ := os.Open(path)
			defer pipe.Close()
			var word string
			if fmt.Fscan(pipe, &word); parent == "wait" {
				interrupt()
			}
			io.Copy(io.Discard, pipe)
			said <- word
		}()
		if _, err := run(ctx, t, time.Hour, "fork", path, parent); !errors.Is(err, want) {
			t.Errorf("%s: error %v, want %v", parent, err, want)
		}
		if <-said != "started" {
			t.Errorf("%s: there was no child", parent)
		}
	}
}
