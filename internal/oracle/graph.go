package oracle

import "slices"

// A graph lists the jumps from each cell.
type graph [][]jump

type jump struct {
	to    int
	units int64
}

func (g graph) reversed() graph {
	back := make(graph, len(g))
	for from, jumps := range g {
		for _, j := range jumps {
			back[j.to] = append(back[j.to], jump{from, j.units})
		}
	}
	return back
}

// distances returns the cost from the nearest start to each cell, or Never past the
// budget. It is Bellman and Ford's method: relax until nothing changes.
func (g graph) distances(budget int64, starts ...int) []int64 {
	distances, queued := slices.Repeat([]int64{Never}, len(g)), make([]bool, len(g))
	for _, start := range starts {
		distances[start] = 0
	}
	for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		queued[from] = false
		for _, j := range g[from] {
			if d := distances[from] + j.units; d <= budget && (distances[j.to] == Never || d < distances[j.to]) {
				distances[j.to] = d
				if !queued[j.to] {
					queue, queued[j.to] = append(queue, j.to), true
				}
			}
		}
	}
	return distances
}

// turns returns the fewest moves to each cell, where a move is any run of jumps
// within the points.
func (g graph) turns(start int, points int64) []int64 {
	turns := slices.Repeat([]int64{Never}, len(g))
	turns[start] = 0
	for turn, frontier := int64(1), []int{start}; len(frontier) > 0; turn++ {
		var next []int
		for cell, d := range g.distances(points, frontier...) {
			if d != Never && turns[cell] == Never {
				turns[cell], next = turn, append(next, cell)
			}
		}
		frontier = next
	}
	return turns
}
