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
)

// ErrCannotHold is what [Write] wraps when the format cannot express the cases.
var ErrCannotHold = errors.New("cannot hold")

// Write writes the cases' problems in JSON, Rider, Camelot or IOI. For any other
// format the error is [errors.ErrUnsupported]. If a problem is not valid, or the
// format cannot hold it ([ErrCannotHold]), nothing is written.
//
// JSON holds everything, a case a line. A judge's format is written exactly in the
// judge's layout, and holds what the judge's problem has, at any size: an open
// board and the total, with riders on distinct squares, or with knights and a king
// who rides. It drops names, and puts riders in reading order and the king first.
// Camelot holds one case. Rider sorts the pieces, and it writes every square, as
// JSON does of a board with walls.
func Write(w io.Writer, f Format, cases ...Case) error {
	var fits func(*muster.Problem) string // returns what does not
	var write func(*bufio.Writer, *Case)
	switch f {
	case JSON:
		fits, write = func(*muster.Problem) string { return "" }, writeJSON
	case Rider:
		fits, write = fitsRider, writeRider
	case Camelot:
		fits, write = fitsCamelot, writeCamelot
	case IOI:
		fits, write = fitsIOI, writeIOI
	default:
		return fmt.Errorf("writing %v: %w; the formats that can be written are json, rider, camelot and ioi", f, errors.ErrUnsupported)
	}
	if len(cases) == 0 || f == Camelot && len(cases) > 1 {
		return fmt.Errorf("%v %w %d cases", f, ErrCannotHold, len(cases))
	}
	for i := range cases {
		if err := cases[i].Problem.Validate(); err != nil {
			return fmt.Errorf("case %d: %w", i+1, err)
		}
		if misfit := fits(&cases[i].Problem); misfit != "" {
			return fmt.Errorf("case %d: %v %w %s", i+1, f, ErrCannotHold, misfit)
		}
	}
	out := bufio.NewWriter(w)
	if f == Rider {
		fmt.Fprintln(out, len(cases))
	}
	for i := range cases {
		write(out, &cases[i])
	}
	return out.Flush()
}

// fitsJudge lets NoCornerCutting pass, as it means nothing without walls.
func fitsJudge(p *muster.Problem) string {
	switch {
	case p.Board.HasWalls():
		return "walls"
	case p.Objective != muster.Total:
		return "the objective " + p.Objective.String()
	case len(p.MeetAt) > 0:
		return "a choice of meeting squares"
	}
	return ""
}

func fitsRider(p *muster.Problem) string {
	if int64(p.Board.Width()+1)*int64(p.Board.Height()) > MaxCaseBytes/2 {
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
	return fitsJudge(p)
}

func inReadingOrder(pieces []muster.Piece) []muster.Piece {
	pieces = slices.Clone(pieces)
	slices.SortFunc(pieces, func(a, b muster.Piece) int { return cmp.Or(a.At.Y-b.At.Y, a.At.X-b.At.X) })
	return pieces
}

func writeRider(out *bufio.Writer, c *Case) {
	board, pieces := c.Problem.Board, inReadingOrder(c.Problem.Pieces)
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

func fitsCamelot(p *muster.Problem) string {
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
	return fitsJudge(p)
}

func fitsIOI(p *muster.Problem) string {
	if p.Board.Width() != 8 || p.Board.Height() != 8 {
		return "a board other than 8x8"
	}
	return fitsCamelot(p)
}

// courtNames returns the names of the pieces' squares in capitals, the king's first.
func courtNames(p *muster.Problem) []string {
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

func writeCamelot(out *bufio.Writer, c *Case) {
	const knightsALine = 10
	fmt.Fprintf(out, "%d %d", c.Problem.Board.Height(), c.Problem.Board.Width())
	for i, name := range courtNames(&c.Problem) {
		gap, rank := ' ', strings.IndexAny(name, "123456789")
		if i == 0 || i%knightsALine == 1 {
			gap = '\n'
		}
		fmt.Fprintf(out, "%c%s %s", gap, name[:rank], name[rank:])
	}
	out.WriteByte('\n')
}

func writeIOI(out *bufio.Writer, c *Case) {
	fmt.Fprintln(out, strings.Join(courtNames(&c.Problem), ""))
}

func writeJSON(out *bufio.Writer, c *Case) {
	p := &c.Problem
	writeJSONBoard(out, p.Board)
	if p.Objective != muster.Total {
		fmt.Fprintf(out, `, "objective": "%v"`, p.Objective)
	}
	if p.NoCornerCutting {
		out.WriteString(`, "cornerCutting": false`)
	}
	if len(p.MeetAt) > 0 {
		out.WriteString(`, "meetAt": [`)
		for i, s := range p.MeetAt {
			out.Write(appendSquare(appendComma(out.AvailableBuffer(), i), s, ", "))
		}
		out.WriteByte(']')
	}
	out.WriteString(`, "pieces": [`)
	for i, piece := range p.Pieces {
		text := appendSquare(append(appendComma(out.AvailableBuffer(), i), `{"at": `...), piece.At, ", ")
		if piece.Kind != muster.Knight {
			text = appendJSONString(append(text, `, "kind": `...), piece.Kind.String())
		}
		if piece.Speed > 1 {
			text = appendInt(append(text, `, "speed": `...), piece.Speed)
		}
		if piece.Passenger {
			text = append(text, `, "passenger": true`...)
		}
		if i < len(c.Names) && c.Names[i] != "" {
			text = appendJSONString(append(text, `, "name": `...), c.Names[i])
		}
		out.Write(append(text, '}'))
	}
	out.WriteString("]}\n")
}

func writeJSONBoard(out *bufio.Writer, b *muster.Board) {
	if !b.HasWalls() {
		fmt.Fprintf(out, `{"width": %d, "height": %d`, b.Width(), b.Height())
		return
	}
	out.WriteString(`{"rows": [`)
	for y := range b.Height() {
		out.Write(append(appendComma(out.AvailableBuffer(), y), '"'))
		for x := range b.Width() {
			square := byte('.')
			if b.IsWall(muster.Square{X: x, Y: y}) {
				square = '#'
			}
			out.WriteByte(square)
		}
		out.WriteByte('"')
	}
	out.WriteByte(']')
}
