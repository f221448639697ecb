// Student solves Rider or Camelot from standard input, with the faults that its
// flags ask for. It shares no code with the table of known mistakes.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	window   = flag.Int("window", 99, "the king boards within so many steps")
	mustRide = flag.Bool("must-ride", false, "and never walks alone")
	short    = flag.Bool("short", false, "the window's loops stop one short")
	taxi     = flag.Bool("taxi", false, "count the king's lone walk as dx + dy")
	once     = flag.Bool("once", false, "spread carrying costs within the knight's own search")
	lonely   = flag.Bool("lonely", false, "look at the first knight, even if there is none")
	corner   = flag.Bool("corner", false, "with no knight, walk the king to A1")
	centroid = flag.Int("centroid", 99, "meet within so many squares of the mean position")
	infinity = flag.Int("infinity", 1000000, "what is added, in 32 bits, for a piece that cannot come")
	visited  = flag.String("visited", "", "a move avoids visited squares: depth or breadth first")
	turn     = flag.Int("turn", 0, "start the list of jumps so many further on")
	label    = flag.String("label", "Case #: ", "what comes before an answer; # is the case")
	keep     = flag.Int("keep", 999, "pieces after so many are dropped")
	swap     = flag.Bool("swap", false, "read Camelot's size as columns, then rows")
	rider    = flag.Bool("rider", false, "read Rider, not Camelot")
	floor    = flag.Bool("floor", false, "round moves down")
	stale    = flag.Bool("stale", false, "keep the best cost from case to case")
	sentinel = flag.Int("sentinel", -1, "print this for impossible")
	past     = flag.Int("past", 999, "with more pieces than this, do what -then says")
	then     = flag.String("then", "", "crash, loop, flood or quit")
)

const never = 1000000

type piece struct{ x, y, speed int }

var rows, columns int

func neighbours(square int) (list []int) {
	jumps := [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}
	for i := range jumps {
		j := jumps[(i+*turn)%8]
		if x, y := square%columns+j[0], square/columns+j[1]; x >= 0 && x < columns && y >= 0 && y < rows {
			list = append(list, y*columns+x)
		}
	}
	return list
}

// search returns the moves to each square, and the squares in the order found. It is
// right only for a speed of 1.
func search(start, speed int) (d, found []int) {
	d = slices.Repeat([]int{never}, rows*columns)
	if start >= len(d) { // only after -swap
		return d, nil
	}
	d[start], found = 0, []int{start}
	for i := 0; i < len(found); i++ {
		var dive func(square, left int)
		type step struct{ square, left int }
		later := []step{{found[i], speed}}
		dive = func(square, left int) {
			for _, to := range neighbours(square) {
				if left > 0 && d[to] == never {
					d[to], found = d[found[i]]+1, append(found, to)
					if left > 1 && *visited == "depth" {
						dive(to, left-1)
					} else if left > 1 {
						later = append(later, step{to, left - 1})
					}
				}
			}
		}
		for ; len(later) > 0; later = later[1:] {
			dive(later[0].square, later[0].left)
		}
	}
	return d, found
}

func gather(king *piece, pieces []piece, best int) int {
	for len(pieces) > *past {
		switch *then {
		case "crash":
			panic("too many pieces")
		case "flood":
			fmt.Println(strings.Repeat("more ", 1000))
		case "loop":
			time.Sleep(time.Second)
		default:
			os.Exit(0)
		}
	}
	if *corner && len(pieces) == 0 {
		return steps(*king, 0)
	}
	if *lonely {
		_ = pieces[0]
	}
	pieces = pieces[:min(len(pieces), *keep)]
	var moves, orders [][]int
	var meanX, meanY float64
	for _, p := range pieces {
		meanX, meanY = meanX+float64(p.x)/float64(len(pieces)), meanY+float64(p.y)/float64(len(pieces))
		speed := 1
		if *visited != "" {
			speed, p.speed = p.speed, 1
		}
		d, order := search(p.y*columns+p.x, speed)
		for s := range d {
			if d[s] < never && *floor {
				d[s] /= p.speed
			} else if d[s] < never {
				d[s] = (d[s] + p.speed - 1) / p.speed
			}
		}
		moves, orders = append(moves, d), append(orders, order)
	}
	for meet := range rows * columns {
		if len(pieces) > 0 && steps(piece{x: int(meanX + 1e-9), y: int(meanY + 1e-9)}, meet) > *centroid {
			continue
		}
		var total int32
		for _, d := range moves {
			if d[meet] == never {
				total += int32(*infinity)
			} else {
				total += int32(d[meet])
			}
		}
		if king != nil && int(total) < best {
			total += int32(kingsShare(*king, moves, orders, meet))
		}
		best = min(best, int(total))
	}
	return best
}

func steps(p piece, to int) int {
	return max(to%columns-p.x, p.x-to%columns, to/columns-p.y, p.y-to/columns)
}

func kingsShare(king piece, jumps, orders [][]int, meet int) int {
	share := steps(king, meet)
	if dx, dy := meet%columns-king.x, meet/columns-king.y; *taxi {
		share = max(dx, -dx) + max(dy, -dy)
	}
	if *mustRide && len(jumps) > 0 {
		share = never
	}
	onward, _ := search(meet, 1)
	for i, d := range jumps {
		carrying := make([]int, len(d))
		for s := range d {
			carrying[s] = d[s] + steps(king, s)
			if steps(king, s) > *window || *short && max(s%columns-king.x, s/columns-king.y) == *window {
				carrying[s] = never
			}
			if !*once {
				share = min(share, carrying[s]+onward[s]-d[meet])
			}
		}
		if *once {
			for _, from := range orders[i] {
				for _, to := range neighbours(from) {
					carrying[to] = min(carrying[to], carrying[from]+1)
				}
			}
			share = min(share, carrying[meet]-d[meet])
		}
	}
	return max(share, 0)
}

func camelot(in io.Reader) {
	text, _ := io.ReadAll(in)
	if text[0] >= 'A' {
		text = []byte("8 8 " + strings.Join(strings.Split(string(text), ""), " "))
	}
	in = strings.NewReader(string(text))
	if fmt.Fscan(in, &rows, &columns); *swap {
		rows, columns = columns, rows
	}
	var pieces []piece
	for letter, rank := "", 0; ; {
		if n, _ := fmt.Fscan(in, &letter, &rank); n < 2 {
			break
		}
		pieces = append(pieces, piece{int(letter[0] - 'A'), rank - 1, 1})
	}
	fmt.Println(gather(&pieces[0], pieces[1:], *infinity))
}

func riders(in io.Reader) {
	var cases int
	fmt.Fscan(in, &cases)
	for n, best := 1, *infinity; n <= cases; n++ {
		fmt.Fscan(in, &rows, &columns)
		var pieces []piece
		for y := range rows {
			var row string
			fmt.Fscan(in, &row)
			for x, cell := range row {
				if cell != '.' {
					pieces = append(pieces, piece{x, y, int(cell - '0')})
				}
			}
		}
		if !*stale {
			best = *infinity
		}
		fmt.Print(strings.ReplaceAll(*label, "#", fmt.Sprint(n)))
		if best = gather(nil, pieces, best); best == *infinity {
			fmt.Println(*sentinel)
		} else {
			fmt.Println(best)
		}
	}
}

func main() {
	if flag.Parse(); *rider {
		riders(bufio.NewReader(os.Stdin))
	} else {
		camelot(os.Stdin)
	}
}
