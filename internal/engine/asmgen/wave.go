package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror the layouts in package wave, whose portable kernels say what each
// function does.
const (
	panelBytes, panelShift = 64, 6
	rowBytes               = 4
	termBytes              = 3 * 4 // rows apart in bytes; columns apart; 32 less that
	edgeShift              = 20
	sliceBytes             = 24
)

// panelOffset returns the byte offset, in a plane, of the panel listed at an address.
func panelOffset(at Mem) GPVirtual {
	offset := GP64()
	MOVL(at, offset.As32())
	SHLQ(U8(panelShift), offset)
	return offset
}

func (v vectors) expand() {
	v.function("expand", "func(seen, open []byte, stride int, terms []uint32, guarded bool, nearLeft, nearRight uint32, "+
		"panels []uint32, found []byte, edges []uint64) int")
	seen, open, stride := base("seen"), base("open"), Load(Param("stride"), GP64())
	nearLeft, nearRight := v.broadcast("nearLeft"), v.broadcast("nearRight")
	kept := GP64()
	XORL(kept.As32(), kept.As32())

	each("panel", "panels", 4, 4, func(at Mem) {
		panel, reached := panelOffset(at), v.zeros(panelBytes)
		each("term", "terms", 4, termBytes, func(term Mem) { v.leap(seen, panel, stride, term, reached) })
		guarded := Load(Param("guarded"), GP8())
		TESTB(guarded, guarded)
		JZ(LabelRef("unguarded"))
		v.guardedStep(seen, open, panel, stride, reached)
		Label("unguarded")

		Comment("Write the panel out in any case, and count it only if it has something new.")
		found := GP64()
		IMUL3Q(U32(panelBytes), kept, found)
		ADDQ(base("found"), found)
		for i, r := range reached {
			v.and(Mem{Base: open, Index: panel, Scale: 1, Disp: i * v.bytes}, r, r)
			v.andNot(r, v.load(Mem{Base: seen, Index: panel, Scale: 1, Disp: i * v.bytes}), r)
			v.move(r, Mem{Base: found, Disp: i * v.bytes})
		}
		edges := v.rowsWith(reached, nearRight)
		for _, columns := range []VecVirtual{nil, nearLeft} {
			SHLQ(U8(edgeShift), edges)
			ORQ(v.rowsWith(reached, columns), edges)
		}
		SHRQ(U8(panelShift), panel)
		MOVL(panel.As32(), Mem{Base: base("panels"), Index: kept, Scale: 4})
		MOVQ(edges, Mem{Base: base("edges"), Index: kept, Scale: 8})
		NEGQ(edges)
		ADCQ(U8(0), kept)
	})
	Store(kept, ReturnIndex(0))
	finish()
}

// strips returns the addresses of a row in the strip to the left, in its own,
// and in that to the right. It changes at.
func strips(at GPVirtual, stride Register) [3]Mem {
	SUBQ(stride, at)
	return [3]Mem{{Base: at}, {Base: at, Index: stride, Scale: 1}, {Base: at, Index: stride, Scale: 2}}
}

func sum(a, b Register) GPVirtual {
	r := GP64()
	LEAQ(Mem{Base: a, Index: b, Scale: 1}, r)
	return r
}

func (v vectors) leap(seen, panel, stride Register, term Mem, reached []VecVirtual) {
	rows, near, far := GP64(), v.register(), v.register()
	MOVL(term, rows.As32())
	VPBROADCASTD(term.Offset(4), near)
	VPBROADCASTD(term.Offset(8), far)
	up := sum(seen, panel)
	down := sum(up, rows)
	SUBQ(rows, up)
	above, below := strips(up, stride), strips(down, stride)
	for i, r := range reached {
		var sources [3]VecVirtual
		for s := range sources {
			sources[s] = v.load(above[s].Offset(i * v.bytes))
			v.or(below[s].Offset(i*v.bytes), sources[s], sources[s])
		}
		v.or(v.sideways(sources, near, far, VPSLLVD, VPSRLVD), r, r)
	}
}

func (v vectors) guardedStep(seen, open, panel, stride Register, reached []VecVirtual) {
	from, beside := strips(sum(seen, panel), stride), strips(sum(open, panel), stride)
	for i, r := range reached {
		for _, rows := range []int{-rowBytes, rowBytes} {
			var sources [3]VecVirtual
			for s := range sources {
				sources[s] = v.load(from[s].Offset(i*v.bytes + rows))
				v.and(beside[s].Offset(i*v.bytes), sources[s], sources[s])
			}
			moved := v.sideways(sources, U8(1), U8(31), VPSLLD, VPSRLD)
			v.and(beside[1].Offset(i*v.bytes+rows), moved, moved)
			v.or(moved, r, r)
		}
	}
}

// sideways returns the middle of three strips' rows, moved both left and right by
// near columns. far is 32 less near.
func (v vectors) sideways(sources [3]VecVirtual, near, far Op, up, down func(...Op)) VecVirtual {
	left, middle, right, moved := sources[0], sources[1], sources[2], v.register()
	up(near, middle, moved)
	down(near, middle, middle)
	down(far, left, left)
	up(far, right, right)
	v.or(left, right, right)
	v.or(middle, moved, moved)
	v.or(right, moved, moved)
	return moved
}

