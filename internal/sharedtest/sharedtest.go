// Package sharedtest gives tests the inputs that several packages use.
package sharedtest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// Path returns where a file or folder of the judges' data and the maps is, such
// as "data/usaco". They are not ours to ship, so they lie in a folder named shared
// beside the checkout. Without that folder the test is skipped, and without the file it fails.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	shared := filepath.Join(thisFile, "..", "..", "..", "..", "shared")
	if _, err := os.Stat(shared); err != nil {
		t.Skipf("needs ../shared/%s beside the checkout: %v", name, err)
	}
	path := filepath.Join(shared, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return path
}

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

// InCI reports whether the long tests are wanted too, as they are when the variable CI is set.
func InCI() bool { return os.Getenv("CI") != "" }

// Long skips a test that takes too long to run anywhere but in CI. The reason says what it does.
func Long(t testing.TB, reason string) {
	t.Helper()
	if !InCI() || testing.Short() {
		t.Skip(reason + ": set CI=1 to run it")
	}
}

// Some returns every nth item, to keep a test quick. In CI it returns all of them.
func Some[T any](n int, items []T) (some []T) {
	for i, item := range items {
		if i%n == 0 || InCI() {
			some = append(some, item)
		}
	}
	return some
}

// Racing reports whether the race detector is on.
func Racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// A Case is an input to `muster solve` that real programs get wrong.
type Case struct {
	Name   string
	Args   []string
	Input  string
	Output string // what must be printed, unless Error
	Error  bool
	Why    string
}

//go:embed small.jsonl
var small []byte

func Cases(t testing.TB) (cases []Case) {
	t.Helper()
	for line := range bytes.Lines(small) {
		var c Case
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}
