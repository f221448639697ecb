package main

import (
	"iter"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror tileRule and tileResult in package field, which says what a tile is.
const (
	side, lanes, vectorBytes = 8, 8, 32
	stepsPerRow              = 9
	blockedCost              = math.MaxInt32

	ruleNear, ruleFar, ruleGuard, ruleFree               = 256, 260, 264, 268
	resultTop, resultBottom, resultColumns, resultLowest = 0, 32, 64, 96

	straightPrices = 0 // and 1 is the diagonal ones
)

// constant returns a vector of 32-bit numbers in read-only memory.
func constant(name string, lane func(i int) uint32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i := range lanes {
		DATA(4*i, U32(lane(i)))
	}
	return m
}

// tileRows gives the addresses of a tile's rows, in few registers.
type tileRows struct{ top, middle, stride, triple Register }

func rowsOf(param string, stride, triple Register) tileRows {
	top, middle := Load(Param(param), GP64()), GP64()
	LEAQ(Mem{Base: top, Index: stride, Scale: 4}, middle)
	return tileRows{top, middle, stride, triple}
}

// at returns a row, moved so that each lane has the square dx to its right.
func (t tileRows) at(y, dx int) Mem {
	m := Mem{Base: []Register{t.top, t.middle}[y/4], Disp: 4 * dx}
	if y%4 > 0 {
		m.Index, m.Scale = []Register{t.stride, t.stride, t.triple}[y%4-1], []uint8{1, 2, 1}[y%4-1]
	}
	return m
}

func relax() {
	TEXT("relaxAVX2", 0, "func(labels, straight, diagonal *int32, stride, ahead int, rule, result *int32)")
	Pragma("noescape")
	stride, triple := Load(Param("stride"), GP64()), GP64()
	SHLQ(U8(2), stride)
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, triple)
	scratch := GP64()
	LEAQ(AllocLocal((side*stepsPerRow+1)*vectorBytes).Offset(vectorBytes-1), scratch)
	ANDQ(I8(-vectorBytes), scratch)
	// cost is that of the step (dx, dy) into row y, in the lane that it leaves.
	cost := func(y, dx, dy int) Mem {
		return Mem{Base: scratch, Disp: (y*stepsPerRow + 3*dy + dx + 4) * vectorBytes}
	}

	Comment("Work out the cost of every step.")
	stepCosts([2]tileRows{rowsOf("straight", stride, triple), rowsOf("diagonal", stride, triple)}, cost)

	labels := rowsOf("labels", stride, triple)
	var rows [side]VecVirtual
	for y := range rows {
		rows[y] = avx2.load(labels.at(y, 0))
	}
	shift := map[int]VecVirtual{
		-1: avx2.load(constant("leftwards", func(i int) uint32 { return uint32(i+1) % lanes })),
		1:  avx2.load(constant("rightwards", func(i int) uint32 { return uint32(i+lanes-1) % lanes })),
	}
	Comment("Meanwhile, fetch the next tile: on a large board each of its rows is on another page.")
	ahead := Load(Param("ahead"), GP64())
	for _, array := range []string{"labels", "straight", "diagonal"} {
		next := Load(Param(array), GP64())
		LEAQ(Mem{Base: next, Index: ahead, Scale: 4}, next)
		for range side {
			PREFETCHT0(Mem{Base: next})
			PREFETCHT0(Mem{Base: next, Disp: vectorBytes - 1})
			ADDQ(stride, next)
		}
	}
	Comment("Relax the even rows and then the odd, so that no row waits for the one before.")
	Label("again")
	changes := avx2.zeros(vectorBytes)[0]
	for _, y := range []int{0, 2, 4, 6, 1, 3, 5, 7} {
		var best VecVirtual
		for _, dx := range []int{-1, 1, 0} {
			var offer VecVirtual
			for dy := range stepsInto(y, dx) {
				after := YMM()
				VPSUBD(cost(y, dx, dy), rows[y-dy], after)
				offer = greater(offer, after)
			}
			if dx != 0 {
				VPERMD(offer, shift[dx], offer)
			}
			best = greater(best, offer)
		}
		gain := YMM()
		VPCMPGTD(rows[y], best, gain)
		VPMAXSD(best, rows[y], rows[y])
		VPOR(gain, changes, changes)
	}
	VPTEST(changes, changes)
	JNZ(LabelRef("again"))

	Comment("Store the rows, and report the labels that changed.")
	result := Mem{Base: Load(Param("result"), GP64())}
	lowest, ones := avx2.load(result.Offset(resultLowest)), YMM()
	VPCMPEQD(ones, ones, ones)
	var columns VecVirtual
	for y, row := range rows {
		changed := YMM()
		VPCMPGTD(labels.at(y, 0), row, changed)
		VMOVDQU(row, labels.at(y, 0))
		VPAND(row, changed, changed)
		if offset, edge := map[int]int{0: resultTop, side - 1: resultBottom}[y]; edge {
			VMOVDQU(changed, result.Offset(offset))
		}
		columns = greater(columns, changed)
		VPADDD(ones, row, row)
		VPMINUD(row, lowest, lowest)
	}
	VMOVDQU(columns, result.Offset(resultColumns))
	VMOVDQU(lowest, result.Offset(resultLowest))
	finish()
}

