package wave

import (
	"math"
	"math/bits"
	"slices"

	"example.com/muster/internal/grid"
)

// Numbers holds a bit-sliced number for each square that is reached. Outside the bytes in use, every plane
// is zero up to its capacity, so a plane can be reused without clearing all of it.
type Numbers struct {
	layout   *Layout
	reached  []byte
	digits   [][]byte // least significant first; the spare capacity keeps planes for reuse
	most     int64    // no number is greater
	from, to int      // the bytes in use

	zeros  []byte   // a plane, to pad a shorter term with
	padded [][]byte // the padded term
}

// ResetToZeros gives every open square the number 0.
func (n *Numbers) ResetToZeros(l *Layout) {
	n.reset(l)
	n.from, n.to = 0, copy(n.reached, l.open)
}

// reset marks every square as unreached. It clears only the bytes in use.
func (n *Numbers) reset(l *Layout) {
	if n.from < n.to {
		clear(n.reached[n.from:n.to])
		for _, plane := range n.digits {
			clear(plane[n.from:n.to])
		}
	}
	n.layout, n.digits, n.most, n.from, n.to = l, n.digits[:0], 0, len(l.open), 0
	n.reached = grid.Resize(n.reached, len(l.open))
}

// widen makes room for a number.
func (n *Numbers) widen(number int64) {
	n.most = max(n.most, number)
	for i := len(n.digits); i < bits.Len64(uint64(number)); i++ {
		n.digits = slices.Grow(n.digits, 1)[:i+1]
		n.digits[i] = grid.Resize(n.digits[i], len(n.reached))
	}
}

// Join makes each number the sum of itself and the other's, or if greatest is set
// the greater of the two. A square stays reached only if both reach it.
func (n *Numbers) Join(other *Numbers, greatest bool) {
	panels := n.layout.panels
	for _, index := range panels {
		own, theirs := panelAt(n.reached, int(index)*panelBytes), panelAt(other.reached, int(index)*panelBytes)
		for i := range panelWords {
			own.setWord(i, own.word(i)&theirs.word(i))
		}
	}
	if greatest {
		n.widen(other.most)
		raise(n.digits, n.pad(other.digits), panels)
	} else {
		n.widen(n.most + other.most)
		add(n.digits, n.pad(other.digits), panels)
	}
}

// pad returns a term with as many digits as n.
func (n *Numbers) pad(term [][]byte) [][]byte {
	n.zeros = grid.Resize(n.zeros, len(n.reached))
	for n.padded = append(n.padded[:0], term...); len(n.padded) < len(n.digits); {
		n.padded = append(n.padded, n.zeros)
	}
	return n.padded
}

// raise lifts each number to the term's, where that is greater. The highest digit
// in which two numbers differ decides.
func raise(numbers, term [][]byte, panels []uint32) {
	for _, index := range panels {
		var decided, taken words
		for digit := len(numbers) - 1; digit >= 0; digit-- {
			to, from := panelAt(numbers[digit], int(index)*panelBytes), panelAt(term[digit], int(index)*panelBytes)
			for i := range panelWords {
				a, b := to.word(i), from.word(i)
				taken[i] |= b &^ a &^ decided[i]
				decided[i] |= a ^ b
				to.setWord(i, a^(a^b)&taken[i])
			}
		}
	}
}

// Eight returns the numbers of eight squares in a row, -1 for one that is not
// reached. x is a multiple of 8, and counts from the layout's corner, as y does.
func (n *Numbers) Eight(x, y int) [8]int64 { return n.eightAt(n.layout.offset(x, y)) }

func (n *Numbers) eightAt(offset int) (eight [8]int64) {
	reached := n.reached[offset]
	for i := range eight {
		eight[i] = int64(reached>>i&1) - 1
	}
	for low := 0; low < len(n.digits) && reached != 0; low += 8 {
		square := n.eightDigits(offset, low)
		for i := range eight {
			eight[i] |= int64(square&0xff) << (low & 63)
			square >>= 8
		}
	}
	return eight
}

// eightDigits returns a byte for each of eight squares: its digits from low up.
func (n *Numbers) eightDigits(offset, low int) (square uint64) {
	for digit := min(low+8, len(n.digits)) - 1; digit >= low; digit-- {
		square = square<<8 | uint64(n.digits[digit][offset])
	}
	return transpose(square)
}

// Top returns a number that is greater than any in n. They must all be below 2^31 - 1.
func (n *Numbers) Top() int64 {
	if n.most < math.MaxUint16 {
		return math.MaxUint16
	}
	return math.MaxInt32
}

// Unpack writes Top minus its number as the label of each reached square, and returns a rectangle round
// those squares. The labels must be zero beforehand, and have room for whole panels in rows of that
// stride.
func (n *Numbers) Unpack(labels []int32, stride int) (around grid.Rect) {
	l := n.layout
	for offset := n.from; offset < n.to; offset += panelBytes {
		if *panelAt(n.reached, offset) == (panel{}) {
			continue
		}
		index := offset/panelBytes - 1
		x, y := (index/l.stripPanels-1)*panelColumns, index%l.stripPanels*panelRows
		unpack(n, offset, labels[y*stride+x:], stride)
		corner := l.rect.Min.Add(grid.Point{X: int32(x), Y: int32(y)})
		around = around.Union(grid.Rect{Min: corner, Max: corner.Add(grid.Point{X: panelColumns, Y: panelRows})}.Grow(0, l.rect))
	}
	return around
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
