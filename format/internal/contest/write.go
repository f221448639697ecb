package contest

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
)

// judgeMisfit names something in p that no judge's format can hold, or returns "". It ignores
// NoCornerCutting, which means nothing without walls.
func judgeMisfit(p *muster.Problem) string {
	switch {
	case p.Board.HasTerrain():
		return "terrain"
	case p.Board.HasWalls():
		return "walls"
	case !p.Board.Uniform():
		return "hexes"
	case p.Turns:
		return "the rule of turns"
	case slices.ContainsFunc(p.Pieces, func(piece muster.Piece) bool { return piece.Weight > 1 || piece.Weight == muster.Weightless }):
		return "weights"
	case p.Objective != muster.Total:
		return "the objective " + p.Objective.String()
	case p.Sites != nil:
		return "sites"
	case len(p.MeetAt) > 0:
		return "a choice of meeting squares"
	}
	return ""
}

func riderMisfit(p *muster.Problem) string {
	if misfit := judgeMisfit(p); misfit != "" {
		return misfit
	}
	if int64(p.Board.Width()+1)*int64(p.Board.Height()) > scan.MaxUnit/2 {
		return "so large a board"
	}
	pieces := inReadingOrder(p.Pieces)
	for i, piece := range pieces {
		switch {
		case piece.Kind != muster.Knight:
			return "the kind " + piece.Kind.String()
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

func inReadingOrder(pieces []muster.Piece) []muster.Piece {
	pieces = slices.Clone(pieces)
	slices.SortFunc(pieces, func(a, b muster.Piece) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return pieces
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

func isPassenger(p muster.Piece) bool { return p.Passenger }

func camelotMisfit(p *muster.Problem) string {
	if misfit := judgeMisfit(p); misfit != "" {
		return misfit
	}
	if !slices.ContainsFunc(p.Pieces, isPassenger) {
		return "a problem without a king as its passenger"
	}
	for _, piece := range p.Pieces {
		switch {
		case piece.Passenger && piece.Kind != muster.King:
			return "a passenger that is not a king"
		case !piece.Passenger && piece.Kind != muster.Knight:
			return "the kind " + piece.Kind.String() + " beside its passenger"
		case piece.Speed > 1:
			return "a speed above 1"
		}
	}
	return ""
}

func ioiMisfit(p *muster.Problem) string {
	if p.Board.Width() != 8 || p.Board.Height() != 8 {
		return "a board other than 8x8"
	}
	return camelotMisfit(p)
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

func writeIOI(out *bufio.Writer, p *muster.Problem) {
	fmt.Fprintln(out, strings.Join(squareNames(p), ""))
}
