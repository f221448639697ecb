//go:build !amd64 || purego

package landmark

func lift(bounds, toSquad []uint16, toSquare uint16) { liftPortable(bounds, toSquad, toSquare) }
