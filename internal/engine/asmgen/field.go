package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror blocks.go and prices.go in package field, which say what a block is.
const (
	side, lanes, vectorBytes = 8, 8, 32

	ruleNear, ruleFar, ruleGuard, ruleFree, rulePlanes = 32, 36, 40, 44, 48
	planeBytes                                         = 4 * side * side

	windowTop, nearBaseBits = 1 << 30, 29
	wallPrice               = 1 << 30
	nearBaseFlag            = 1 << 8
)

// A part is eight squares of a block that share a register. It has either the even or the odd columns, with
// row y in the low half and row y + 4 in the high half. So no two squares of a part are neighbours, and
// most of a square's neighbours are in the same lane of another part.
type part struct{ odd, y int }

var parts = []part{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}}

func (p part) index() int { return 2*p.y + p.odd }

// A step is the move into a part from the squares that lie dx and dy away.
type step struct {
	part
	dx, dy int
}

// columns lists each dx. The last is the one whose squares are in other lanes.
func (p part) columns() []int { return []int{0, 1 - 2*p.odd, 2*p.odd - 1} }

func (p part) steps() (steps []step) {
	for _, dx := range p.columns() {
		for _, dy := range []int{0, 1, -1} {
			if dx != 0 || dy != 0 {
				steps = append(steps, step{p, dx, dy})
			}
		}
	}
	return steps
}

func (s step) source() part { return part{(s.odd + s.dx) & 1, (s.y + s.dy) & 3} }

// length is the step's grid.Length.
func (s step) length() int { return s.dy * s.dy * (1 + s.dx*s.dx) }

// inRows lines up the halves of the source part with the rows that the step enters.
func (s step) inRows(source Op) Op {
	control, crosses := map[int]U8{-1: 0x28, 4: 0x83}[s.y+s.dy]
	if !crosses {
		return source
	}
	r := YMM()
	VPERM2I128(control, source, avx2.zeros(vectorBytes)[0], r)
	return r
}

// inColumns lines up the lanes of the source part with the columns that the step enters, or undoes that.
func (s step) inColumns(v Op, back bool) Op {
	x := s.odd + s.dx
	if x == 0 || x == 1 {
		return v
	}
	r, shift := YMM(), VPSLLDQ
	if (x == 2) != back {
		shift = VPSRLDQ
	}
	shift(U8(4), inRegister(v), r)
	return r
}

// eachRow calls do with the addresses of the labels in rows y and y + 4.
func eachRow(do func(y int, low, high Mem)) {
	at, stride, half := Load(Param("labels"), GP64()), Load(Param("stride"), GP64()), GP64()
	IMUL3Q(U32(8*side/2), stride, half)
	for y := range side / 2 {
		do(y, Mem{Base: at}, Mem{Base: at, Index: half, Scale: 1})
		LEAQ(Mem{Base: at, Index: stride, Scale: 8}, at)
	}
}

// halves loads the 16 bytes at an offset in two rows.
func halves(low, high Mem, offset int) VecVirtual {
	r := YMM()
	VBROADCASTI128(low.Offset(offset), r)
	VINSERTI128(U8(1), high.Offset(offset), r, r)
	return r
}

// unzip returns the even lanes of two vectors, and the odd, within each half.
func unzip(a, b Op) [2]VecVirtual {
	return [2]VecVirtual{apply(VSHUFPS, U8(0x88), b, a), apply(VSHUFPS, U8(0xdd), b, a)}
}

// zip is the inverse of unzip.
func zip(even, odd Op) [2]VecVirtual {
	return [2]VecVirtual{apply(VPUNPCKLDQ, odd, even), apply(VPUNPCKHDQ, odd, even)}
}

// A blockScratch is the kernel's memory, a vector for each entry.
type blockScratch struct{ base Register }

const scratchVectors = (9 + 3 + 3 + 1) * side

