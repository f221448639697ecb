package format

import "example.com/muster"

// A routeReader reads a plan's routes. It queues them until it has seen their end,
// so that a plan past a limit is refused in little memory.
type routeReader struct {
	*source
	squares, moveLengths, routeLengths numberQueue
	jumps, moves, routes               int
}

func (s *source) routes() ([]muster.Route, *Error) {
	r := routeReader{source: s}
	if err := s.jsonArray("the routes", r.route); err != nil {
		return nil, err
	}
	return r.all(), nil
}

func (r *routeReader) route() *Error {
	if r.routes++; r.routes > muster.MaxPieces {
		return r.pastLimit(r.Offset(), muster.MaxPieces, "pieces")
	}
	before := r.moves
	err := r.jsonArray("a route", r.move)
	r.routeLengths.push(int64(r.moves - before))
	return err
}

func (r *routeReader) move() *Error {
	if r.moves++; r.moves > muster.MaxPlanJumps { // even if they are empty, which is illegal
		return r.tooManyJumps()
	}
	before := r.jumps
	err := r.jsonArray("a move", r.jump)
	r.moveLengths.push(int64(r.jumps - before))
	return err
}

func (r *routeReader) jump() *Error {
	if r.jumps++; r.jumps > muster.MaxPlanJumps {
		return r.tooManyJumps()
	}
	square, err := r.jsonSquare()
	r.squares.pushSquare(square)
	return err
}

func (r *routeReader) tooManyJumps() *Error {
	return r.pastLimit(r.Offset(), muster.MaxPlanJumps, "jumps in a plan")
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
