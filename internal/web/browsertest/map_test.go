package browsertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"example.com/muster"
)

// rubble returns 256 knights on 512 by 512 squares, of which a fifth are walls.
func rubble(p tab) muster.Problem {
	const side = 512
	random := rand.New(rand.NewPCG(1998, 0))
	board, err := muster.NewBoardFunc(side, side, func(muster.Square) bool { return random.IntN(5) == 0 })
	p.check(err)
	problem := muster.Problem{Board: board}
	for len(problem.Pieces) < 256 {
		if at := (muster.Square{X: random.IntN(side), Y: random.IntN(side)}); !board.IsWall(at) {
			problem.Pieces = append(problem.Pieces, muster.Piece{At: at})
		}
	}
	return problem
}

func movingAIMap(b *muster.Board) string {
	var text strings.Builder
	fmt.Fprintf(&text, "type octile\nheight %d\nwidth %d\nmap\n", b.Height(), b.Width())
	for y := range b.Height() {
		row := []byte(strings.Repeat(".", b.Width()) + "\n")
		for x := range b.Width() {
			if b.IsWall(muster.Square{X: x, Y: y}) {
				row[x] = '@'
			}
		}
		text.Write(row)
	}
	return text.String()
}

func piecesCSV(pieces []muster.Piece) string {
	text := "x,y,kind\n"
	for _, piece := range pieces {
		text += fmt.Sprintf("%d,%d,knight\n", piece.At.X, piece.At.Y)
	}
	return text
}

// awaitSolve is awaitOracle for a problem too large for the slow solver.
func (p tab) awaitSolve(problem muster.Problem) {
	p.Helper()
	want, err := muster.Solve(p.Context(), problem)
	p.check(err)
	await(p, `["#cost", "#least"].map((id) => $(id).textContent.replaceAll(",", "")).join()`, fmt.Sprintf("%d,%[1]d", want.Cost))
	p.awaitPart("#verdict", fmt.Sprintf("Meet on %s [%d,\u00a0%d].", problem.Board.Name(want.Meet), want.Meet.X, want.Meet.Y))
}

func TestALargeMap(t *testing.T) {
	p := openTab(t, "")
	problem := rubble(p)
	p.drop(p.file("pieces.csv", piecesCSV(problem.Pieces)), p.file("rubble.map", movingAIMap(problem.Board)))
	p.confirm("256 pieces")
	p.awaitSolve(problem)
	p.awaitPart("#link-note", "too big for a link")
	await(p, `location.hash.startsWith("#v1.")`, false)
	p.screenshot("map")

	x, y := problem.Pieces[0].At.X, problem.Pieces[0].At.Y
	at := p.squareXY(x, y)
	call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: at.X, Y: at.Y, DeltaX: 1, DeltaY: -1500})
	await(p, "state.camera?.scale > 16", true)
	at = p.squareXY(x, y)
	p.drag(p.squareXY(x+2, y), p.squareXY(x+5, y))
	if now := p.squareXY(x, y); now.X <= at.X {
		t.Errorf("panning to the right moved the knight from %v to %v", at, now)
	}
	p.screenshot("map-zoomed")

	p.click(p.squareXY(x, y))
	p.press("#remove")
	problem.Pieces = problem.Pieces[1:]
	p.awaitSolve(problem)

	p.press("#zoom-fit")
	p.usePhone()
	p.prefer("dark")
	p.screenshot("map-phone-dark")
}
