package json

import (
	"example.com/muster"
	"example.com/muster/format/internal/lex"
)

// A routeReader reads a plan's routes. It queues them until it has seen their end,
// so that a plan past a limit is refused in little memory.
type routeReader struct {
	*tokens
	squares, moveLengths, routeLengths numberQueue
	jumps, moves, routes               int
}

func (t *tokens) routes() ([]muster.Route, *lex.Error) {
	r := routeReader{tokens: t}
	if err := t.array("the routes", r.route); err != nil {
		return nil, err
	}
	return r.all(), nil
}

func (r *routeReader) route() *lex.Error {
	if r.routes++; r.routes > muster.MaxPieces {
		return r.PastLimit(r.Offset(), muster.MaxPieces, "pieces")
	}
	before := r.moves
	err := r.array("a route", r.move)
	r.routeLengths.push(int64(r.moves - before))
	return err
}

func (r *routeReader) move() *lex.Error {
	if r.moves++; r.moves > muster.MaxPlanJumps { // even if they are empty, which is illegal
		return r.tooManyJumps()
	}
	before := r.jumps
	err := r.array("a move", r.jump)
	r.moveLengths.push(int64(r.jumps - before))
	return err
}

func (r *routeReader) jump() *lex.Error {
	if r.jumps++; r.jumps > muster.MaxPlanJumps {
		return r.tooManyJumps()
	}
	square, err := r.square()
	r.squares.pushSquare(square)
	return err
}

func (r *routeReader) tooManyJumps() *lex.Error {
	return r.PastLimit(r.Offset(), muster.MaxPlanJumps, "jumps in a plan")
}

func (r *routeReader) all() []muster.Route {
	squares := make([]muster.Square, r.jumps)
	for i := range squares {
		squares[i] = r.squares.popSquare()
	}
	moves := divide[muster.Move](squares, &r.moveLengths, r.moves)
	return divide[muster.Route](moves, &r.routeLengths, r.routes)
}

// divide cuts whole into n parts of the queued lengths.
func divide[Part ~[]E, E any](whole []E, lengths *numberQueue, n int) []Part {
	parts := make([]Part, n)
	for i := range parts {
		length := lengths.pop()
		parts[i], whole = whole[:length:length], whole[length:]
	}
	return parts
}
