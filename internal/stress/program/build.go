package program

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Source is the file from which a program was built.
type Source struct {
	Name string // as a judge wants it: with the usual extension, and in Java named after the main class
	Text []byte
}

// A CompileError is a compiler's refusal of a source file.
type CompileError struct {
	File   string
	Output []byte // the compiler's own words
}

func (e *CompileError) Error() string { return e.File + " does not compile" }

// IsSource reports whether path has a language's extension, and cannot be run as it is.
func IsSource(path string) bool {
	if languageOf(path) == nil {
		return false
	}
	found, err := locate(path)
	if err != nil {
		return true
	}
	text, _ := os.ReadFile(found) // if that fails, building will say why
	return !bytes.HasPrefix(text, []byte("#!"))
}

// Prepare is [Find], except that it first builds command[0] if that is a source
// file. The caller closes the program.
func Prepare(ctx context.Context, command []string, limit time.Duration) (*Program, error) {
	if !IsSource(command[0]) {
		return Find(command, limit)
	}
	dir, err := newScratch("muster-build-")
	if err != nil {
		return nil, err
	}
	var p *Program
	run, source, err := build(ctx, command[0], dir)
	if err == nil {
		p, err = Find(append(run[:1:1], command[1:]...), limit)
	}
	if err != nil {
		dir.remove()
		return nil, err
	}
	p.args, p.built, p.Source = slices.Concat(run[1:], p.args), dir, source
	return p, nil
}

func (p *Program) Close() {
	if p.built != "" {
		p.built.remove()
	}
}

// build compiles a file into dir, and returns the command that runs it from any folder.
func build(ctx context.Context, file string, dir scratch) (run []string, source *Source, err error) {
	l := languageOf(file)
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	tool := slices.IndexFunc(l.tools, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if tool < 0 {
		return nil, nil, fmt.Errorf("%s needs %s, which is not on the PATH", file, strings.Join(l.tools, " or "))
	}
	name, class, isJava := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "", l.extensions[0] == ".java"
	path := file // as it was given, for the compiler's messages
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		path = "./" + path // or it would be an option
	}
	if public := publicClass(text); isJava && public != "" && public != name { // javac insists on that name
		name, path = public, dir.path(public+".java")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, nil, diskError(err)
		}
	}
	expand := func(command []string) (words []string) {
		r := strings.NewReplacer("TOOL", l.tools[tool], "SOURCE", path, "DIR", string(dir), "EXE", dir.path("program.exe"), "CLASS", class)
		for _, word := range command {
			words = append(words, r.Replace(word))
		}
		return words
	}
	if err := compile(ctx, expand(l.build), file, dir); err != nil {
		return nil, nil, err
	}
	if isJava {
		if class = mainClass(dir, name); class == "" {
			return nil, nil, fmt.Errorf("%s has no class with a main method", file)
		}
		name = class[strings.LastIndex(class, ".")+1:]
	}
	path, err = filepath.Abs(path)
	return expand(l.run), &Source{name + l.extensions[0], text}, err
}

// compile runs a compiler, which keeps its own temporary files in dir.
func compile(ctx context.Context, command []string, file string, dir scratch) error {
	var output bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "TMPDIR="+string(dir))
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	if err := supervise(ctx, cmd, func(group) bool { return false }); err != nil || cmd.ProcessState.Success() {
		return err
	}
	if err := dir.checkRoom(); err != nil {
		return err
	}
	return &CompileError{file, output.Bytes()}
}
