package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func (v vectors) lift() {
	v.function("lift", "func(bounds, toSquad []uint16, toSquare uint32)")
	from, square := base("toSquad"), v.register()
	VPBROADCASTW(v.broadcast("toSquare").AsX(), square)
	each("vector", "bounds", 2, v.bytes, func(bounds Mem) {
		beyond, short := v.load(Mem{Base: from}), v.register()
		Comment("Subtraction saturates, so one of the two differences is 0.")
		VPSUBUSW(beyond, square, short)
		VPSUBUSW(square, beyond, beyond)
		v.or(short, beyond, beyond)
		VPMAXUW(bounds, beyond, beyond)
		v.move(beyond, bounds)
		ADDQ(U32(v.bytes), from)
	})
	finish()
}
