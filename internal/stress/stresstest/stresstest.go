// Package stresstest helps tests to try real programs.
package stresstest

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/program"
)

// Build compiles a main package, named from the module's root, and returns the executable.
func Build(t testing.TB, pkg string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.exe")
	args := append([]string{"build", "-buildvcs=false", "-o", path}, flags...)
	if out, err := exec.Command("go", append(args, "example.com/muster/"+pkg)...).CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, out)
	}
	return path
}

// Program returns the command with a time limit that no load on the machine will reach.
func Program(t testing.TB, command ...string) *program.Program {
	t.Helper()
	p, err := program.Find(command, 5*time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func EachJudge(t *testing.T, test func(*testing.T, *judge.Judge)) {
	for _, j := range judge.All {
		t.Run(j.Format.String(), func(t *testing.T) { test(t, j) })
	}
}

// Need skips the test unless the tool is installed.
func Need(t testing.TB, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skipf("needs %s", tool)
	}
}
