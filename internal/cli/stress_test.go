package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/mistake"
)

// "mistaken FORMAT NAME" is a program for that judge with that known mistake.
func init() {
	programs["mistaken"] = func() {
		j, err := judge.Find(os.Args[1])
		if err != nil {
			log.Fatal(err)
		}
		input, _ := io.ReadAll(os.Stdin)
		test, err := j.ReadStrict("input", input)
		if err != nil {
			log.Fatal(err)
		}
		for _, m := range mistake.For(j) {
			if m.Name == os.Args[2] {
				var answers []int64
				for _, p := range test.Cases {
					answers = append(answers, int64(m.Answer(p)))
				}
				os.Stdout.Write(j.Output(answers...))
			}
		}
	}
}

func TestStressInterruptedLeavesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	temp, out := t.TempDir(), t.TempDir()
	started := filepath.Join(t.TempDir(), "started")
	if err := exec.Command("mkfifo", started).Run(); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", temp)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		os.ReadFile(started) // which waits until the program has opened it
	}()
	var printed bytes.Buffer
	status := Run(ctx, []string{"stress", "--format", "ioi", "--seed", "1", "--timeout", "1h", "--out", out, "--",
		"sh", "-c", `: >"$0"; sleep 3600`, started}, nil, &printed, &printed)
	runs, _ := os.ReadDir(temp)
	saved, _ := os.ReadDir(out)
	if got := fmt.Sprint(status, runs, saved, printed.String()); got != "130 [] []" {
		t.Errorf("status, folders, files and output: %s", got)
	}
}

func TestAuditOfUSACO(t *testing.T) {
	var printed bytes.Buffer
	status := Run(t.Context(), []string{"audit", "--format", "camelot", sharedtest.Path(t, "data/usaco")}, nil, &printed, &printed)
	for _, want := range []string{"The tests let two-step-shortcut through.", "21 tests, 0 faults"} {
		if status != exitFault || !strings.Contains(printed.String(), want) {
			t.Fatalf("want status 1 and %q; got %d and\n%s", want, status, &printed)
		}
	}
}
