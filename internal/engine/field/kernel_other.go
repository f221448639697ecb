//go:build !amd64 || purego

package field

// These are never called here. Without vectors, dijkstraAdjacent and next do their work.
var (
	relax    func(labels, straight, diagonal *int32, stride, ahead int, rule *tileRule, result *tileResult)
	markWays func(ways []int32, labels, units *int32, leap, beside, otherSide int, near, far, way int32)
)
