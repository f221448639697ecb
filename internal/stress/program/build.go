package program

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A language says how a source file is built and run. Each field is a list of words. In the commands, TOOL
// is the first of tools that is on the PATH, SOURCE the file, DIR a scratch folder, EXE a file in that,
// CLASS Java's main class, and CHECK is checkPython.
type language struct {
	extensions string // the first is the usual one
	tools      string
	build, run string
}

// Extensions are the usual ones of the languages.
const Extensions = ".c .cpp .go .java .py .pas"

// Judges define ONLINE_JUDGE, and programs test it to choose between a file and standard input.
var languages = []language{
	{".c", "gcc clang cc", "TOOL -O2 -DONLINE_JUDGE -o EXE SOURCE -lm", "EXE"},
	{".cpp .cc .cxx .c++ .C", "g++ clang++ c++", "TOOL -O2 -DONLINE_JUDGE -std=gnu++17 -o EXE SOURCE", "EXE"},
	{".go", "go", "TOOL build -o EXE SOURCE", "EXE"},
	{".java", "javac", "TOOL -encoding UTF-8 -d DIR SOURCE", "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -cp DIR CLASS"},
	{".py", "python3 python", "TOOL -I -c CHECK SOURCE EXE", "TOOL -B SOURCE"},
	{".pas .pp", "fpc", "TOOL -O2 -FEDIR -oEXE SOURCE", "EXE"},
}

// checkPython reports a syntax error as a compiler would, and writes nothing beside the source.
const checkPython = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"

// languageOf returns the index of the language that has the file's extension, or -1.
func languageOf(path string) int {
	return slices.IndexFunc(languages, func(l language) bool {
		return slices.Contains(strings.Fields(l.extensions), filepath.Ext(path))
	})
}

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
	if languageOf(path) < 0 {
		return false
	}
	found, err := locate(path)
	if err != nil { // a missing name with a space is more likely a whole command, such as "python3 sol.py"
		_, err := os.Stat(path)
		return err == nil || !strings.Contains(path, " ")
	}
	text, _ := os.ReadFile(found) // if that fails, building will say why
	return !bytes.HasPrefix(text, []byte("#!"))
}

// Prepare is [Find], except that it first builds command[0] if that is a source file. The caller closes the
// program.
func Prepare(ctx context.Context, command []string, limit time.Duration) (p *Program, err error) {
	if !IsSource(command[0]) {
		return Find(command, limit)
	}
	dir, err := newScratch("muster-build-")
	if err != nil {
		return nil, err
	}
	run, source, err := build(ctx, command[0], dir)
	if err == nil {
		p, err = Find(append(run[:1:1], command[1:]...), limit)
	}
	if err != nil {
		dir.remove()
		return nil, err
	}
	p.args, p.Close, p.Source = slices.Concat(run[1:], p.args), dir.remove, source
	return p, nil
}

// build compiles a file into dir, and returns the command that runs it from any folder.
func build(ctx context.Context, file string, dir scratch) (run []string, source *Source, err error) {
	l := languages[languageOf(file)]
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	tools := slices.DeleteFunc(strings.Fields(l.tools), func(name string) bool { _, err := exec.LookPath(name); return err != nil })
	if len(tools) == 0 {
		return nil, nil, fmt.Errorf("%s needs %s, which is not on the PATH", file, strings.ReplaceAll(l.tools, " ", " or "))
	}
	name, class, isJava := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), "", l.extensions == ".java"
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
	expand := func(command string) (words []string) {
		r := strings.NewReplacer("TOOL", tools[0], "SOURCE", path, "DIR", string(dir), "EXE", dir.path("program.exe"),
			"CLASS", class, "CHECK", checkPython)
		for word := range strings.FieldsSeq(command) {
			words = append(words, r.Replace(word))
		}
		return words
	}

	var output bytes.Buffer
	compiler := exec.Command(expand(l.build)[0], expand(l.build)[1:]...)
	compiler.Env = append(os.Environ(), "TMPDIR="+string(dir))
	compiler.Stdout, compiler.Stderr, compiler.WaitDelay = &output, &output, time.Second
	if err := supervise(ctx, compiler, func(group) bool { return false }); err != nil {
		return nil, nil, err
	} else if !compiler.ProcessState.Success() {
		return nil, nil, cmp.Or[error](dir.checkRoom(), &CompileError{file, output.Bytes()})
	}
	if isJava {
		if class = mainClass(dir, name); class == "" {
			return nil, nil, fmt.Errorf("%s has no class with a main method", file)
		}
		name = class[strings.LastIndex(class, ".")+1:]
	}
	path, err = filepath.Abs(path)
	return expand(l.run), &Source{name + strings.Fields(l.extensions)[0], text}, err
}

// publicClass returns the name of a Java source's first public class, or "".
func publicClass(source []byte) string {
	const comment, declaration = `//.*|/\*(?s:.*?)\*/`, `\bpublic\s+(?:final\s+|abstract\s+)*class\s+([\pL\pN_$]+)`
	for _, match := range regexp.MustCompile(comment+"|"+declaration).FindAllSubmatch(source, -1) {
		if match[1] != nil {
			return string(match[1])
		}
	}
	return ""
}

// mainClass returns the full name of a class in dir that has a main method, choosing the preferred class
// if it has one. It recognises the method by the constants in the class file.
func mainClass(dir scratch, preferred string) (class string) {
	files := os.DirFS(string(dir))
	_ = fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, _ error) error { // what cannot be read has no main
		name, isClass := strings.CutSuffix(file, ".class")
		code, _ := fs.ReadFile(files, file)
		hasMain := bytes.Contains(code, []byte("\x00\x04main")) && bytes.Contains(code, []byte("([Ljava/lang/String;)V"))
		if isClass && hasMain && (class == "" || path.Base(name) == preferred) {
			class = strings.ReplaceAll(name, "/", ".")
		}
		return nil
	})
	return class
}
