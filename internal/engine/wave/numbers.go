package wave

import (
	"math/bits"
	"slices"

	"example.com/muster/internal/grid"
)

// Numbers holds a number for each of the squares that are reached.
type Numbers struct {
	layout  *Layout
	reached []byte
	digits  [][]byte // the least first; its spare capacity holds planes of zeros
	most    int64    // no number is greater

	zeros  []byte   // a plane, to pad a shorter term with
	padded [][]byte // that term
}

// NewTally returns a zero for every open square.
func NewTally(l *Layout) *Numbers { return &Numbers{layout: l, reached: slices.Clone(l.open)} }

func (n *Numbers) reset() {
	clear(n.reached)
	for _, plane := range n.digits {
		clear(plane)
	}
	n.digits, n.most = n.digits[:0], 0
}

// widen makes room for a number.
func (n *Numbers) widen(number int64) {
	n.most = max(n.most, number)
	for i := len(n.digits); i < bits.Len64(uint64(number)); i++ {
		if n.digits = slices.Grow(n.digits, 1)[:i+1]; n.digits[i] == nil {
			n.digits[i] = n.layout.newPlane()
		}
	}
}

// Join makes each number the sum of itself and the other's, or if greatest is set
// the greater of the two. A square stays reached only if both reach it.
func (n *Numbers) Join(other *Numbers, greatest bool) {
	tiles := n.layout.tiles
	for _, index := range tiles {
		own, theirs := tileAt(n.reached, int(index)*tileBytes), tileAt(other.reached, int(index)*tileBytes)
		for i := range tileWords {
			own.setWord(i, own.word(i)&theirs.word(i))
		}
	}
	if greatest {
		n.widen(other.most)
		raise(n.digits, n.pad(other.digits), tiles)
	} else {
		n.widen(n.most + other.most)
		add(n.digits, n.pad(other.digits), tiles)
	}
}

// pad returns a term with as many digits as n.
func (n *Numbers) pad(term [][]byte) [][]byte {
	if n.zeros == nil {
		n.zeros = n.layout.newPlane()
	}
	for n.padded = append(n.padded[:0], term...); len(n.padded) < len(n.digits); {
		n.padded = append(n.padded, n.zeros)
	}
	return n.padded
}

// raise lifts each number to the term's, where that is greater. The highest digit
// in which two numbers differ decides.
func raise(numbers, term [][]byte, tiles []uint32) {
	for _, index := range tiles {
		var decided, taken words
		for digit := len(numbers) - 1; digit >= 0; digit-- {
			to, from := tileAt(numbers[digit], int(index)*tileBytes), tileAt(term[digit], int(index)*tileBytes)
			for i := range tileWords {
				a, b := to.word(i), from.word(i)
				taken[i] |= b &^ a &^ decided[i]
				decided[i] |= a ^ b
				to.setWord(i, a^(a^b)&taken[i])
			}
		}
	}
}

// At returns one square's number, or -1 if it is not reached.
func (n *Numbers) At(p grid.Point) (number int64) {
	offset, column := n.layout.offset(p), uint(p.X)%8
	bit := byte(1) << column
	if n.reached[offset]&bit == 0 {
		return -1
	}
	for digit := len(n.digits) - 1; digit >= 0; digit-- {
		number = 2*number + int64(n.digits[digit][offset]&bit)
	}
	return number >> column
}

// Row fills numbers with those of one row of the board, -1 where it is not
// reached. For a square it is several times as fast as At.
func (n *Numbers) Row(y int, numbers []int64) {
	for x := 0; x < len(numbers); x += 8 {
		offset := n.layout.offset(grid.Point{X: int32(x), Y: int32(y)})
		reached := n.reached[offset]
		var eight [8]int64
		for i := range eight {
			eight[i] = int64(reached>>i&1) - 1
		}
		for low := 0; low < len(n.digits) && reached != 0; low += 8 {
			var square uint64
			for digit := min(low+8, len(n.digits)) - 1; digit >= low; digit-- {
				square = square<<8 | uint64(n.digits[digit][offset])
			}
			square = transpose(square)
			for i := range eight {
				eight[i] |= int64(square&0xff) << (low & 63)
				square >>= 8
			}
		}
		copy(numbers[x:], eight[:])
	}
}

// transpose mirrors a square of 8×8 bits, by swapping blocks of side 1, 2 and 4.
func transpose(square uint64) uint64 {
	swap := func(mask uint64, distance int) {
		differ := (square ^ square>>distance) & mask
		square ^= differ | differ<<distance
	}
	swap(0x00aa_00aa_00aa_00aa, 7)
	swap(0x0000_cccc_0000_cccc, 14)
	swap(0x0000_0000_f0f0_f0f0, 28)
	return square
}
