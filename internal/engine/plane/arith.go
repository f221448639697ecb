package plane

type integer interface{ ~int32 | ~int64 }

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// floorDiv rounds a/b down, for b > 0.
func floorDiv[T integer](a, b T) T { return a/b - T(bit(a%b < 0)) }

// mod returns a modulo b > 0, from 0 to b-1.
func mod[T integer](a, b T) T {
	r := a % b
	return r + b*T(bit(r < 0))
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// tooLong is longer than any line on a board. Longer periods are capped at it.
const tooLong = 1 << 24

// lcm returns the least common multiple of two periods, or tooLong.
func lcm(a, b int64) int64 {
	if a == tooLong {
		return tooLong
	}
	return min(a/gcd(a, b)*b, tooLong)
}