func (t blockScratch) at(entry int, p part) Mem {
	return Mem{Base: t.base, Disp: (entry*side + p.index()) * vectorBytes}
}

// cost holds a step's cost, laid out by the rows that it enters and the columns that it leaves.
func (t blockScratch) cost(s step) Mem             { return t.at(3*s.dy+s.dx+4, s.part) }
func (t blockScratch) near(length int, p part) Mem { return t.at(9+length, p) }
func (t blockScratch) far(length int, p part) Mem  { return t.at(12+length, p) }
func (t blockScratch) before(p part) Mem           { return t.at(15, p) }

const relaxSignature = "func(labels, nextLabels *int64, stride int, prices, nextPrices *int32, base int64, rule, changed *int32) int"

func relax() {
	TEXT("relaxAVX2", 0, relaxSignature)
	Pragma("noescape")
	t := blockScratch{GP64()}
	LEAQ(AllocLocal((scratchVectors+1)*vectorBytes).Offset(vectorBytes-1), t.base)
	ANDQ(I8(-vectorBytes), t.base)
	t.loadPrices()
	labels := t.loadLabels()
	prefetch()
	t.stepCosts()

	Comment("Pass down the parts and up again, until a pass changes nothing.")
	Label("again")
	t.pass(labels, 1)
	JZ(LabelRef("settled"))
	t.pass(labels, -1)
	JNZ(LabelRef("again"))
	Label("settled")
	t.report(labels)
	t.storeLabels(labels)
	finish()
}

// planeOf returns the address of the block's prices for a length.
func planeOf(rule Mem, length int) Register {
	plane := GP64()
	IMUL3L(U32(planeBytes), rule.Offset(rulePlanes+4*length), plane.As32())
	ADDQ(Load(Param("prices"), GP64()), plane)
	return plane
}

func (t blockScratch) loadPrices() {
	Comment("Split each price into what a step pays for it as its near end, and as its far one.")
	rule := Mem{Base: Load(Param("rule"), GP64())}
	near, far := apply(VPBROADCASTD, rule.Offset(ruleNear)), apply(VPBROADCASTD, rule.Offset(ruleFar))
	for length := range 3 {
		plane := planeOf(rule, length)
		for y := range side / 2 {
			low, high := Mem{Base: plane, Disp: y * vectorBytes}, Mem{Base: plane, Disp: (y + side/2) * vectorBytes}
			for odd, prices := range unzip(halves(low, high, 0), halves(low, high, 16)) {
				VMOVDQA(apply(avx2.and, prices, near), t.near(length, part{odd, y}))
				VMOVDQA(apply(avx2.and, prices, far), t.far(length, part{odd, y}))
			}
		}
	}
}

func (t blockScratch) loadLabels() (labels [side]VecVirtual) {
	Comment("Bring the labels into the window. One below it becomes 1, or 0 if it is not reached.")
	base, zero := broadcast64("base"), avx2.zeros(vectorBytes)[0]
	top := constant("windowTop", func(int) uint32 { return windowTop })
	eachRow(func(y int, low, high Mem) {
		var fours [2]Op
		for i := range fours {
			a, b := halves(low, high, 32*i), halves(low, high, 32*i+16)
			unreached := apply(VSHUFPS, U8(0x88), apply(VPCMPEQQ, zero, b), apply(VPCMPEQQ, zero, a))
			words := unzip(apply(VPSUBQ, base, a), apply(VPSUBQ, base, b))
			r := apply(avx2.or, apply(VPCMPGTD, zero, words[1]), words[0])
			VPMINUD(top, r, r)
			VPANDN(r, apply(VPSRAD, U8(31), words[1]), r)
			VPMAXSD(apply(VPSRLD, U8(31), apply(VPCMPEQD, zero, unreached)), r, r)
			fours[i] = r
		}
		for odd, r := range unzip(fours[0], fours[1]) {
			labels[part{odd, y}.index()] = r
			VMOVDQA(r, t.before(part{odd, y}))
		}
	})
	return labels
}

