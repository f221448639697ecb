//go:build !amd64 || purego

package simd

func best() Level { return Portable }
