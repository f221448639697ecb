package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/render"
	"example.com/muster/internal/service"
	"example.com/muster/internal/slice"
)

// Page has the page's handlers. Its server.js has their names, and the types of their replies.
var Page = map[string]Handler{
	"setup":  pageClient.handler(setup),
	"kind":   pageClient.handler(kind, "name"),
	"read":   pageClient.handler(read, "file", "role", "case", "board-bytes", "on-board"),
	"solve":  pageClient.handler(ofPosition(maxDrawnJumps, solvePosition)),
	"costs":  pageClient.handler(ofPosition(0, heatMap)),
	"export": pageClient.handler(ofPosition(maxJumps, export), "as", "meet"),
}

// setup tells the page what it needs to start.
func setup(*call) (any, error) {
	kinds, glyphs := []muster.Kind{
		muster.Knight, muster.King, muster.Queen, muster.Rook, muster.Bishop, muster.Wazir,
		muster.Ferz, muster.Dabbaba, muster.Alfil, muster.Camel, muster.Zebra, muster.Giraffe,
	}, object{}
	for _, k := range kinds {
		glyphs[k.String()] = render.GlyphOf(k)
	}
	return object{"kinds": kinds, "glyphs": glyphs, "limits": object{
		"bytes": MaxBytes, "squares": maxSquares, "side": muster.MaxSide, "pieces": MaxPieces, "speed": muster.MaxSpeed,
		"weight": muster.MaxWeight, "classes": muster.MaxClasses, "best": maxBest, "sites": muster.MaxSites,
		"terrainSpeed": muster.MaxTerrainSpeed,
	}}, nil
}

// kind checks the name of a kind, and gives its usual spelling and its picture.
func kind(c *call) (any, error) {
	k, err := muster.ParseKind(c.params.first("name"))
	return object{"kind": k, "glyph": render.GlyphOf(k)}, err
}

// readPosition reads what the page sends, which is one problem in the JSON format.
func (c *call) readPosition(text []byte) (*format.Document, error) {
	return c.onlyCase(text, limited(format.Options{Format: format.JSON}))
}

// ofPosition answers a question about the position in the body, with a plan of up to so many jumps.
func ofPosition(jumps int, answer func(*call, service.Query) (any, error)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		d, err := c.readPosition(c.body)
		if err != nil {
			refusal := refusalOf(err, pageVoice)
			refusal.Unreadable = true
			return nil, refusal
		}
		c.wantRoutes(jumps)
		return answer(c, service.Query{Document: *d, Question: c.Question})
	}
}

// inTime returns the problem with the page's limit on the search for sites.
func inTime(p muster.Problem) muster.Problem {
	if p.Sites != nil {
		p.Sites = new(*p.Sites)
		p.Sites.For = min(cmp.Or(p.Sites.For, maxSiting), maxSiting)
	}
	return p
}

// solvePosition replies with what `muster solve --json` prints, and with what else the page shows, bar the
// heat map.
func solvePosition(c *call, q service.Query) (any, error) {
	p, reply := q.Problem, object{}
	found, err := q.Answer(c.Context, inTime(p))
	if errors.As(err, new(service.LongPlanError)) {
		reply["note"] = fmt.Sprintf("The routes are left out: they have more than %d jumps.", maxDrawnJumps)
	} else if err != nil {
		return nil, err
	}
	plan := found.Plan
	found.Plan = nil // the page takes it as a timeline
	printed := json.NewDecoder(bytes.NewReader(format.AppendResult(nil, &q.Document, found)))
	printed.UseNumber()
	if err = printed.Decode(&reply); !found.Feasible {
		reply["reason"] = found.Reason.String()
		reply["faults"], err = piecesAtFault(c.Context, &q, found.Reason)
	} else if found.Placement != nil {
		reply["siteOf"] = slice.Map(found.Placement.Journeys, func(j muster.Journey) any { return j.Site })
	}
	if reply["unit"] = unitOf(&q); plan == nil || len(p.Pieces) == 0 {
		return reply, err
	}
	if reply["plan"] = timelineOf(&q, *plan); plan.Places != nil {
		reply["spread"] = json.Number(p.FormatCost(plan.Cost))
	}
	if p.Board.HasTerrain() {
		var costs []int64
		costs, err = p.RouteCosts(*plan)
		reply["pieceCosts"] = slice.Map(costs, func(cost int64) any { return json.Number(p.FormatJourney(cost)) })
	}
	return reply, err
}

