//go:build !amd64 || purego

package field

// Without vectors this is never called, and tileRows does its work.
var relaxVectors func(labels, nextLabels *int64, stride int, prices, nextPrices *plane[int32], base int64, rule *tileRule, changed *[8]int32) int
