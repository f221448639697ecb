package program

import (
	"path/filepath"
	"slices"
	"strings"
)

// A language says how a source file is built and run. In its commands TOOL is the first
// of tools that is on the PATH, SOURCE the file, DIR a scratch folder, EXE a file
// in that, and CLASS Java's main class.
type language struct {
	extensions []string // the first is the usual one
	tools      []string
	build, run []string
}

// Judges define ONLINE_JUDGE, and programs test it to choose between a file and standard input.
var languages = []language{
	{[]string{".c"}, []string{"gcc", "clang", "cc"}, []string{"TOOL", "-O2", "-DONLINE_JUDGE", "-o", "EXE", "SOURCE", "-lm"}, []string{"EXE"}},
	{[]string{".cpp", ".cc", ".cxx", ".c++", ".C"}, []string{"g++", "clang++", "c++"}, []string{"TOOL", "-O2", "-DONLINE_JUDGE", "-std=gnu++17", "-o", "EXE", "SOURCE"}, []string{"EXE"}},
	{[]string{".go"}, []string{"go"}, []string{"TOOL", "build", "-o", "EXE", "SOURCE"}, []string{"EXE"}},
	{[]string{".java"}, []string{"javac"}, []string{"TOOL", "-encoding", "UTF-8", "-d", "DIR", "SOURCE"}, []string{"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-cp", "DIR", "CLASS"}},
	{[]string{".py"}, []string{"python3", "python"}, []string{"TOOL", "-I", "-c", checkPython, "SOURCE", "EXE"}, []string{"TOOL", "-B", "SOURCE"}},
	{[]string{".pas", ".pp"}, []string{"fpc"}, []string{"TOOL", "-O2", "-FEDIR", "-oEXE", "SOURCE"}, []string{"EXE"}},
}

// checkPython reports a syntax error as a compiler would, and writes nothing beside the source.
const checkPython = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"

// languageOf returns nil if the file's extension is not a language's.
func languageOf(path string) *language {
	for i, l := range languages {
		if slices.Contains(l.extensions, filepath.Ext(path)) {
			return &languages[i]
		}
	}
	return nil
}

func Extensions() string {
	var usual []string
	for _, l := range languages {
		usual = append(usual, l.extensions[0])
	}
	return strings.Join(usual, " ")
}