func (t blockScratch) stepCosts() {
	Comment("Work out the cost of every step.")
	for _, p := range parts {
		for _, s := range p.steps() {
			far := inRegister(s.inColumns(t.far(s.length(), p), true))
			VMOVDQA(apply(VPADDD, s.inRows(t.near(s.length(), s.source())), far), t.cost(s))
		}
	}
	Comment("Bar the diagonal steps that the mover lacks, and those that may not cut a corner.")
	rule := Mem{Base: Load(Param("rule"), GP64())}
	CMPL(rule.Offset(ruleFree), U8(0))
	JNE(LabelRef("free"))
	guard := apply(VPBROADCASTD, rule.Offset(ruleGuard))
	for _, p := range parts {
		for _, s := range p.steps() {
			if s.dx*s.dy == 0 {
				continue
			}
			from := s.source()
			inColumn := inRegister(s.inColumns(s.inRows(t.far(0, part{p.odd, from.y})), true))
			barred := apply(avx2.or, t.far(0, part{from.odd, p.y}), inColumn)
			VPAND(guard, barred, barred)
			parity := (p.y+min(s.dy, 0))&1*2 + (p.odd+min(s.dx, 0))&1
			VPOR(apply(VPBROADCASTD, rule.Offset(8*parity+2*(1-s.dx*s.dy))), barred, barred)
			VPOR(t.cost(s), barred, barred)
			VMOVDQA(barred, t.cost(s))
		}
	}
	Label("free")
}

func prefetch() {
	Comment("Meanwhile, fetch the next block: on a large board each of its rows is on another page.")
	labels, prices, stride := Load(Param("nextLabels"), GP64()), Load(Param("nextPrices"), GP64()), Load(Param("stride"), GP64())
	for range side {
		PREFETCHT0(Mem{Base: labels})
		PREFETCHT0(Mem{Base: labels, Disp: 8*side - 1})
		LEAQ(Mem{Base: labels, Index: stride, Scale: 8}, labels)
	}
	for offset := 0; offset < 2*planeBytes; offset += 64 {
		PREFETCHT0(Mem{Base: prices, Disp: offset})
	}
}

// pass relaxes the steps into each part, row by row in one direction, and clears the zero flag if a label
// changed. It reads the part that was just relaxed last, to shorten the chain of dependencies.
func (t blockScratch) pass(labels [side]VecVirtual, direction int) {
	changes := avx2.zeros(vectorBytes)[0]
	for _, p := range parts {
		if direction < 0 {
			p.y = 3 - p.y
		}
		own := labels[p.index()]
		best := Op(own)
		for _, dx := range p.columns() {
			var column Op
			for _, dy := range [][]int{{0, direction, -direction}, {direction, -direction, 0}}[p.odd] {
				if s := (step{p, dx, dy}); dx != 0 || dy != 0 {
					column = greater(column, apply(VPSUBD, t.cost(s), s.inRows(labels[s.source().index()])))
				}
			}
			best = greater(best, step{p, dx, 0}.inColumns(column, false))
		}
		VPOR(apply(avx2.xor, own, best), changes, changes)
		VMOVDQA(best, own)
	}
	VPTEST(changes, changes)
}

