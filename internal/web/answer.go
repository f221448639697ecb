package web

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/http"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
)

// maxDrawnJumps keeps a plan small enough for a browser to take in and draw.
const maxDrawnJumps = 250_000

// An answer is what the page shows of a position, bar the heat map.
type answer struct {
	Feasible bool      `json:"feasible"`
	Cost     int64     `json:"cost"`
	Meet     *pair     `json:"meet,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Faults   []int     `json:"faults,omitempty"`
	Plan     *timeline `json:"plan,omitempty"`
	Note     string    `json:"note,omitempty"` // why there is no plan
}

func (s *Server) answer(ctx context.Context, _ *http.Request, body []byte) (reply, error) {
	c, err := readPosition(ctx, body)
	if err != nil {
		return reply{}, err
	}
	p := c.Problem
	solution, err := muster.Solve(ctx, p, muster.WithThreads(s.threads))
	if err != nil {
		return reply{}, err
	}
	a := answer{Feasible: solution.Feasible, Cost: solution.Cost, Meet: new(pairOf(solution.Meet))}
	switch {
	case !solution.Feasible:
		a = answer{Reason: solution.Reason.String(), Faults: solution.Reason.Pieces()}
	case len(p.Pieces) == 0:
		a.Meet = nil
	case mostJumps(p, solution) > maxDrawnJumps:
		a.Note = routesLeftOut(maxDrawnJumps)
	default:
		plan, err := muster.PlanTo(ctx, p, solution.Meet, muster.WithThreads(s.threads))
		if err != nil {
			return reply{}, err
		}
		a.Plan = new(timelineOf(p, plan))
	}
	return jsonReply(a)
}

func routesLeftOut(limit int) string {
	return fmt.Sprintf("The routes are left out: they may need more than %d jumps.", limit)
}

// costs sends little-endian float64s, which the page can use as they come: the
// least cost, the greatest, and each square's in reading order, -1 for no meeting.
func (s *Server) costs(ctx context.Context, _ *http.Request, body []byte) (reply, error) {
	c, err := readPosition(ctx, body)
	if err != nil {
		return reply{}, err
	}
	width, height := c.Problem.Board.Width(), c.Problem.Board.Height()
	if int64(width*height)*int64(len(c.Problem.Pieces)) > render.HeatBudget {
		return reply{}, fmt.Errorf("the heat map and the ties are left out: squares times pieces is more than %d", render.HeatBudget)
	}
	costs, err := muster.Costs(ctx, c.Problem, muster.WithThreads(s.threads))
	if err != nil {
		return reply{}, err
	}
	least, most, ok := costs.Range()
	if !ok {
		return reply{}, errors.New("the pieces cannot meet")
	}
	numbers := make([]byte, 0, 8*(2+width*height))
	put := func(n int64) { numbers = binary.LittleEndian.AppendUint64(numbers, math.Float64bits(float64(n))) }
	put(least)
	put(most)
	for cell := range width * height {
		cost, ok := costs.At(muster.Square{X: cell % width, Y: cell / width})
		if !ok {
			cost = -1
		}
		put(cost)
	}
	return reply{"application/octet-stream", numbers}, nil
}

// export writes a position in the query's format, or draws it as "svg".
func (s *Server) export(ctx context.Context, r *http.Request, body []byte) (reply, error) {
	c, err := readPosition(ctx, body)
	if err != nil {
		return reply{}, err
	}
	var file bytes.Buffer
	if name := r.URL.Query().Get("format"); name == "svg" {
		err = s.draw(ctx, &file, c)
	} else if f, unknown := format.ParseFormat(name); unknown != nil {
		err = unknown
	} else {
		err = format.Write(&file, f, *c)
	}
	return reply{"application/octet-stream", file.Bytes()}, err
}

func (s *Server) draw(ctx context.Context, file *bytes.Buffer, c *format.Case) error {
	threads := muster.WithThreads(s.threads)
	solution, err := muster.Solve(ctx, c.Problem, threads)
	if err != nil {
		return err
	}
	scene := &render.Scene{Problem: c.Problem, Names: c.Names, Solution: solution}
	if mostJumps(c.Problem, solution) > maxJumps {
		scene.Notes = []string{routesLeftOut(maxJumps)}
	} else if scene, err = render.NewScene(ctx, c.Problem, render.Options{Names: c.Names, Solver: []muster.Option{threads}}); err != nil {
		return err
	}
	return scene.SVG(file)
}
