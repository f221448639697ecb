package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"

	"example.com/muster/format"
	"example.com/muster/internal/service"
	"example.com/muster/maps"
)

// solveAll is the API.
func solveAll(ctx context.Context, r Request) (any, error) {
	if err := r.takeCommandFlags(); err != nil {
		return nil, err
	}
	v, err := r.limitedFlags(ctx)
	if err != nil {
		return nil, err
	}
	out := results{Request: r, question: v.Question, maxJumps: maxJumps}
	err = eachCase(ctx, bytes.NewReader(r.Body), v.Options, func(c *format.Document) error { return out.add(ctx, c) })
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
			if _, err := maps.ParseSwitch(value); err != nil {
				return badParam(name, err)
			}
		}
	}
	return nil
}

// results collects what `muster solve --plan` prints.
type results struct {
	Request
	question        service.Question
	lines           []byte
	jumps, maxJumps int // in all the plans
}

func (r *results) add(ctx context.Context, d *format.Document) error {
	r.question.Plan, r.question.Solver = true, r.solver(r.maxJumps-r.jumps)
	answer, err := r.question.Answer(ctx, d.Problem)
	if errors.As(err, new(service.LongPlanError)) {
		return pastLimit("jumps in a reply's plans", int64(r.maxJumps))
	} else if err != nil {
		return err
	}
	for i := 0; answer.Plan != nil && i < len(answer.Plan.Routes); i++ {
		for _, move := range answer.Plan.Routes[i] {
			r.jumps += len(move)
		}
	}
	r.lines = format.AppendResult(r.lines, d, answer)
	return nil
}
