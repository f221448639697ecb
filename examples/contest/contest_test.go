package contest_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/muster/format"
	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/stresstest"
)

func TestPrograms(t *testing.T) {
	const oldGo = "-gcflags=-lang=go1.16"
	rider, camelot := stresstest.Build(t, "examples/contest/rider", oldGo), stresstest.Build(t, "examples/contest/camelot", oldGo)

	for folder, program := range map[string]string{"lightoj": rider, "topcoder-riders": rider, "usaco": camelot, "ioi": camelot} {
		t.Run("standard input/"+folder, func(t *testing.T) {
			inputs, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "data/"+folder), "*.in"))
			if len(inputs) == 0 {
				t.Fatal("no tests")
			}
			for _, input := range inputs {
				cmd := exec.Command(program)
				cmd.Stdin = bytes.NewReader(read(t, input))
				got, err := cmd.Output()
				if want := read(t, strings.TrimSuffix(input, ".in")+".out"); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s: got %q, %v; want %q", input, got, err, want)
				}
			}
		})
	}

	// Here Camelot finds a camelot.in, and its answers are held against Solve's.
	t.Run("never accused", func(t *testing.T) {
		programs := map[format.Format]string{format.Rider: rider, format.Camelot: camelot, format.IOI: camelot}
		stresstest.EachJudge(t, func(t *testing.T, j *judge.Judge) {
			inputs := 20
			if sharedtest.InCI() {
				inputs = 100
			}
			search := stress.Search{Series: stress.NewSeries(j, 1), Runner: stress.Runner{Program: stresstest.Program(t, programs[j.Format]), Threads: 2}, Count: inputs}
			report, err := search.Run(t.Context())
			if f := report.Failure; f != nil {
				t.Fatalf("%v: %q for\n%s", f.Verdict, f.Output, f.Test.Input)
			}
			if err != nil || report.Inputs != inputs {
				t.Errorf("tried %d inputs; error %v", report.Inputs, err)
			}
		})
	})

	t.Run("camelot.out", func(t *testing.T) {
		result, err := stresstest.Program(t, camelot).Run(t.Context(), []byte("4 5\nA 1\nE 2 D 4\n"))
		if err != nil || !result.InFile || string(result.Output) != "4\n" {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
