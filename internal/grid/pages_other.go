//go:build !linux

package grid

func adviseHugePages[T any]([]T) {}
