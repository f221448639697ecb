package cli

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/muster/internal/sharedtest"
)

func TestHelpStartsWithExamplesAndListsEveryFlag(t *testing.T) {
	root := wholeRoot()
	for _, cmd := range append(root.Commands(), root) {
		var printed strings.Builder
		Run(t.Context(), append(strings.Fields(cmd.CommandPath())[1:], "--help"), nil, &printed, &printed)
		help := printed.String()
		if n := len(helpExamples(cmd.Example)); n < 2 || n > 3 || !strings.HasPrefix(help, cmd.Short+".\n\nExamples:\n") {
			t.Errorf("the help does not start with two or three examples:\n%s", help)
		}
		for line := range strings.SplitSeq(help, "\n") {
			if utf8.RuneCountInString(line) > lineWidth {
				t.Errorf("%s has the long line %q", cmd.Name(), line)
			}
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if cmd != root && !regexp.MustCompile(`(?m)^  (-., |    )--`+flag.Name+` `).MatchString(help) {
				t.Errorf("the help of %s lacks --%s", cmd.Name(), flag.Name)
			}
		})
	}
}

// wholeRoot returns the commands, each with its flags.
func wholeRoot() *cobra.Command {
	var names []string
	for _, cmd := range newRoot(nil, nil).Commands() {
		names = append(names, cmd.Name())
	}
	return newRoot(nil, names)
}

// helpExamples returns the commands under each comment.
func helpExamples(text string) []string {
	return regexp.MustCompile(`(?m)^  # .*\n`).Split(text, -1)[1:]
}

func TestTheExamplesInTheHelpWork(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	findFaults := []string{"--at a1", "--no-ride", "audit --format camelot"} // so their status is 1
	root := wholeRoot()
	for _, cmd := range append(root.Commands(), root) {
		t.Run(cmd.Name(), func(t *testing.T) {
			if cmd.Name() == "serve" {
				t.Skip("it runs until it is interrupted")
			} else if strings.Contains(cmd.GroupID, "contest") {
				sharedtest.Long(t, "builds programs and writes sets of tests")
			}
			var examples []consoleExample
			for _, command := range helpExamples(cmd.Example) {
				status := "0\n"
				if slices.ContainsFunc(findFaults, func(part string) bool { return strings.Contains(command, part) }) {
					status = "1\n"
				}
				examples = append(examples, consoleExample{command: command, output: "...\n"}, consoleExample{command: "echo $?", output: status})
			}
			runExamples(t, examples)
		})
	}
}
