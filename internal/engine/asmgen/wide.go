package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// With AVX-512, a quarter is the 4×4 squares of a block whose x and y have given parities, in reading order.
// No two of them are neighbours. In this order, each quarter is one straight step from the last.
type quarter struct{ x, y int }

var quarters = []quarter{{0, 0}, {1, 0}, {1, 1}, {0, 1}}

type byQuarter = map[quarter]VecVirtual

// across returns the quarter that lies dx and dy away.
func (q quarter) across(dx, dy int) quarter { return quarter{(q.x + dx) & 1, (q.y + dy) & 1} }

// diagonals lists the ways from a quarter's squares to their diagonal neighbours. Those that stay within the
// same 2×2 squares are in the same lane.
func (q quarter) diagonals() [][2]int {
	x, y := 1-2*q.x, 1-2*q.y
	return [][2]int{{x, y}, {-x, y}, {x, -y}, {-x, -y}}
}

var orders = map[string]Mem{}

// pick returns a vector whose lanes come from two others, as numbered from 0 to 31.
func pick(a, b Op, from func(lane int) int) VecVirtual {
	name := "order"
	for lane := range 16 {
		name += fmt.Sprintf("%02d", from(lane))
	}
	if _, known := orders[name]; !known {
		orders[name] = GLOBL(name, RODATA|NOPTR)
		for lane := range 16 {
			DATA(4*lane, U32(from(lane)))
		}
	}
	r := avx512.load(orders[name])
	VPERMI2D(b, a, r)
	return r
}

// toQuarters gathers a block's quarters. twoRows returns rows y and y + 2, each as its even and then its odd columns.
func toQuarters(twoRows func(y int) Op) byQuarter {
	all := byQuarter{}
	for y := range 2 {
		upper, lower := twoRows(y), twoRows(y+4)
		all[quarter{0, y}], all[quarter{1, y}] = wide(VSHUFI32X4, U8(0x88), lower, upper), wide(VSHUFI32X4, U8(0xdd), lower, upper)
	}
	return all
}

// column returns the column that toQuarters wants in a lane.
func column(lane int) int { return lane%4*2 + lane/4%2 }

// relaxWide is relax for AVX-512. It subtracts a step's two prices apart, and so needs no table of costs.
func relaxWide() {
	TEXT("relaxAVX512", 0, relaxSignature)
	Pragma("noescape")
	scratch, rule := GP64(), Mem{Base: Load(Param("rule"), GP64())}
	LEAQ(AllocLocal(64*26).Offset(63), scratch)
	ANDQ(I8(-64), scratch)
	price := func(end, length int, q quarter) Mem {
		return Mem{Base: scratch, Disp: 64 * (12*end + 4*length + 2*q.y + q.x)}
	}
	allowed := func(q quarter, way int) Mem { return Mem{Base: scratch, Disp: 64*24 + 16*(2*q.y+q.x) + 4*way} }

	Comment("Bring the labels into the window. One below it becomes 1, or 0 if it is not reached.")
	spread := func(from Register) VecVirtual { return wide(VPBROADCASTQ, from) }
	number := func(n uint32) VecVirtual {
		r := GP64()
		MOVQ(U32(n), r)
		return spread(r)
	}
	base, one, top, rows := spread(Load(Param("base"), GP64())), number(1), number(windowTop), [side]Op{}
	eachRow(func(y int, low, high Mem) {
		for i, row := range []VecVirtual{avx512.load(low), avx512.load(high)} {
			rows[y+4*i] = wide(VPMINSQ, top, wide(VPMAXSQ, wide(VPMINSQ, one, row), wide(VPSUBQ, base, row)))
		}
	})
	before := toQuarters(func(y int) Op { return pick(rows[y], rows[y+2], func(l int) int { return l/8*16 + 2*column(l) }) })
	prefetch()

	Comment("Split each price into what a step pays for it as its near end, and as its far one.")
	ends, walls := []Op{wide(VPBROADCASTD, rule.Offset(ruleNear)), wide(VPBROADCASTD, rule.Offset(ruleFar))}, byQuarter{}
	for length := range 3 {
		plane := planeOf(rule, length)
		walls = toQuarters(func(y int) Op {
			first := Mem{Base: plane, Disp: y / 2 * 64}
			return pick(avx512.load(first), first.Offset(64), func(l int) int { return l/8*16 + y%2*8 + column(l) })
		})
		for _, q := range quarters {
			for end, mask := range ends {
				VMOVDQA32(wide(VPANDD, mask, walls[q]), price(end, length, q))
			}
		}
	}
	barDiagonals(rule, walls, allowed)

	labels, zero := byQuarter{}, avx512.zeros(64)[0]
	for _, q := range quarters {
		labels[q] = wide(VMOVDQA32, before[q])
	}
	Label("again")
	changes, some := avx512.zeros(64)[0], K()
	for _, q := range quarters {
		// shifted lines up the neighbours that are not in the same lane.
		shifted := func(v Op, dx, dy int) Op {
			if y := q.y + dy; y < 0 {
				v = wide(VALIGND, U8(12), zero, v)
			} else if y > 1 {
				v = wide(VALIGND, U8(4), v, zero)
			}
			if shift, moves := map[int]func(_, _, _ Op){-1: VPSLLDQ, 2: VPSRLDQ}[q.x+dx]; moves {
				v = wide(ternary(shift), U8(4), v)
			}
			return v
		}
		leaving := func(dx, dy, length int) Op {
			return wide(VPSUBD, price(0, length, q.across(dx, dy)), labels[q.across(dx, dy)])
		}
		oblique, best := leaving(1, 1, 2), avx512.zeros(64)[0]
		for i, way := range q.diagonals() {
			mask := K()
			KMOVD(allowed(q, i), mask)
			VPMAXSD(shifted(oblique, way[0], way[1]), best, mask, best)
		}
		best = wide(VPMAXSD, labels[q], wide(VPSUBD, price(1, 2, q), best))
		for _, dy := range []int{q.x ^ q.y, q.x ^ q.y ^ 1} { // the quarter that was just relaxed comes last
			straight := leaving(1-dy, dy, dy)
			straight = wide(VPMAXSD, straight, shifted(straight, (1-dy)*(2*q.x-1), dy*(2*q.y-1)))
			VPMAXSD(wide(VPSUBD, price(1, dy, q), straight), best, best)
		}
		VPTERNLOGD(U8(0xf6), labels[q], best, changes) // changes |= labels ^ best
		VMOVDQA32(best, labels[q])
	}
	VPTESTMD(changes, changes, some)
	KORTESTW(some, some)
	JNZ(LabelRef("again"))
	reportWide(labels, before)

	Comment("Store the labels that changed.")
	lowHalves := number(1<<31 - 1)
	eachRow(func(y int, low, high Mem) {
		for i, row := range []Mem{low, high} {
			gains, changed := pick(labels[quarter{0, y % 2}], labels[quarter{1, y % 2}], func(l int) int { return l/2%2*16 + (y/2+2*i)*4 + l/4 }), K()
			VPANDD(lowHalves, gains, gains)
			VPTESTMQ(gains, gains, changed)
			VMOVDQU64(wide(VPADDQ, base, gains), changed, row)
		}
	})
	finish()
}

