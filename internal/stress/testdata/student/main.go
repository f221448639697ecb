// Student solves Rider or Camelot from standard input, with the faults that its
// flags ask for. It shares no code with the table of known mistakes.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

var (
	window   = flag.Int("window", 99, "the king boards within so many steps")
	mustRide = flag.Bool("must-ride", false, "and never walks alone")
	keep     = flag.Int("keep", 999, "pieces after so many are dropped")
	swap     = flag.Bool("swap", false, "read Camelot's size as columns, then rows")
	rider    = flag.Bool("rider", false, "read Rider, not Camelot")
	floor    = flag.Bool("floor", false, "round moves down")
	stale    = flag.Bool("stale", false, "keep the best cost from case to case")
	sentinel = flag.Int("sentinel", -1, "print this for impossible")
	past     = flag.Int("past", 999, "with more pieces than this, do what -then says")
	then     = flag.String("then", "", "crash, loop, flood or quit")
)

const infinity = 1000000

type piece struct{ x, y, speed int }

var rows, columns int

func jumpsFrom(x, y int) []int {
	d := make([]int, rows*columns)
	for i := range d {
		d[i] = infinity
	}
	if y*columns+x >= len(d) { // only after -swap
		return d
	}
	d[y*columns+x] = 0
	for queue := []int{y*columns + x}; len(queue) > 0; queue = queue[1:] {
		for _, j := range [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}} {
			x, y := queue[0]%columns+j[0], queue[0]/columns+j[1]
			if x >= 0 && x < columns && y >= 0 && y < rows && d[y*columns+x] == infinity {
				d[y*columns+x] = d[queue[0]] + 1
				queue = append(queue, y*columns+x)
			}
		}
	}
	return d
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
	pieces = pieces[:min(len(pieces), *keep)]
	var jumps [][]int
	for _, p := range pieces {
		jumps = append(jumps, jumpsFrom(p.x, p.y))
	}
	for meet := range rows * columns {
		total := 0
		for i, p := range pieces {
			switch d := jumps[i][meet]; {
			case d == infinity:
				total += infinity
			case *floor:
				total += d / p.speed
			default:
				total += (d + p.speed - 1) / p.speed
			}
		}
		if king != nil && total < best {
			total += kingsShare(*king, jumps, meet)
		}
		best = min(best, total)
	}
	return best
}

func kingsShare(king piece, jumps [][]int, meet int) int {
	walk := func(to int) int {
		return max(to%columns-king.x, king.x-to%columns, to/columns-king.y, king.y-to/columns)
	}
	share := walk(meet)
	if *mustRide && len(jumps) > 0 {
		share = infinity
	}
	for pickup, onward := range jumpsFrom(meet%columns, meet/columns) {
		for i := 0; i < len(jumps) && walk(pickup) <= *window; i++ {
			share = min(share, walk(pickup)+jumps[i][pickup]+onward-jumps[i][meet])
		}
	}
	return share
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
	fmt.Println(gather(&pieces[0], pieces[1:], infinity))
}

func riders(in io.Reader) {
	var cases int
	fmt.Fscan(in, &cases)
	for n, best := 1, infinity; n <= cases; n++ {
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
			best = infinity
		}
		if best = gather(nil, pieces, best); best == infinity {
			fmt.Printf("Case %d: %d\n", n, *sentinel)
		} else {
			fmt.Printf("Case %d: %d\n", n, best)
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
