package format

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/json"
	"example.com/muster/internal/record"
)

// ErrCannotHold is what [Write] wraps when the format cannot express the cases.
var ErrCannotHold = errors.New("cannot hold")

// Write writes documents in JSON, Rider, Camelot or IOI. For any other format the error is
// [errors.ErrUnsupported]. If a problem is not valid, or the format cannot hold it ([ErrCannotHold]),
// nothing is written.
//
// JSON holds everything, with one case on each line. A judge's format is written exactly in the judge's
// layout, at any size. It holds only what the judge's problem has: a uniform board, the total as the
// objective, and either riders on distinct squares or knights and a king who rides. It drops names, and
// puts riders in reading order and the king first. Camelot holds only one case.
func Write(w io.Writer, f Format, documents ...Document) error {
	if f != JSON && f != Rider && f != Camelot && f != IOI {
		return fmt.Errorf("writing %v: %w; the formats that can be written are json, rider, camelot and ioi", f, errors.ErrUnsupported)
	}
	if len(documents) == 0 || f == Camelot && len(documents) > 1 {
		return fmt.Errorf("%v %w %d cases", f, ErrCannotHold, len(documents))
	}
	documents = slices.Clone(documents)
	for i := range documents {
		p, err := documents[i].Problem.Explicit()
		if documents[i].Problem = p; err != nil {
			return fmt.Errorf("case %d: %w", i+1, err)
		}
		if what := cannotHold(f, &p); what != "" {
			return fmt.Errorf("case %d: %v %w %s", i+1, f, ErrCannotHold, what)
		}
	}
	out := bufio.NewWriter(w)
	if f == Rider {
		fmt.Fprintln(out, len(documents))
	}
	for i := range documents {
		switch d := &documents[i]; f {
		case JSON:
			w := writer{json.Writer{Out: out}, d}
			w.Object(w.problem)
			out.Write(append(w.Text, '\n'))
		case Rider:
			writeRider(out, &d.Problem)
		case Camelot:
			writeCamelot(out, &d.Problem)
		case IOI:
			fmt.Fprintln(out, strings.Join(squareNames(&d.Problem), ""))
		}
	}
	return out.Flush()
}

// cannotHold names something in p that the format cannot hold, or returns "". It ignores NoCornerCutting,
// which means nothing without walls.
func cannotHold(f Format, p *muster.Problem) string {
	switch b := p.Board; {
	case f == JSON:
		return ""
	case b.HasTerrain():
		return "terrain"
	case b.HasWalls():
		return "walls"
	case !b.Uniform():
		return "hexes"
	case p.Turns:
		return "the rule of turns"
	case p.Objective != muster.Total:
		return "the objective " + p.Objective.String()
	case p.Sites != nil:
		return "sites"
	case len(p.MeetAt) > 0:
		return "a choice of meeting squares"
	case slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool { return record.WeightOf(piece) != 1 }):
		return "weights"
	case f == Rider && int64(b.Width()+1)*int64(b.Height()) > MaxCaseBytes/2:
		return "so large a board"
	case f == IOI && (b.Width() != 8 || b.Height() != 8):
		return "a board other than 8x8"
	case f != Rider && !slices.ContainsFunc(p.Pieces, isPassenger):
		return "a problem without a king as its passenger"
	}
	pieces := inReadingOrder(p.Pieces)
	for i, piece := range pieces {
		switch rides := piece.Passenger && f != Rider; {
		case rides && piece.Kind != muster.King:
			return "a passenger that is not a king"
		case !rides && piece.Kind != muster.Knight:
			return "the kind " + piece.Kind.String()
		case f != Rider && piece.Speed > 1:
			return "a speed above 1"
		case f != Rider:
		case piece.Passenger:
			return "a passenger"
		case piece.Speed > 9:
			return "a speed above 9"
		case i > 0 && piece.At == pieces[i-1].At:
			return "two pieces on " + p.Board.Name(piece.At)
		}
	}
	return ""
}

func isPassenger(p muster.Piece) bool { return p.Passenger }

func inReadingOrder(pieces []muster.Piece) []muster.Piece {
	return slices.SortedFunc(slices.Values(pieces), func(a, b muster.Piece) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) })
}

func writeRider(out *bufio.Writer, p *muster.Problem) {
	board, pieces := p.Board, inReadingOrder(p.Pieces)
	fmt.Fprintf(out, "\n%d %d\n", board.Height(), board.Width())
	for y := range board.Height() {
		for x := range board.Width() {
			square := byte('.')
			if len(pieces) > 0 && pieces[0].At == (muster.Square{X: x, Y: y}) {
				square, pieces = byte('0'+max(pieces[0].Speed, 1)), pieces[1:]
			}
			out.WriteByte(square)
		}
		out.WriteByte('\n')
	}
}

// squareNames returns the names of the pieces' squares in capitals, the king's first.
func squareNames(p *muster.Problem) []string {
	names := make([]string, 1, len(p.Pieces))
	for _, piece := range p.Pieces {
		if name := strings.ToUpper(p.Board.Name(piece.At)); piece.Passenger {
			names[0] = name
		} else {
			names = append(names, name)
		}
	}
	return names
}

func writeCamelot(out *bufio.Writer, p *muster.Problem) {
	const knightsALine = 10
	fmt.Fprintf(out, "%d %d", p.Board.Height(), p.Board.Width())
	for i, name := range squareNames(p) {
		gap, rank := ' ', strings.IndexAny(name, "123456789")
		if i == 0 || i%knightsALine == 1 {
			gap = '\n'
		}
		fmt.Fprintf(out, "%c%s %s", gap, name[:rank], name[rank:])
	}
	out.WriteByte('\n')
}