// barDiagonals writes a bit for each square that each diagonal step may enter.
func barDiagonals(rule Mem, prices byQuarter, allowed func(quarter, int) Mem) {
	ones := ZMM()
	VPXORD(ones, ones, ones)
	VPTERNLOGD(U8(0xff), ones, ones, ones)
	VMOVDQA32(ones, allowed(quarter{}, 0))
	CMPL(rule.Offset(ruleFree), U8(0))
	JNE(LabelRef("free"))
	guard, walls := wide(VPBROADCASTD, rule.Offset(ruleGuard)), map[quarter]Register{}
	for _, q := range quarters {
		mask := K()
		VPTESTMD(guard, prices[q], mask)
		walls[q] = GP32()
		KMOVW(mask, walls[q])
	}
	for _, q := range quarters {
		for i, way := range q.diagonals() {
			dx, dy, open := way[0], way[1], GP32()
			parity := (q.y+min(dy, 0))&1*2 + (q.x+min(dx, 0))&1
			IMUL3L(U32(2), rule.Offset(8*parity+2*(1-dx*dy)), open) // which moves barred to the sign
			SARL(U8(31), open)
			for beside, lanes := range []int{(q.x + dx) >> 1, (q.y + dy) >> 1 * 4} {
				wall := GP32()
				RORXL(U8(lanes&31), walls[q.across(1-beside, beside)], wall)
				ORL(wall, open)
			}
			NOTL(open)
			MOVL(open, allowed(q, i))
		}
	}
	Label("free")
}

// reportWide is report for quarters.
func reportWide(labels, before byQuarter) {
	Comment("Report the labels that changed, and whether one is near the base.")
	low, flags, near := K(), GP64(), GP32()
	KXORW(low, low, low)
	for _, q := range quarters {
		reached, gained := K(), K()
		VPTESTMD(labels[q], labels[q], reached)
		high := wide(VPSRLD, U8(nearBaseBits), labels[q])
		VPTESTNMD(high, high, reached, reached)
		KORW(reached, low, low)
		VPCMPGTD(before[q], labels[q], gained)
		VMOVDQA32_Z(labels[q], gained, labels[q])
	}
	lanes := func(from ...int) func(int) int { return func(l int) int { return from[l%len(from)] } }
	a, b, c, d := labels[quarter{0, 0}], labels[quarter{1, 0}], labels[quarter{0, 1}], labels[quarter{1, 1}]
	rows := pick(wide(VPMAXSD, a, b), wide(VPMAXSD, c, d), lanes(0, 1, 2, 3, 28, 29, 30, 31))
	columns := pick(wide(VPMAXSD, a, c), wide(VPMAXSD, b, d), lanes(0, 4, 8, 12, 19, 23, 27, 31))
	sides := wide(VSHUFI32X4, U8(0x44), columns, rows) // top, bottom, left and right, four lanes each
	sides = wide(VPMAXSD, sides, wide(VPSHUFD, U8(0x4e), sides))
	sides = wide(VPMAXSD, sides, wide(VPSHUFD, U8(0xb1), sides))
	corners := wide(VSHUFI32X4, U8(0), pick(c, d, lanes(12, 31)), pick(a, b, lanes(0, 19)))
	edges, woken := pick(sides, corners, lanes(16, 0, 8, 17, 24, 4, 12, 25)), K()
	VMOVDQU32(edges.AsY(), Mem{Base: Load(Param("changed"), GP64())})
	VPTESTMD(edges, edges, woken)
	KMOVB(woken, flags.As32())
	KMOVW(low, near)
	addNearBase(flags, near)
}
