package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs every ```console block of README.md, CONTRIBUTING.md and docs/*.md.
//
//   - A line that starts with "$ " is a command for sh, with muster on its PATH.
//     A backslash at its end continues it on the next line.
//   - The lines up to the next command are what it prints, standard error
//     included. "..." within a line stands for any text, and alone on a line for
//     any number of lines.
//   - A command may fail. "$ echo $?" after it shows, and so checks, its status.
//   - The blocks of one page run in order in one scratch folder, which starts with
//     a copy of examples/. So paths read as from the repository's root, and a
//     command may write files.
//
// What should not be run, such as installing or serving, goes in a ```sh block.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	top, _ := filepath.Glob("../../*.md")
	docs, _ := filepath.Glob("../../docs/*.md")
	ran := 0
	for _, page := range append(top, docs...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		examples := consoleExamples(string(text))
		if ran += len(examples); len(examples) > 0 {
			t.Run(filepath.Base(page), func(t *testing.T) { runExamples(t, examples) })
		}
	}
	if ran == 0 {
		t.Error("found no examples")
	}
}

type consoleExample struct {
	line            int
	command, output string
}

func consoleExamples(page string) (examples []consoleExample) {
	inside, continued := false, false
	for i, line := range strings.Split(page, "\n") {
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch last := len(examples) - 1; {
		case strings.HasPrefix(line, "```"):
			inside = line == "```console"
		case !inside:
		case continued:
			examples[last].command += "\n" + line
		case isCommand:
			examples = append(examples, consoleExample{line: i + 1, command: command})
		case last < 0: // output without a command, which cannot match
			examples = append(examples, consoleExample{line: i + 1, output: line + "\n"})
		default:
			examples[last].output += line + "\n"
		}
		continued = inside && (continued || isCommand) && strings.HasSuffix(line, `\`)
	}
	return examples
}

func runExamples(t *testing.T, examples []consoleExample) {
	t.Parallel()
	dir, status := t.TempDir(), 0
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	for _, e := range examples {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", status, e.command))
		cmd.Dir = dir
		printed, err := cmd.CombinedOutput()
		if status = cmd.ProcessState.ExitCode(); status < 0 || !resembles(string(printed), e.output) {
			t.Errorf("line %d: $ %s\nprinted (%v):\n%s\nwant:\n%s", e.line, e.command, err, printed, e.output)
		}
	}
}

// resembles ignores line breaks at the end, as a page may leave a blank line between commands.
func resembles(printed, shown string) bool {
	var pattern string
	for line := range strings.Lines(strings.TrimRight(shown, "\n") + "\n") {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(strings.TrimRight(printed, "\n") + "\n")
}

func TestResembles(t *testing.T) {
	for shown, want := range map[string]bool{
		"a.c\nd\ne\n\n": true, "a...\n...\n": true, "...\na.c\n...\ne": true,
		"": false, "a.c\nd": false, "a...e": false, "a.c\n.\ne": false,
	} {
		if resembles("a.c\nd\ne\n", shown) != want {
			t.Errorf("%q: want %v", shown, want)
		}
	}
}
