package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"example.com/muster"
	"example.com/muster/format"
)

// solveAll is POST /api/solve. It answers as `muster solve --plan` does.
func (s *Server) solveAll(ctx context.Context, r *http.Request, body []byte) (reply, error) {
	flags, err := parseFlags(r.URL.RawQuery)
	if err != nil {
		return reply{}, err
	}
	threads := s.threads
	if flags.threads > 0 {
		threads = min(threads, flags.threads)
	}
	var results []byte
	var jumps int64
	err = eachCase(ctx, bytes.NewReader(body), flags.reading, func(c *format.Case) error {
		solution, err := muster.Solve(ctx, c.Problem, muster.WithThreads(threads))
		if err != nil {
			return err
		}
		if jumps += mostJumps(c.Problem, solution); jumps > maxJumps {
			return pastLimit("jumps that a reply's plans may need", maxJumps)
		}
		var plan muster.Plan
		if solution.Feasible {
			plan, err = muster.PlanTo(ctx, c.Problem, solution.Meet, muster.WithThreads(threads))
		}
		results = format.AppendResult(results, c, solution, &plan)
		return err
	})
	return reply{"application/x-ndjson", results}, err
}

// flags are those of `muster solve`, given as query parameters.
type flags struct {
	reading format.Options
	threads int
}

func parseFlags(rawQuery string) (f flags, err error) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return f, fmt.Errorf("the query: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		for _, value := range query[name] {
			if err := f.set(name, value); err != nil {
				return f, fmt.Errorf("the parameter %.40q: %w", name, err)
			}
		}
	}
	return f, nil
}

func (f *flags) set(name, value string) (err error) {
	switch o := &f.reading; name {
	case "format":
		o.Format, err = format.ParseFormat(value)
	case "board":
		if o.Board, err = format.ParseSize(value); err == nil {
			err = checkBoard(o.Board)
		}
	case "objective":
		o.Objective = new(muster.Objective)
		*o.Objective, err = muster.ParseObjective(value)
	case "no-ride":
		o.NoRide, err = parseSwitch(value)
	case "no-corner-cutting":
		o.NoCornerCutting, err = parseSwitch(value)
	case "at":
		o.MeetAt = append(o.MeetAt, value)
	case "threads":
		if f.threads, err = strconv.Atoi(value); err != nil || f.threads < 0 {
			err = fmt.Errorf("%.40q is not a number of threads", value)
		}
	case "json", "plan": // the reply is both anyway
		_, err = parseSwitch(value)
	case "map":
		err = errors.New(`the server reads no files; send the walls in the body, as JSON's "rows"`)
	default:
		err = errors.New("unknown; the parameters are format, board, objective, no-ride, no-corner-cutting, at and threads")
	}
	return err
}

// parseSwitch takes a bare name for true, as the command line does.
func parseSwitch(value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if value != "" && err != nil {
		return false, fmt.Errorf("%.40q is neither true nor false", value)
	}
	return on || value == "", nil
}
