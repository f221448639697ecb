package app

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/flags"
)

// SolveAll answers every case of the body as `muster solve --plan` does. The
// parameters are that command's flags.
func SolveAll(ctx context.Context, r Request) (Reply, error) {
	if err := r.takeCommandFlags(); err != nil {
		return Reply{}, err
	}
	v, err := r.Params.limitedFlags()
	if err != nil {
		return Reply{}, err
	}
	out := results{flags: v, threads: r.threads(), maxJumps: maxJumps}
	err = eachCase(ctx, bytes.NewReader(r.Body), v.Options, func(c *format.Case) error { return out.add(ctx, c) })
	return Reply{"application/x-ndjson", out.lines}, err
}

// takeCommandFlags removes the parameters that are not about the problem.
func (r *Request) takeCommandFlags() error {
	for _, value := range r.Params.take("threads") {
		if n, err := strconv.Atoi(value); err != nil || n < 0 {
			return badParam("threads", fmt.Errorf("%.40q is not a number of threads", value))
		} else if n > 0 {
			r.Threads = min(r.Threads, n)
		}
	}
	for _, name := range []string{"json", "plan"} { // the reply is both anyway
		for _, value := range r.Params.take(name) {
			if _, err := flags.Switch(value); err != nil {
				return badParam(name, err)
			}
		}
	}
	return nil
}

// results collects what `muster solve --plan` prints.
type results struct {
	flags           flags.Values
	threads         muster.Option
	lines           []byte
	jumps, maxJumps int // in all the plans
}

func (r *results) add(ctx context.Context, c *format.Case) error {
	solution, best, err := r.flags.Solve(ctx, c.Problem, r.threads)
	if err != nil {
		return err
	}
	var plan *muster.Plan
	if solution.Feasible {
		if plan, err = planWithin(ctx, r.maxJumps-r.jumps, c.Problem, solution.Meet, r.threads); err != nil {
			return err
		} else if plan == nil {
			return pastLimit("jumps in a reply's plans", int64(r.maxJumps))
		}
		r.jumps += jumpsIn(plan)
	}
	r.lines = format.AppendBest(r.lines, c, solution, plan, best)
	return nil
}
