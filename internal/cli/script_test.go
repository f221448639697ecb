package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/muster/internal/sharedtest"
)

var update = flag.Bool("update", false, "rewrite the picture in the docs, and the files that scripts compare with cmp")

// programs are put on the PATH of scripts and of tests. Each is this test
// binary under another name; a test file may add its own from an init function.
var programs = map[string]func(){
	"muster": func() { os.Exit(Main()) },
}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

// TestScripts runs testdata/*.txtar. Beyond testscript's own, a script has
// $REPO, the repository's root, and the command "status N PROGRAM [ARG...]",
// which is exec for a program that must end with exit status N. The
// condition [ci] holds where the long tests are run too.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": scriptStatus},
		Condition:           func(name string) (bool, error) { return name == "ci" && sharedtest.InCI(), nil },
		Setup: func(env *testscript.Env) error {
			repo, err := filepath.Abs("../..")
			env.Setenv("REPO", repo)
			return err
		},
	})
}

func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM [ARG...]")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