// report writes the best changed label on each edge, and returns the flags. It zeroes each label that has
// not changed.
func (t blockScratch) report(labels [side]VecVirtual) {
	Comment("Report the labels that changed, and whether one is near the base.")
	ones := avx2.zeros(vectorBytes)[0]
	VPCMPEQD(ones, ones, ones)
	lowest := apply(avx2.or, ones, ones)
	var columns [2]Op
	for _, p := range parts {
		r := labels[p.index()]
		VPMINUD(apply(VPADDD, ones, r), lowest, lowest)
		VPAND(apply(VPCMPGTD, t.before(p), r), r, r)
		columns[p.odd] = greater(columns[p.odd], r)
	}
	blend := func(fromSecond U8, first, second Op) Op {
		r := YMM()
		VPBLENDD(fromSecond, second, first, r)
		return r
	}
	even, odd := blend(0xf0, labels[0], labels[6]), blend(0xf0, labels[1], labels[7])
	rows := greater(even, odd)
	rows = greater(rows, apply(VPSHUFD, U8(0x4e), rows))
	rows = greater(rows, apply(VPSHUFD, U8(0xb1), rows))
	// The left column's best goes to the low half, and the right one's to the high.
	left, right := apply(VPSHUFD, U8(0), columns[0]), apply(VPSHUFD, U8(0xff), columns[1])
	across := YMM()
	VPERM2I128(U8(0x21), right, left, across)
	edges := blend(0x44, blend(0x22, blend(0x88, even, odd), rows), greater(across, blend(0xf0, left, right)))
	VMOVDQU(edges, Mem{Base: Load(Param("changed"), GP64())})

	flags, low, zero := GP64(), GP32(), avx2.zeros(vectorBytes)[0]
	VMOVMSKPS(apply(VPCMPGTD, zero, edges), flags.As32())
	VMOVMSKPS(apply(VPCMPEQD, zero, apply(VPSRLD, U8(nearBaseBits), lowest)), low)
	addNearBase(flags, low)
}

// addNearBase returns the flags from the kernel, with nearBase if low is not zero.
func addNearBase(flags GPVirtual, low Register) {
	NEGL(low)
	SBBL(low, low)
	ANDL(U32(nearBaseFlag), low)
	ORL(low, flags.As32())
	Store(flags, ReturnIndex(0))
}

func (t blockScratch) storeLabels(changed [side]VecVirtual) {
	Comment("Store the labels that changed.")
	base, zero := broadcast64("base"), avx2.zeros(vectorBytes)[0]
	eachRow(func(y int, low, high Mem) {
		for i, four := range zip(changed[2*y], changed[2*y+1]) {
			for j, two := range zip(four, zero) {
				offset, r := 32*i+16*j, YMM()
				VPBLENDVB(apply(VPCMPEQQ, zero, two), halves(low, high, offset), apply(VPADDQ, base, two), r)
				VMOVDQU(r.AsX(), low.Offset(offset))
				VEXTRACTI128(U8(1), r, high.Offset(offset))
			}
		}
	})
}

func markWays() {
	avx2.function("markWays", "func(ways []int32, labels, prices *int32, leap, beside, otherSide int, near, far, way int32)")
	labels, prices, leap := Load(Param("labels"), GP64()), Load(Param("prices"), GP64()), Load(Param("leap"), GP64())
	mustBeOpen := []Register{leap, Load(Param("beside"), GP64()), Load(Param("otherSide"), GP64())}
	near, far, way, wall := avx2.broadcast("near"), avx2.broadcast("far"), avx2.broadcast("way"), avx2.load(constant("wall", func(int) uint32 { return wallPrice }))
	each("square", "ways", 4, vectorBytes, func(at Mem) {
		leads := apply(VPADDD, apply(avx2.and, Mem{Base: prices, Index: leap, Scale: 4}, near), apply(avx2.and, Mem{Base: prices}, far))
		VPADDD(Mem{Base: labels}, leads, leads)
		VPCMPEQD(Mem{Base: labels, Index: leap, Scale: 4}, leads, leads)
		for _, offset := range mustBeOpen {
			VPANDN(leads, apply(VPCMPEQD, Mem{Base: prices, Index: offset, Scale: 4}, wall), leads)
		}
		old := avx2.load(at)
		VPBLENDVB(leads, way, old, old)
		VMOVDQU(old, at)
		ADDQ(U8(vectorBytes), labels)
		ADDQ(U8(vectorBytes), prices)
	})
	finish()
}
