//go:build unix

package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// endless is a problem that takes minutes, for a test to interrupt.
func endless() string {
	var pieces []string
	for i := range 400 {
		pieces = append(pieces, fmt.Sprintf(`{"at": [%d, %d], "kind": "queen+leaper-%d-%d"}`, 4*i, 3*i, i/20, 21+i%20))
	}
	return `{"width": 2000, "height": 2000, "pieces": [` + strings.Join(pieces, ",") + "]}\n"
}

func start(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
}

func interrupt(t *testing.T, cmd *exec.Cmd, signal os.Signal) {
	t.Helper()
	if err := cmd.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %v", err)
	}
}

func TestInterruptionKeepsTheOldOutput(t *testing.T) {
	for name, test := range map[string]struct {
		command, input string
		signal         os.Signal
	}{
		"reading":    {"solve", "D4A3A8H1H8\n", os.Interrupt},
		"solving":    {"solve", endless(), syscall.SIGTERM},
		"explaining": {"explain", endless(), os.Interrupt},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "out")
			if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
				t.Fatal(err)
			}
			files := func() int { entries, _ := os.ReadDir(dir); return len(entries) }
			var stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), "muster", test.command, "-o", path)
			cmd.Stderr = &stderr
			stdin, _ := cmd.StdinPipe()
			start(t, cmd)
			io.WriteString(stdin, strings.Repeat("\n", 1<<20)+test.input) // more than a pipe holds, so this waits for it to read
			if files() != 2 {
				t.Error("it has made no temporary file")
			}
			interrupt(t, cmd, test.signal)
			if text, _ := os.ReadFile(path); string(text) != "old" || files() != 1 || stderr.Len() > 0 {
				t.Errorf("the output says %q, among %d files; standard error says %q", text, files(), &stderr)
			}
		})
	}
}

func TestInterruptionWhileNoOneReads(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "muster", "--plan")
	cmd.Stdin = strings.NewReader(riderBoards(1000))
	stdout, _ := cmd.StdoutPipe()
	start(t, cmd)
	if _, err := stdout.Read(make([]byte, 1)); err != nil { // of one write that is more than a pipe holds
		t.Fatal(err)
	}
	interrupt(t, cmd, os.Interrupt)
}
