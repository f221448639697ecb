package grid

// The limits on a board that keeps a number for every square.
const (
	MaxSquares = 8192 * 8192
	MaxSide    = 65536
)

// CanSearch reports whether a board of that size is within those limits.
func CanSearch(width, height int) bool {
	return max(width, height) <= MaxSide && int64(width)*int64(height) <= MaxSquares
}
