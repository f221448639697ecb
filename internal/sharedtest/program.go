package sharedtest

import (
	"os/exec"
	"strings"
	"testing"
)

// Referee runs an outside program in dir, such as one of GDAL's, and returns what it
// prints. If the program is missing the test is skipped, except in CI, which installs it.
func Referee(t testing.TB, dir, input, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && !InCI() {
		t.Skipf("needs %s: %v", program, err)
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, &complaints)
	}
	return string(out)
}
