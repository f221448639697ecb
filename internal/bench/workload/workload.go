// Package workload has the benchmarks' maps and pieces.
package workload

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// Crowd is how many pieces a map has.
const Crowd = 16384

var background = context.Background()

// A Map is a board with a crowd of pieces that can meet.
type Map struct {
	Name   string
	Board  *muster.Board
	Pieces []muster.Piece
	Totals map[int]int64 // the published answers, by how many of the first pieces; may be nil
}

// First returns the problem of the first n pieces.
func (m Map) First(n int) muster.Problem {
	return muster.Problem{Board: m.Board, Pieces: m.Pieces[:n]}
}

// Maps returns the maps that bench/expected.tsv in the shared folder lists, or
// generated ones if there is no such file. Their pieces are knights.
func Maps(shared string) ([]Map, error) {
	table, err := os.ReadFile(filepath.Join(shared, "bench", "expected.tsv"))
	if errors.Is(err, fs.ErrNotExist) {
		return []Map{Scattered(512, 5, Crowd), Scattered(512, 30, Crowd), Rooms(512, Crowd)}, nil
	}
	if err != nil {
		return nil, err
	}
	var all []Map
	for _, line := range rows(table) {
		name, pieces, total := "", 0, int64(0)
		if _, err := fmt.Sscan(line, &name, &pieces, &total); err != nil {
			return nil, fmt.Errorf("expected.tsv: %w", err)
		}
		if len(all) == 0 || all[len(all)-1].Name != name {
			m, err := load(shared, name)
			if err != nil {
				return nil, err
			}
			all = append(all, m)
		}
		all[len(all)-1].Totals[pieces] = total
	}
	return all, nil
}

// rows returns the lines below a table's header.
func rows(table []byte) []string {
	_, body, _ := strings.Cut(string(table), "\n")
	return slices.Collect(strings.Lines(body))
}

func load(shared, name string) (Map, error) {
	drawing, err := os.Open(filepath.Join(shared, "data", "maps", name+".map"))
	if err != nil {
		return Map{}, err
	}
	defer drawing.Close()
	board, err := format.ReadMap(drawing, format.Options{Name: drawing.Name()})
	if err != nil {
		return Map{}, err
	}
	knights, err := os.Open(filepath.Join(shared, "bench", name+".csv"))
	if err != nil {
		return Map{}, err
	}
	defer knights.Close()
	c, err := format.NewReader(knights, format.Options{Name: knights.Name(), Board: board}).Next()
	if err != nil {
		return Map{}, err
	}
	return Map{name, board, c.Problem.Pieces, map[int]int64{}}, nil
}

// Scattered returns a square map with a percentage of walls, placed at random.
func Scattered(side, percent, knights int) Map {
	random := rand.New(rand.NewPCG(1, uint64(percent)))
	return generate(fmt.Sprintf("scattered-%d-%d", side, percent), side, knights, func(muster.Square) bool { return random.IntN(100) < percent })
}

// Rooms returns a square map of rooms with thick walls and narrow doors.
func Rooms(side, knights int) Map {
	return generate(fmt.Sprintf("rooms-%d", side), side, knights, func(s muster.Square) bool {
		x, y := (s.X+16)%32, (s.Y+16)%32
		return min(x, y) < 3 && max(x, y)/4 != 2+(s.X/32*7+s.Y/32*3)%5
	})
}

func generate(name string, side, knights int, isWall func(muster.Square) bool) Map {
	board := must(muster.NewBoardFunc(side, side, isWall))
	random := rand.New(rand.NewPCG(2, uint64(side)))
	var pieces []muster.Piece
	for len(pieces) < 2*knights {
		if at := (muster.Square{X: random.IntN(side), Y: random.IntN(side)}); !board.IsWall(at) {
			pieces = append(pieces, muster.Piece{At: at})
		}
	}
	return Map{Name: name, Board: board, Pieces: Connected(board, pieces, muster.Knight)[:knights]}
}

// Connected returns the pieces as another kind, keeping those in the part of the
// board that holds the most of them.
func Connected(board *muster.Board, pieces []muster.Piece, kind muster.Kind) (most []muster.Piece) {
	for len(pieces) > len(most) {
		reach := must(muster.Costs(background, muster.Problem{Board: board, Pieces: []muster.Piece{{At: pieces[0].At, Kind: kind}}}))
		var inside, outside []muster.Piece
		for _, piece := range pieces {
			piece.Kind = kind
			if _, ok := reach.At(piece.At); ok {
				inside = append(inside, piece)
			} else {
				outside = append(outside, piece)
			}
		}
		if pieces = outside; len(inside) > len(most) {
			most = inside
		}
	}
	return most
}

// must is for calls on generated input, which can fail only by a bug here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
