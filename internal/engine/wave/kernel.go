package wave

// expandPortable advances the search by one leap. In each listed panel it finds the unseen open squares
// that are one leap from a seen square. It moves the panels that have any to the front of the list, writes
// their new squares to found and their edges to edges, and returns how many such panels there are. A strip
// is stride bytes long.
func expandPortable(seen, open []byte, stride int, l *leaps, panels []uint32, found []byte, edges []uint64) (kept int) {
	for _, index := range panels {
		at := int(index) * panelBytes
		free, old := panelAt(open, at), panelAt(seen, at)
		// Only the words that still have an open square to find are worked on.
		first, end := 0, panelWords
		for first < end && free.word(first) == old.word(first) {
			first++
		}
		if first == end {
			continue
		}
		for free.word(end-1) == old.word(end-1) {
			end--
		}
		var reached words
		for terms := l.terms; len(terms) >= 3; terms = terms[3:] {
			leap(&reached, first, end, seen, at, stride, int(terms[0]), terms[1])
		}
		if l.guarded {
			for _, from := range [...]int{at - rowBytes, at + rowBytes} {
				guardedStep(&reached, first, end, strips(seen, from, stride), strips(open, at, stride), panelAt(open, from))
			}
		}
		fresh := panelAt(found, kept*panelBytes)
		*fresh = panel{}
		for i := first; i < end; i++ {
			reached[i&7] &= free.word(i) &^ old.word(i)
			fresh.setWord(i, reached[i&7])
		}
		if reached.any() != 0 {
			panels[kept], edges[kept] = index, l.edgesOf(&reached)
			kept++
		}
	}
	return kept
}

// A band is the same sixteen rows of three strips side by side.
type band struct{ left, middle, right *panel }

func strips(plane []byte, at, stride int) band {
	return band{panelAt(plane, at-stride), panelAt(plane, at), panelAt(plane, at+stride)}
}

// leap marks, in some words of a panel, the squares that are one leap from a seen square. The leap is
// given as a distance up or down in bytes, and sideways in columns.
func leap(reached *words, first, end int, seen []byte, at, stride, rows int, columns uint32) {
	switch by := shiftOf(columns); {
	case columns == 0:
		above, below := panelAt(seen, at-rows), panelAt(seen, at+rows)
		for i := first; i < end; i++ {
			reached[i&7] |= above.word(i) | below.word(i)
		}
	case rows == 0:
		level := strips(seen, at, stride)
		for i := first; i < end; i++ {
			reached[i&7] |= by.sideways(level.left.word(i), level.middle.word(i), level.right.word(i))
		}
	default:
		above, below := strips(seen, at-rows, stride), strips(seen, at+rows, stride)
		for i := first; i < end; i++ {
			reached[i&7] |= by.sideways(above.left.word(i)|below.left.word(i),
				above.middle.word(i)|below.middle.word(i), above.right.word(i)|below.right.word(i))
		}
	}
}

// guardedStep is leap for a diagonal step that may not cut corners. The two squares that must be open are
// in the row and in the column where the step lands.
func guardedStep(reached *words, first, end int, from, openInRow band, openInColumn *panel) {
	by := shiftOf(1)
	for i := first; i < end; i++ {
		reached[i&7] |= openInColumn.word(i) & by.sideways(from.left.word(i)&openInRow.left.word(i),
			from.middle.word(i)&openInRow.middle.word(i), from.right.word(i)&openInRow.right.word(i))
	}
}

// A shift moves both rows of a word by some columns.
type shift struct {
	columns uint32
	last    uint64 // that many columns at the right end of both rows
	first   uint64 // the same columns at the left end
}

func shiftOf(columns uint32) shift {
	first := (uint64(1)<<columns - 1) * (1 | 1<<32)
	return shift{columns, first << (panelColumns - columns), first}
}

// sideways returns the middle strip's rows moved both left and right, with what
// comes in from the strips beside it.
func (s shift) sideways(left, middle, right uint64) uint64 {
	near, far := s.columns&63, (panelColumns-s.columns)&63
	return middle&^s.last<<near | left&s.last>>far | middle&^s.first>>near | right&s.first<<far
}

// stampPortable sets the found squares of each of the panels in all the planes.
func stampPortable(planes [][]byte, panels []uint32, found []byte) {
	for n, index := range panels {
		f := panelAt(found, n*panelBytes)
		f0, f1, f2, f3, f4, f5, f6, f7 := f.word(0), f.word(1), f.word(2), f.word(3), f.word(4), f.word(5), f.word(6), f.word(7)
		for _, plane := range planes {
			t := panelAt(plane, int(index)*panelBytes)
			t.setWord(0, t.word(0)|f0)
			t.setWord(1, t.word(1)|f1)
			t.setWord(2, t.word(2)|f2)
			t.setWord(3, t.word(3)|f3)
			t.setWord(4, t.word(4)|f4)
			t.setWord(5, t.word(5)|f5)
			t.setWord(6, t.word(6)|f6)
			t.setWord(7, t.word(7)|f7)
		}
	}
}

// addPortable adds term to sum in each of the panels, a full adder for each square.
// The two have equally many digits, enough for the result.
func addPortable(sum, term [][]byte, panels []uint32) {
	for _, index := range panels {
		var carry words
		for digit := range sum {
			to, from := panelAt(sum[digit], int(index)*panelBytes), panelAt(term[digit], int(index)*panelBytes)
			for i, c := range &carry {
				a, b := to.word(i), from.word(i)
				to.setWord(i, a^b^c)
				carry[i] = a&b | (a^b)&c
			}
		}
	}
}

// unpackPortable does the work of Unpack for the panel at an offset.
func unpackPortable(n *Numbers, offset int, labels []int32, stride int) {
	top := int32(n.Top())
	for i, reached := range panelAt(n.reached, offset) {
		if reached == 0 {
			continue
		}
		eight := (*[8]int32)(labels[i/rowBytes*stride+i%rowBytes*8:])
		if len(n.digits) > 16 {
			for x, number := range n.eightAt(offset + i) {
				eight[x] = (top - int32(number)) &^ int32(number>>63)
			}
			continue
		}
		low, high := n.eightDigits(offset+i, 0), n.eightDigits(offset+i, 8)
		for x := range eight {
			eight[x] = (top - int32(low&0xff|high&0xff<<8)) & -int32(reached&1)
			low, high, reached = low>>8, high>>8, reached>>1
		}
	}
}
