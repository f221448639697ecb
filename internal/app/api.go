package app

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"example.com/muster/format"
	"example.com/muster/internal/service"
	"example.com/muster/maps"
)

// API answers every case of the body as `muster solve --plan` does. The parameters are that command's flags.
var API = apiClient.handler(solveAll, "threads", "json", "plan")

func solveAll(c *call) (any, error) {
	for _, value := range c.params["threads"] {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return nil, badParam("threads", fmt.Errorf("%.40q is not a number of threads", value))
		}
		c.Threads = min(c.Threads, cmp.Or(n, c.Threads))
	}
	for _, name := range []string{"json", "plan"} { // the reply is both anyway
		for _, value := range c.params[name] {
			if _, err := maps.ParseSwitch(value); err != nil {
				return nil, badParam(name, err)
			}
		}
	}
	out := results{call: c, maxJumps: maxJumps}
	err := c.eachCase(c.body, c.Options, out.add)
	return Reply{"application/x-ndjson", out.lines}, err
}

// results collects what `muster solve --plan` prints.
type results struct {
	*call
	lines           []byte
	jumps, maxJumps int // in all the plans
}

func (r *results) add(d *format.Document) error {
	r.wantRoutes(r.maxJumps - r.jumps)
	answer, err := r.Answer(r.Context, d.Problem)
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
