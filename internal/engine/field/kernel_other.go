//go:build !amd64 || purego

package field

// relax has no portable form: without vectors, dijkstra is chosen instead.
var relax func(labels, straight, diagonal *int32, stride int, rule *tileRule, result *tileResult)
