package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// wholeProcess times the command on USACO's largest tests, beside an empty program.
func wholeProcess() {
	tests := filepath.Join(*shared, "data", "usaco")
	if _, err := os.Stat(tests); err != nil {
		fmt.Println("Skipped:", err)
		return
	}
	dir := must(os.MkdirTemp("", "muster-bench"))
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "empty.go")
	must(0, os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o666))
	empty, muster := build(dir, "empty", source), build(dir, "muster", "./cmd/muster")

	header("test", "empty program", "muster", "ratio")
	for _, name := range []string{"05", "06", "10"} {
		input, want := filepath.Join(tests, name+".in"), must(os.ReadFile(filepath.Join(tests, name+".out")))
		base := seconds(func() { output(empty, input) })
		took := seconds(func() { expect(output(muster, input), string(bytes.TrimSpace(want))) })
		row(name, duration(base), duration(took), times(took/base))
	}
}

func build(dir, name, source string) string {
	program := filepath.Join(dir, name+".exe") // Windows needs the suffix, and others do not mind
	command := exec.Command("go", "build", "-o", program, source)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	must(0, command.Run())
	return program
}

func output(program, input string) string {
	command, file := exec.Command(program), must(os.Open(input))
	defer file.Close()
	command.Stdin, command.Stderr = file, os.Stderr
	return string(bytes.TrimSpace(must(command.Output())))
}