// unitOf names what the problem's first objective counts.
func unitOf(q *service.Query) string {
	if first, _ := q.Objectives(); !q.CountsMoves() {
		return "cost"
	} else if first == muster.Makespan {
		return "turn"
	}
	return "move"
}

func boundsOf(b *muster.Board) image.Rectangle { return image.Rect(0, 0, b.Width(), b.Height()) }

// piecesAtFault returns the pieces to mark. Of two that cannot meet, one that
// reaches at most half as many squares as the other is shut in, and alone at fault.
func piecesAtFault(ctx context.Context, q *service.Query, reason muster.Reason) ([]int, error) {
	blamed := reason.Pieces()
	if len(blamed) != 2 {
		return blamed, nil
	}
	both, err := q.Reach(ctx, reason)
	reach := slice.Map(both, func(costs *muster.CostMap) (squares int) {
		for at := range render.SquaresIn(boundsOf(q.Problem.Board)) {
			if _, ok := costs.At(at); ok {
				squares++
			}
		}
		return squares
	})
	for i := range reach {
		if 2*reach[i] <= reach[1-i] {
			return blamed[i : i+1], nil
		}
	}
	return blamed, err
}

// heatMap replies with float64s: the least cost of the position's surface, the greatest, and then each
// square's in reading order, or -1. With sites, it is to the existing ones, and each square's site follows.
func heatMap(c *call, q service.Query) (any, error) {
	p, existing := q.Problem, []muster.Site(nil)
	if p.Sites != nil {
		existing = slice.Map(p.Sites.Existing, func(at muster.Square) muster.Site { return muster.Site{At: at} })
	} else if why := render.OverBudget(p.Board, len(p.Pieces)); why != "" {
		return nil, fmt.Errorf("the heat map and the ties are left out: %s", why)
	}
	surface, err := q.Surface(c.Context, existing)
	if err != nil {
		return nil, err
	}
	var costs, sites []float64
	least, most := math.Inf(1), 0.0
	for at := range render.SquaresIn(boundsOf(p.Board)) {
		cost := surface.Number(at, -1)
		if costs = append(costs, cost); cost >= 0 {
			least, most = min(least, cost), max(most, cost)
		}
		if p.Sites != nil {
			sites = append(sites, float64(surface.At(at).Site))
		}
	}
	if least > most && p.Sites == nil {
		return nil, errors.New("the pieces cannot meet")
	}
	return littleEndian(min(least, most), most, costs, sites), nil
}

// export writes the position as the parameter "as" says: as a problem, or as `muster explain` writes "svg",
// "csv" or "geojson", for the square "meet" or the best.
func export(c *call, q service.Query) (_ any, err error) {
	position, meet := q.Document, c.params.first("meet")
	if q.Problem = inTime(q.Problem); meet != "" {
		err = q.MeetOnlyOn(meet)
	}
	var file bytes.Buffer
	switch as := c.params.first("as"); {
	case err != nil:
	case as == "csv":
		err = render.CSV(c.Context, &file, q)
	case as == "geojson":
		err = render.GeoJSON(c.Context, &file, q)
	case as == "svg":
		var scene *render.Scene
		if scene, err = render.NewScene(c.Context, q); err != nil {
			break
		}
		if meet != "" { // the user chose this square, so do not show it as a rule or as the best
			scene.Document, scene.Costs, scene.Ties = position, nil, nil
			scene.Notes = append(scene.Notes, "The meeting square was chosen by hand, and may not be the best.")
		}
		err = scene.SVG(&file)
	default:
		var f format.Format
		if f, err = format.ParseFormat(as); err == nil {
			err = format.Write(&file, f, position)
		}
	}
	return Reply{"application/octet-stream", file.Bytes()}, err
}
