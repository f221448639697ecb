package app

// This file answers what the page asks about a position. The types of its replies are in the page's server.js.

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
	"example.com/muster/internal/service"
)

// setup tells the page what it needs to start.
func setup(context.Context, Request) (any, error) {
	var names []string
	glyphs := map[string]render.Glyph{}
	for _, k := range []muster.Kind{
		muster.Knight, muster.King, muster.Queen, muster.Rook, muster.Bishop, muster.Wazir,
		muster.Ferz, muster.Dabbaba, muster.Alfil, muster.Camel, muster.Zebra, muster.Giraffe,
	} {
		names, glyphs[k.String()] = append(names, k.String()), render.GlyphOf(k)
	}
	return object{
		"kinds":  names,
		"glyphs": glyphs,
		"limits": object{
			"bytes": MaxBytes, "squares": maxSquares, "side": muster.MaxSide, "pieces": MaxPieces, "speed": muster.MaxSpeed,
			"weight": muster.MaxWeight, "classes": muster.MaxClasses, "best": maxBest, "sites": muster.MaxSites, "terrainSpeed": muster.MaxTerrainSpeed,
		},
	}, nil
}

// kind checks the name of a kind, and gives its usual spelling and its picture.
func kind(_ context.Context, r Request) (any, error) {
	k, err := muster.ParseKind(r.Params.takeOne("name"))
	if err != nil {
		return nil, err
	}
	return object{"kind": k.String(), "glyph": render.GlyphOf(k)}, nil
}

// position reads the problem in the body, and the question in the parameters "best", "spread" and "apart".
func (r Request) position(ctx context.Context, jumps int) (*format.Document, service.Question, error) {
	v, err := r.limitedFlags(ctx)
	if err != nil {
		return nil, v.Question, err
	}
	v.Plan, v.Solver = true, r.solver(jumps)
	d, err := readPosition(r.Body)
	if err != nil {
		refusal := refusalOf(err, pageVoice)
		refusal.Unreadable = true
		return nil, v.Question, refusal
	}
	return d, v.Question, nil
}

// solvePosition replies with what `muster solve --json` prints, and with what else the page shows, bar the
// heat map.
func solvePosition(ctx context.Context, r Request) (any, error) {
	d, q, err := r.position(ctx, maxDrawnJumps)
	if err != nil {
		return nil, err
	}
	p, reply := d.Problem, object{}
	found, err := q.Answer(ctx, p)
	switch {
	case errors.As(err, new(service.LongPlanError)):
		reply["note"], err = fmt.Sprintf("The routes are left out: they have more than %d jumps.", maxDrawnJumps), nil
	case err != nil:
	case !found.Feasible:
		reply["reason"] = found.Reason.String()
		reply["faults"], err = piecesAtFault(ctx, &q, p, found.Reason)
	case len(p.Pieces) > 0:
		err = addPlan(reply, p, *found.Plan)
	}
	if err != nil {
		return nil, err
	}
	if found.Feasible && found.Placement != nil {
		siteOf := make([]int, len(p.Pieces))
		for i, j := range found.Placement.Journeys {
			siteOf[i] = j.Site
		}
		reply["siteOf"] = siteOf
	}
	reply["unit"], found.Plan = unitOf(p), nil
	var printed map[string]json.RawMessage
	err = json.Unmarshal(format.AppendResult(nil, d, found), &printed)
	for key, value := range printed {
		if reply[key] == nil {
			reply[key] = value
		}
	}
	return reply, err
}

func addPlan(reply object, p muster.Problem, plan muster.Plan) error {
	if plan.Places != nil {
		reply["spread"] = json.Number(p.FormatCost(plan.Cost))
	}
	if reply["plan"] = timelineOf(p, plan); !p.Board.HasTerrain() {
		return nil
	}
	units, err := p.RouteCosts(plan)
	costs := make([]json.Number, len(units))
	for i, cost := range units {
		costs[i] = json.Number(p.FormatJourney(cost))
	}
	reply["pieceCosts"] = costs
	return err
}

// unitOf names what the problem's first objective counts.
func unitOf(p muster.Problem) string {
	switch {
	case p.Board.HasTerrain() && !p.Turns:
		return "cost"
	case p.Objective == muster.Makespan || p.Objective == muster.MakespanTotal:
		return "turn"
	}
	return "move"
}

// piecesAtFault returns the pieces to mark. Of two that cannot meet, one that
// reaches at most half as many squares as the other is shut in, and alone at fault.
func piecesAtFault(ctx context.Context, q *service.Question, p muster.Problem, reason muster.Reason) ([]int, error) {
	blamed := reason.Pieces()
	if len(blamed) != 2 {
		return blamed, nil
	}
	both, err := q.Reach(ctx, p, reason)
	if err != nil {
		return nil, err
	}
	var reach [2]int
	for i, costs := range both {
		for square := range squaresOf(p.Board) {
			if _, ok := costs.At(square); ok {
				reach[i]++
			}
		}
	}
	for i := range reach {
		if 2*reach[i] <= reach[1-i] {
			return blamed[i : i+1], nil
		}
	}
	return blamed, nil
}

