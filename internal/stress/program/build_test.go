package program_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"example.com/muster/internal/sharedtest"
	"example.com/muster/internal/stress/program"
	"example.com/muster/internal/stress/stresstest"
)

// inEmptyFolders gives the test a folder that holds just one file, and checks at the
// end that nothing else is left there or in the temporary folder.
func inEmptyFolders(t *testing.T, file, text string) {
	work, temp := t.TempDir(), t.TempDir()
	t.Chdir(work)
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		beside, _ := os.ReadDir(work)
		if left, _ := os.ReadDir(temp); len(left) > 0 || len(beside) > 1 {
			t.Errorf("left behind: %v, %v", left, beside)
		}
	})
}

func TestEveryLanguage(t *testing.T) {
	for _, c := range sharedtest.Some(7, []struct{ tool, file, judgesName, text string }{
		{"gcc", "-a b.c", "-a b.c", "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n#endif\n"},
		{"g++", "sol.cc", "sol.cpp", "#include <cstdio>\nint main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", 2 * n); }\n"},
		{"go", "sol.go", "sol.go", "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }\n"},
		{"python3", "sol.py", "sol.py", "print(2 * int(input()))\n"},
		{"fpc", "sol.pas", "sol.pas", "var n: integer;\nbegin read(n); writeln(2 * n) end.\n"},
		{"javac", "sol.java", "Main.java", "package p; // public class Old\nclass Helper {}\npublic class Main { " + javaMain + " }\n"},
		{"javac", "Other.java", "camelot.java", "class a {}\nclass camelot { " + javaMain + " }\n"},
	}) {
		t.Run(c.file, func(t *testing.T) {
			stresstest.Need(t, c.tool)
			inEmptyFolders(t, c.file, c.text)
			p, err := program.Prepare(t.Context(), []string{c.file}, time.Hour)
			if err != nil {
				t.Fatal(err)
			}
			got, err := p.Run(t.Context(), []byte("21\n"))
			if p.Close(); err != nil || strings.TrimSpace(string(got.Output)) != "42" || p.Source.Name != c.judgesName {
				t.Errorf("%s printed %q and %q; error %v", p.Source.Name, got.Output, got.Stderr, err)
			}

			if err := os.WriteFile(c.file, []byte("begin )(\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			_, err = program.Prepare(t.Context(), []string{c.file}, time.Hour)
			if refusal, ok := errors.AsType[*program.CompileError](err); !ok || !strings.Contains(string(refusal.Output), c.file) {
				t.Errorf("got %#v, want the compiler's message", err)
			}
		})
	}
}

const javaMain = "public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }"

func TestMissingCompilerIsNamed(t *testing.T) {
	inEmptyFolders(t, "sol.pas", "")
	t.Setenv("PATH", "")
	if _, err := program.Prepare(t.Context(), []string{"sol.pas"}, time.Hour); err == nil || !strings.Contains(err.Error(), "needs fpc") {
		t.Errorf("got %v", err)
	}
}

func TestScriptKeepsItsOwnInterpreter(t *testing.T) {
	stresstest.Need(t, "/bin/sh")
	inEmptyFolders(t, "sol.py", "#!/bin/sh\necho 1\n")
	if !program.IsSource("sol.py") || os.Chmod("sol.py", 0o700) != nil || program.IsSource("sol.py") {
		t.Error("it should be a source file just while it cannot be run")
	}
}

func TestJavaWithoutClassPathGetsAHint(t *testing.T) {
	stresstest.Need(t, "java")
	if _, err := stresstest.Program(t, "java", "camelot").Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "-cp .") {
		t.Errorf("got %v", err)
	}
}
