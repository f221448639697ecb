package cli

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/mistake"
)

var auditCommand = command{
	use:   "audit --format F TESTS...",
	short: "Check that a folder of tests is legal, right and strong",
	long: `Reads each NAME.in as strictly as a judge's validator, and checks the answer in
its NAME.out or NAME.ans. Polygon's names, such as 01 and 01.a, work too. It
shows which tests catch each known mistake, and offers a small test for any
mistake that none catches. The exit status is 1 if it finds anything.

TESTS are folders, which are searched to any depth, or single input files.`,
	examples: `  # See which mistakes one input catches, and which it lets through.
  muster audit --format camelot examples/camelot.txt
  # Make a set of tests, and audit it.
  muster gen --format ioi --out ioi-tests &&
    muster audit --format ioi ioi-tests`,
	define: defineAudit,
}

func defineAudit(f flagSet) action {
	c := new(contestFlags)
	f.takes(1, math.MaxInt, "one DIR or FILE, or several")
	c.defineJudge(f)
	return c.audit
}

func (c *contestFlags) audit(s *session, paths []string) error {
	s.progress.setStatus("judging the tests")
	audit, err := stress.AuditTests(s.ctx, c.judge, paths...)
	if s.progress.stop(); err != nil {
		return err
	}
	for _, fault := range audit.Faults {
		s.printf("%v\n", fault)
	}
	if len(audit.Faults) > 0 {
		s.printf("\n")
	}
	mistakes := mistake.For(c.judge)
	s.printf("%-24scaught by\n", "known mistake")
	for _, m := range mistakes {
		s.printWrapped(fmt.Sprintf("%-24s", m.Name), cmp.Or(plain.Text(strings.Join(audit.CaughtBy[m], " ")), "NONE"))
	}
	for _, m := range mistakes {
		if audit.CaughtBy[m] == nil {
			test := m.Example(c.judge)
			s.printf("\nThe tests let %s through.\n", m.Name)
			s.printWrapped("    ", m.Explanation)
			s.printBlock("This input catches it:", test.Input)
			s.printBlock("Its answer:", test.Output)
		}
	}
	s.printf("\n%s, %s; %d of %d known mistakes caught.\n", plain.Plural(audit.Tests, "test"),
		plain.Plural(len(audit.Faults), "fault"), len(audit.CaughtBy), len(mistakes))
	if len(audit.Faults) > 0 || len(audit.CaughtBy) < len(mistakes) {
		return errFault
	}
	return nil
}