// heatMap replies with little-endian float64s, which the page can use without parsing: the least cost, the
// greatest, and then each square's in reading order. It is -1 where the pieces cannot meet. With sites, a
// cost is that of the first piece to the nearest existing site, and each square's site follows the costs.
func heatMap(ctx context.Context, r Request) (any, error) {
	d, q, err := r.position(ctx, 0)
	if err != nil {
		return nil, err
	}
	p := d.Problem
	if p.Sites != nil {
		return catchments(ctx, p)
	}
	if why := render.OverBudget(p.Board, len(p.Pieces)); why != "" {
		return nil, fmt.Errorf("the heat map and the ties are left out: %s", why)
	}
	costs, err := muster.Costs(ctx, p, q.Solver...)
	if err != nil {
		return nil, err
	}
	least, most, ok := costs.Range()
	if !ok {
		return nil, errors.New("the pieces cannot meet")
	}
	unit := math.Pow10(p.Decimals())
	numbers := []float64{float64(least) / unit, float64(most) / unit}
	for square := range squaresOf(p.Board) {
		if cost, ok := costs.At(square); ok {
			numbers = append(numbers, float64(cost)/unit)
		} else {
			numbers = append(numbers, -1)
		}
	}
	return littleEndian(numbers), nil
}

func catchments(ctx context.Context, p muster.Problem) (any, error) {
	var to []muster.Site
	for _, at := range p.Sites.Existing {
		to = append(to, muster.Site{At: at})
	}
	journeys, err := muster.Catchments(ctx, p, 0, to)
	if err != nil {
		return nil, err
	}
	costs, sites, unit := []float64{0, 0}, []float64{}, math.Pow10(p.JourneyDecimals())
	for square := range squaresOf(p.Board) {
		j, cost := journeys.At(square), -1.0
		if j.Site != muster.NoSite {
			cost = float64(j.Cost) / unit
		}
		costs, sites = append(costs, cost), append(sites, float64(j.Site))
	}
	costs[1] = slices.Max(costs)
	return littleEndian(costs, sites), nil
}

// littleEndian replies with some lists of numbers, one after another.
func littleEndian(lists ...any) Reply {
	reply := Reply{ContentType: "application/octet-stream"}
	for _, list := range lists {
		reply.Body, _ = binary.Append(reply.Body, binary.LittleEndian, list) // numbers have a fixed size
	}
	return reply
}

// squaresOf yields a board's squares in reading order.
func squaresOf(b *muster.Board) iter.Seq[muster.Square] {
	return func(yield func(muster.Square) bool) {
		for i := range b.Width() * b.Height() {
			if !yield(muster.Square{X: i % b.Width(), Y: i / b.Width()}) {
				return
			}
		}
	}
}

// export writes the position in the body as the parameter "as" says: as a problem, or as
// `muster explain` writes "svg", "csv" or "geojson", for the square "meet" or the best.
// The other parameters are those of solvePosition.
func export(ctx context.Context, r Request) (any, error) {
	as, meet := r.Params.takeOne("as"), r.Params.takeOne("meet")
	d, q, err := r.position(ctx, maxJumps)
	if err != nil {
		return nil, err
	}
	p, o := d.Problem, render.OptionsOf(d)
	o.Best, o.Apart, o.Spread, o.Solver = q.Best, q.Apart, q.Spread, q.Solver
	if meet != "" {
		square, err := d.ParseSquare(meet)
		if p.MeetAt = []muster.Square{square}; err != nil {
			return nil, err
		}
	}
	var file bytes.Buffer
	switch as {
	case "csv":
		err = render.CSV(ctx, &file, p, o)
	case "geojson":
		err = render.GeoJSON(ctx, &file, p, o)
	case "svg":
		var scene *render.Scene
		if scene, err = render.NewScene(ctx, p, o); err != nil {
			break
		}
		if meet != "" { // the user chose this square, so do not show it as a rule or as the best
			scene.Problem.MeetAt, scene.Costs, scene.Ties = d.Problem.MeetAt, nil, nil
			scene.Notes = append(scene.Notes, "The meeting square was chosen by hand, and may not be the best.")
		}
		err = scene.SVG(&file)
	default:
		var f format.Format
		if f, err = format.ParseFormat(as); err == nil {
			err = format.Write(&file, f, *d)
		}
	}
	return Reply{"application/octet-stream", file.Bytes()}, err
}
