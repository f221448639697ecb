package workload

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"

	"example.com/muster"
	"example.com/muster/maps"
)

// Terrains returns the maps that bench/terrain/expected.tsv in the shared folder lists,
// or generated ones if there is no such file. Their pieces are weighted kings, who cut
// corners and pay √2 for a diagonal. The first map is the largest.
func Terrains(shared string) ([]Map, error) {
	folder := os.DirFS(shared)
	table, err := fs.ReadFile(folder, "bench/terrain/expected.tsv")
	if errors.Is(err, fs.ErrNotExist) {
		return []Map{Hills(1000, Crowd), Hills(512, Crowd)}, nil
	}
	if err != nil {
		return nil, err
	}
	var all []Map
	for _, line := range rows(table) {
		name, totals := "", [3]float64{}
		if _, err := fmt.Sscan(line, &name, &totals[0], &totals[1], &totals[2]); err != nil {
			return nil, fmt.Errorf("expected.tsv: %w", err)
		}
		m, err := loadTerrain(folder, name)
		if err != nil {
			return nil, err
		}
		for i, pieces := range []int{16, 256, Crowd} {
			m.Totals[pieces] = int64(math.Round(1000 * totals[i])) // they have 14 digits at most
		}
		all = append(all, m)
	}
	return all, nil
}

func loadTerrain(folder fs.FS, name string) (Map, error) {
	path := "bench/terrain/" + name + ".txt"
	if _, err := fs.Stat(folder, path); err != nil {
		path = "data/raster/" + name + ".asc.gz"
	}
	terrain, err := maps.Open(folder, path)
	if err != nil {
		return Map{}, err
	}
	legend, err := terrain.Price(maps.Rules{Diagonal: math.Sqrt2})
	if err != nil {
		return Map{}, err
	}
	m := Map{Name: name, Totals: map[int]int64{}}
	if m.Board, err = legend.Board(); err != nil {
		return Map{}, err
	}
	people, err := fs.ReadFile(folder, "bench/terrain/"+name+".csv")
	if err != nil {
		return Map{}, err
	}
	for _, line := range rows(people) {
		king := muster.Piece{Kind: muster.King}
		if _, err := fmt.Sscanf(line, "%d,%d,%d", &king.At.X, &king.At.Y, &king.Weight); err != nil {
			return Map{}, fmt.Errorf("%s.csv: %w", name, err)
		}
		m.Pieces = append(m.Pieces, king)
	}
	return m, nil
}

// Hills returns a square map of smooth costs, with weighted kings.
func Hills(side, kings int) Map {
	board := Landscape(side, true)
	return Map{Name: fmt.Sprintf("hills-%d", side), Board: board, Pieces: Populate(board, kings, func(s muster.Square) bool { return !board.IsWall(s) })}
}

// Landscape returns a square board with one wall in twenty, and smooth costs of 1 to 9
// if asked. Boards of all sizes are the same about their centres.
func Landscape(side int, costs bool) *muster.Board {
	spec := muster.BoardSpec{Width: side, Height: side, IsWall: func(s muster.Square) bool {
		return hash(s.X-side/2, s.Y-side/2)%20 == 0
	}}
	if costs {
		spec.Diagonal, spec.Cost = math.Sqrt2, func(s muster.Square, _ muster.Class) float64 { return smooth(s.X-side/2, s.Y-side/2) }
	}
	return must(muster.NewBoardFrom(spec))
}

// Populate returns kings of weights 1 to 100, at random on the squares that will do.
func Populate(board *muster.Board, kings int, willDo func(muster.Square) bool) []muster.Piece {
	random, pieces := rand.New(rand.NewPCG(3, uint64(kings))), make([]muster.Piece, 0, kings)
	for len(pieces) < kings {
		if at := (muster.Square{X: random.IntN(board.Width()), Y: random.IntN(board.Height())}); willDo(at) {
			pieces = append(pieces, muster.Piece{At: at, Kind: muster.King, Weight: 1 + random.Int32N(100)})
		}
	}
	return pieces
}
