package cli

import (
	"cmp"
	"errors"
	"io"

	"example.com/muster/format"
	"example.com/muster/internal/service"
)

var checkCommand = command{
	use:   "check PROBLEM PLAN",
	short: "Replay plans, and say whether they are legal and optimal",
	long: `Replays a plan for each case, and names its first illegal move or says by how
much it misses the optimum. A plan for several sites is checked against the
bound that it claims. PLAN is as "muster solve --plan" prints it. Either file
may be -, for standard input. With --objects, give only PLAN.

The exit status is 0 if every plan is legal, costs what it says and is optimal,
or rightly says that the pieces cannot meet. Otherwise it is 1.`,
	examples: `  # Save the plans for some cases, and check them.
  muster solve --plan -o plans.json examples/rider.txt &&
    muster check examples/rider.txt plans.json
  # See how much worse it is to meet in the corner.
  muster solve --plan --at a1 examples/camelot.txt |
    muster check examples/camelot.txt -`,
	define: defineCheck,
}

func defineCheck(f flagSet) action {
	var p problemFlags
	p.define(f, "best")
	return func(s *session, paths []string) error {
		if len(paths) != 2 && (len(paths) != 1 || p.Objects == "") { // with --objects, the map holds the problem
			return usagef("check takes two files, PROBLEM and PLAN, and was given %d", len(paths))
		}
		problems, plans := paths[:len(paths)-1], paths[len(paths)-1]
		if err := p.load(s, problems); err != nil {
			return err
		}
		return s.read(plans, func(in *input) error { return p.check(s, problems, format.NewResultReader(in, in.name)) })
	}
}

func (p *problemFlags) check(s *session, paths []string, plans *format.ResultReader) (outcome error) {
	total := 0
	err := p.eachCase(s, paths, func(c inputCase) error {
		total++
		result, err := plans.Next()
		if err == io.EOF {
			s.printf("case %d: wrong: there is no plan for it\n", c.Number)
			outcome = errFault
			return s.stdout.err
		} else if err != nil {
			return err
		}
		s.progress.setStatus("%v", c)
		q := service.Question{Spread: p.Spread || result.Spread != nil, Apart: cmp.Or(p.Apart, result.Apart), Solver: p.solver(s)}
		claim := claim{s.ctx, &service.Query{Document: *c.Document, Question: q}, result}
		switch verdict, err := claim.judge(); {
		case errors.As(err, new(wrongPlan)):
			s.printf("case %d: wrong: %v%s\n", c.Number, err, claim.mismatches())
			outcome = errFault
		case err != nil:
			return c.blame(err)
		default:
			s.printf("case %d: ok: %s\n", c.Number, verdict)
		}
		return s.stdout.err
	})
	if err != nil {
		return err
	}
	if extra, err := plans.Next(); err == nil {
		s.printf("case %d: wrong: there is no such case, but line %d has a plan for it\n", total+1, extra.Line)
		return errFault
	} else if err != io.EOF {
		return err
	}
	return outcome
}
