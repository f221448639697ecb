//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func best() Level {
	switch {
	case !cpu.X86.HasAVX2:
		return Portable
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL && cpu.X86.HasBMI2:
		return AVX512
	}
	return AVX2
}
