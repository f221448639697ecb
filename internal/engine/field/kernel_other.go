//go:build !amd64 || purego

package field

// relax is never called here: without vectors, dijkstraAdjacent runs in place of the tiles.
var relax func(labels, straight, diagonal *int32, stride, ahead int, rule *tileRule, result *tileResult)
