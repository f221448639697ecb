// Package simd is the one place that decides which kernels run.
package simd

// A Level is a family of kernels. A CPU that runs one level runs those below it.
type Level int

// The levels, slowest first.
const (
	Portable Level = iota
	AVX2
	AVX512
)

func (l Level) String() string { return [...]string{"portable", "AVX2", "AVX-512"}[l] }

// Active is the level in use. Only tests and benchmarks set it, between solves.
var Active = best()

// Levels returns the levels that this build can run on this CPU, fastest first.
func Levels() []Level { return []Level{AVX512, AVX2, Portable}[AVX512-best():] }