// rowsWith returns a bit for each of a panel's rows that has a bit in the columns,
// or in any if columns is nil.
func (v vectors) rowsWith(panel []VecVirtual, columns VecVirtual) GPVirtual {
	var masks []GPVirtual
	for _, part := range panel {
		mask, wanted := GP64(), columns
		if wanted == nil {
			wanted = part
		}
		if v.bytes == panelBytes {
			k := K()
			VPTESTMD(wanted, part, k)
			KMOVW(k, mask.As32())
			return mask
		}
		lanes := v.register()
		v.and(wanted, part, lanes)
		VPCMPEQD(v.zeros(v.bytes)[0], lanes, lanes)
		VMOVMSKPS(lanes, mask.As32())
		masks = append(masks, mask)
	}
	SHLQ(U8(8), masks[1])
	ORQ(masks[1], masks[0])
	XORQ(U32(0xffff), masks[0])
	return masks[0]
}

func (v vectors) stamp() {
	v.function("stamp", "func(planes [][]byte, panels []uint32, found []byte)")
	found := base("found")
	each("panel", "panels", 4, 4, func(at Mem) {
		panel := panelOffset(at)
		var parts []VecVirtual
		for offset := 0; offset < panelBytes; offset += v.bytes {
			parts = append(parts, v.load(Mem{Base: found, Disp: offset}))
		}
		each("plane", "planes", sliceBytes, sliceBytes, func(header Mem) {
			to := inPlane(header, panel)
			for i, part := range parts {
				joined := v.register()
				v.or(to.Offset(i*v.bytes), part, joined)
				v.move(joined, to.Offset(i*v.bytes))
			}
		})
		ADDQ(U8(panelBytes), found)
	})
	finish()
}

// inPlane returns the address of a panel in the plane whose slice header is given.
func inPlane(header Mem, panel Register) Mem {
	at := GP64()
	MOVQ(header, at)
	ADDQ(panel, at)
	return Mem{Base: at}
}

func (v vectors) add() {
	v.function("add", "func(sum, term [][]byte, panels []uint32)")
	each("panel", "panels", 4, 4, func(at Mem) {
		panel, terms, carries := panelOffset(at), base("term"), v.zeros(panelBytes)
		each("digit", "sum", sliceBytes, sliceBytes, func(header Mem) {
			to, from := inPlane(header, panel), inPlane(Mem{Base: terms}, panel)
			for i, carry := range carries {
				a, b, odd := v.load(to.Offset(i*v.bytes)), v.load(from.Offset(i*v.bytes)), v.register()
				v.xor(a, b, odd)
				v.and(a, b, b)
				v.xor(odd, carry, a)
				v.move(a, to.Offset(i*v.bytes))
				v.and(odd, carry, carry)
				v.or(b, carry, carry)
			}
			ADDQ(U8(sliceBytes), terms)
		})
	})
	finish()
}

// unpack widens each digit's bits to 16-bit lanes, so the numbers must fit in 16 bits.
func unpack() {
	avx2.function("unpack", "func(reached []byte, digits [][]byte, offset int, labels []int32, stride int)")
	offset, labels, stride := Load(Param("offset"), GP64()), base("labels"), Load(Param("stride"), GP64())
	reached, digits, count := base("reached"), base("digits"), Load(Param("digits").Len(), GP64())
	IMUL3Q(U32(sliceBytes), count, count)
	bit := avx2.load(constant("bitOfLane", func(i int) uint32 { return 1<<(2*i) | 1<<(2*i+17) }))
	spread := func(plane Register, half int) VecVirtual {
		r := YMM()
		VPBROADCASTW(Mem{Base: plane, Index: offset, Scale: 1, Disp: 2 * half}, r)
		VPAND(bit, r, r)
		VPCMPEQW(bit, r, r)
		return r
	}
	Label("row")
	numbers, left, plane := avx2.zeros(64), GP64(), GP64()
	MOVQ(count, left)
	JMP(LabelRef("more"))
	Label("digit")
	MOVQ(Mem{Base: digits, Index: left, Scale: 1}, plane)
	for half, number := range numbers {
		VPADDW(number, number, number)
		VPSUBW(spread(plane, half), number, number)
	}
	Label("more")
	SUBQ(U8(sliceBytes), left)
	JGE(LabelRef("digit"))
	for half, number := range numbers {
		VPANDN(spread(reached, half), number, number)
		high, wide := XMM(), YMM()
		VEXTRACTI128(U8(1), number, high)
		for i, part := range []Op{number.AsX(), high} {
			VPMOVZXWD(part, wide)
			VMOVDQU(wide, Mem{Base: labels, Disp: 64*half + 32*i})
		}
	}
	LEAQ(Mem{Base: labels, Index: stride, Scale: 4}, labels)
	ADDQ(U8(rowBytes), offset)
	TESTQ(U32(panelBytes-1), offset)
	JNZ(LabelRef("row"))
	finish()
}