// greater returns the greater of each lane, in a's register unless that is nil.
func greater(a, b VecVirtual) VecVirtual {
	if a == nil {
		return b
	}
	VPMAXSD(b, a, a)
	return a
}

// stepCosts stores what each step costs, or blockedCost if a wall or the tile's side stops it.
func stepCosts(prices [2]tileRows, cost func(y, dx, dy int) Mem) {
	rule := Mem{Base: Load(Param("rule"), GP64())}
	near, far, zero := YMM(), YMM(), avx2.zeros(vectorBytes)[0]
	VPBROADCASTD(rule.Offset(ruleNear), near)
	VPBROADCASTD(rule.Offset(ruleFar), far)
	leaves := map[int]Mem{
		-1: constant("firstLane", func(i int) uint32 { return map[int]uint32{0: blockedCost}[i] }),
		1:  constant("lastLane", func(i int) uint32 { return map[int]uint32{lanes - 1: blockedCost}[i] }),
	}
	isWall := func(y, dx int) VecVirtual {
		r := YMM()
		VPCMPEQD(prices[straightPrices].at(y, dx), zero, r)
		return r
	}
	// The share of the square that a step leaves, by price and row.
	leaving := map[[2]int]VecVirtual{}
	for y := range side {
		for dx := -1; dx <= 1; dx++ {
			blocked := isWall(y, dx)
			if VPSRLD(U8(1), blocked, blocked); dx != 0 {
				VPOR(leaves[dx], blocked, blocked)
			}
			landing := map[int]VecVirtual{}
			for dy := range stepsInto(y, dx) {
				which := dx * dx * dy * dy
				from := [2]int{which, y - dy}
				if landing[which] == nil {
					landing[which] = masked(prices[which].at(y, dx), far)
				}
				if leaving[from] == nil {
					leaving[from] = masked(prices[which].at(y-dy, 0), near)
				}
				sum := YMM()
				VPADDD(landing[which], leaving[from], sum)
				VPOR(blocked, sum, sum)
				VMOVDQA(sum, cost(y, dx, dy))
			}
		}
	}

	Comment("Block the diagonal steps that the mover lacks, and those that may not cut a corner.")
	CMPL(rule.Offset(ruleFree), U8(0))
	JNE(LabelRef("free"))
	guard := YMM()
	VPBROADCASTD(rule.Offset(ruleGuard), guard)
	for y := range side {
		inColumn := isWall(y, 0)
		for _, dx := range []int{-1, 1} {
			for dy := range stepsInto(y, dx) {
				if dy != 0 {
					blocked := isWall(y-dy, dx)
					VPOR(inColumn, blocked, blocked)
					VPAND(guard, blocked, blocked)
					VPOR(rule.Offset(((y-dy)%2*4+dy+1+(dx+1)/2)*vectorBytes), blocked, blocked)
					VPOR(cost(y, dx, dy), blocked, blocked)
					VMOVDQA(blocked, cost(y, dx, dy))
				}
			}
		}
	}
	Label("free")
}

// stepsInto yields the dy of each step with that dx that comes into a row from within the tile.
func stepsInto(y, dx int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for dy := -1; dy <= 1; dy++ {
			if y-dy >= 0 && y-dy < side && (dx != 0 || dy != 0) && !yield(dy) {
				return
			}
		}
	}
}

func masked(from Op, mask VecVirtual) VecVirtual {
	r := YMM()
	VPAND(from, mask, r)
	return r
}

func markWays() {
	avx2.function("markWays", "func(ways []int32, labels, units *int32, leap, beside, otherSide int, near, far, way int32)")
	labels, units, leap := Load(Param("labels"), GP64()), Load(Param("units"), GP64()), Load(Param("leap"), GP64())
	corners := []Register{Load(Param("beside"), GP64()), Load(Param("otherSide"), GP64())}
	near, far, way, zero := avx2.broadcast("near"), avx2.broadcast("far"), avx2.broadcast("way"), avx2.zeros(vectorBytes)[0]
	each("square", "ways", 4, vectorBytes, func(at Mem) {
		leads := masked(Mem{Base: units, Index: leap, Scale: 4}, near)
		VPADDD(masked(Mem{Base: units}, far), leads, leads)
		VPADDD(Mem{Base: labels}, leads, leads)
		VPCMPEQD(Mem{Base: labels, Index: leap, Scale: 4}, leads, leads)
		for _, corner := range corners {
			wall := YMM()
			VPCMPEQD(Mem{Base: units, Index: corner, Scale: 4}, zero, wall)
			VPANDN(leads, wall, leads)
		}
		old := avx2.load(at)
		VPBLENDVB(leads, way, old, old)
		VMOVDQU(old, at)
		ADDQ(U8(vectorBytes), labels)
		ADDQ(U8(vectorBytes), units)
	})
	finish()
}
