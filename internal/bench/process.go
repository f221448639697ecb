package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"example.com/muster"
)

var (
	folder  string // for the programs and their files
	command = sync.OnceValue(func() string { return build("muster", "./cmd/muster") })
)

func write(name string, text []byte) (path string) {
	path = filepath.Join(folder, name)
	return must(path, os.WriteFile(path, text, 0o666))
}

func build(name, source string) string {
	program := filepath.Join(folder, name+".exe") // Windows needs the suffix, and others do not mind
	command := exec.Command("go", "build", "-o", program, source)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return must(program, command.Run())
}

// timeProcess returns the least time of a program, which must print what is wanted.
func timeProcess(want, input, program string, args ...string) float64 {
	return seconds(func() {
		command, file := exec.Command(program, args...), must(os.Open(input))
		defer file.Close()
		command.Stdin = file
		expect(string(bytes.TrimSpace(must(command.Output()))), want)
	})
}

// timeCommand times the command on two threads, on a problem's pieces and the map that its flags name.
func timeCommand(p muster.Problem, cost int64, flags ...string) float64 {
	text := []byte("x,y,kind,weight\n")
	for _, piece := range p.Pieces {
		text = fmt.Appendf(text, "%d,%d,%v,%d\n", piece.At.X, piece.At.Y, piece.Kind, max(piece.Weight, 1))
	}
	return timeProcess(p.FormatCost(cost), write("pieces.csv", text), command(), append([]string{"solve", "--threads=2"}, flags...)...)
}

// usaco times the command on USACO's largest tests, beside an empty program.
func usaco() {
	tests := filepath.Join(*shared, "data", "usaco")
	if _, err := os.Stat(tests); err != nil {
		fmt.Println("Skipped:", err)
		return
	}
	empty := build("empty", write("empty.go", []byte("package main\n\nfunc main() {}\n")))
	header("test", "empty program", "muster", "ratio")
	for _, name := range []string{"05", "06", "10"} {
		input, want := filepath.Join(tests, name+".in"), must(os.ReadFile(filepath.Join(tests, name+".out")))
		base := timeProcess("", input, empty)
		took := timeProcess(string(bytes.TrimSpace(want)), input, command())
		row(name, duration(base), duration(took), times(took/base))
	}
}
