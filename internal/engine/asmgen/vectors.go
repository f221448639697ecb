package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// vectors hides what differs between the instruction sets. As in Go's assembly,
// the destination comes last.
type vectors struct {
	name                 string
	bytes                int
	register             func() VecVirtual
	move                 func(...Op)
	and, or, xor, andNot func(...Op) // andNot(a, b, to) is a &^ b
}

var (
	avx2 = vectors{"AVX2", 32, YMM, func(o ...Op) { VMOVDQU(o[0], o[1]) },
		ternary(VPAND), ternary(VPOR), ternary(VPXOR), ternary(VPANDN)}
	avx512 = vectors{"AVX512", 64, ZMM, VMOVDQU32, VPANDD, VPORD, VPXORD, VPANDND}
)

func ternary(instruction func(a, b, to Op)) func(...Op) {
	return func(o ...Op) { instruction(o[0], o[1], o[2]) }
}

// function starts the vector version of a portable kernel.
func (v vectors) function(name, signature string) {
	TEXT(name+v.name, NOSPLIT, signature)
	Pragma("noescape")
}

func (v vectors) load(from Mem) VecVirtual {
	r := v.register()
	v.move(from, r)
	return r
}

// zeros returns enough cleared registers to hold that many bytes.
func (v vectors) zeros(bytes int) []VecVirtual {
	registers := make([]VecVirtual, bytes/v.bytes)
	for i := range registers {
		registers[i] = v.register()
		v.xor(registers[i], registers[i], registers[i])
	}
	return registers
}

// broadcast returns a register with a uint32 parameter in every lane.
func (v vectors) broadcast(param string) VecVirtual {
	r, x := v.register(), XMM()
	VMOVD(Load(Param(param), GP32()), x)
	VPBROADCASTD(x, r)
	return r
}

func base(param string) Register { return Load(Param(param).Base(), GP64()) }

// each emits a loop over a slice parameter, whose body gets the address of each
// run of size bytes. An element of the slice has elementSize bytes.
func each(label, param string, elementSize, size int, body func(at Mem)) {
	at, end := base(param), Load(Param(param).Len(), GP64())
	IMUL3Q(U32(elementSize), end, end)
	ADDQ(at, end)
	CMPQ(at, end)
	JEQ(LabelRef(label + "_done"))
	Label(label)
	body(Mem{Base: at})
	ADDQ(U32(size), at)
	CMPQ(at, end)
	JNE(LabelRef(label))
	Label(label + "_done")
}

func finish() {
	VZEROUPPER()
	RET()
}

func inRegister(v Op) Op {
	if m, ok := v.(Mem); ok {
		return avx2.load(m)
	}
	return v
}

// apply returns the result of an instruction in a new register.
func (v vectors) apply(instruction func(...Op), operands ...Op) VecVirtual {
	r := v.register()
	instruction(append(operands, r)...)
	return r
}

var apply, wide = avx2.apply, avx512.apply

// greater returns the greater of each lane, or b if a is nil.
func greater(a, b Op) Op {
	if a == nil {
		return b
	}
	return apply(VPMAXSD, a, b)
}

// constant returns a vector of 32-bit numbers in read-only memory.
func constant(name string, lane func(i int) uint32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i := range lanes {
		DATA(4*i, U32(lane(i)))
	}
	return m
}

func broadcast64(param string) VecVirtual {
	x := XMM()
	VMOVQ(Load(Param(param), GP64()), x)
	return apply(VPBROADCASTQ, x)
}
