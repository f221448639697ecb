// Mergedata copies a module that Go has linked for WebAssembly, with its data
// segments merged into one.
//
// The linker leaves out each run of zeros, which makes up to 100,000 segments.
// Their addresses compress far worse than the zeros would.
package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"os"
)

// From the binary format of the WebAssembly Core Specification.
const (
	headerSize  = 8
	dataSection = 11
	activeData  = 0x00
	i32Const    = 0x41
	end         = 0x0b
)

func main() {
	module, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	in := bytes.NewBuffer(module)
	out := bytes.Clone(take(in, headerSize))
	for in.Len() > 0 {
		id, section := take(in, 1)[0], take(in, number(in))
		if id == dataSection {
			section = merged(bytes.NewBuffer(section))
		}
		out = appendSized(append(out, id), section)
	}
	if _, err := os.Stdout.Write(out); err != nil {
		log.Fatal(err)
	}
}

// merged returns a data section whose one segment, at address 0, sets the same memory.
func merged(section *bytes.Buffer) []byte {
	var memory []byte
	for range number(section) {
		expect(section, activeData, i32Const)
		address := number(section) // signed, but never negative
		expect(section, end)
		data := take(section, number(section))
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return appendSized([]byte{1, activeData, i32Const, 0, end}, memory)
}

func appendSized(dst, data []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(data))), data...)
}

func number(in *bytes.Buffer) int {
	n, err := binary.ReadUvarint(in)
	if err != nil {
		log.Fatal(err)
	}
	return int(n)
}

func take(in *bytes.Buffer, n int) []byte {
	if n > in.Len() {
		log.Fatal("the module is cut short")
	}
	return in.Next(n)
}

func expect(in *bytes.Buffer, want ...byte) {
	if got := take(in, len(want)); !bytes.Equal(got, want) {
		log.Fatalf("a data segment has % x where % x was expected", got, want)
	}
}
