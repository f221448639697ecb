package app

import (
	"bytes"
	"context"

	"example.com/muster"
	"example.com/muster/format"
)

// SolveAll answers every case of the body as `muster solve --plan` does. The
// parameters are that command's flags.
func SolveAll(ctx context.Context, r Request) (Reply, error) {
	flags, err := parseFlags(r.Params)
	if err != nil {
		return Reply{}, err
	}
	if flags.threads > 0 {
		r.Threads = min(r.Threads, flags.threads)
	}
	var results []byte
	jumpsLeft := int64(maxJumps)
	err = eachCase(ctx, bytes.NewReader(r.Body), flags.reading, func(c *format.Case) error {
		solution, err := muster.Solve(ctx, c.Problem, r.threads())
		if err != nil {
			return err
		}
		var plan *muster.Plan
		if solution.Feasible {
			var jumps int64
			if plan, jumps, err = planWithin(ctx, jumpsLeft, c.Problem, solution, r.threads()); err != nil {
				return err
			} else if plan == nil {
				return pastLimit("jumps in a reply's plans", maxJumps)
			}
			jumpsLeft -= jumps
		}
		results = format.AppendResult(results, c, solution, plan)
		return nil
	})
	return Reply{"application/x-ndjson", results}, err
}
