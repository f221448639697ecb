package family

// A Random is a SplitMix64 generator. It is written out here, with the way it
// picks, so that a seed gives the same tests on every platform and Go release.
type Random struct{ state uint64 }

// NewRandom returns one of a seed's independent streams.
func NewRandom(seed uint64, stream int) *Random {
	r := &Random{seed}
	r.state = r.next() + uint64(stream)
	r.state = r.next()
	return r
}

func (r *Random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// between returns a number from least to most, both included.
func (r *Random) between(least, most int) int { return least + int(r.next()%uint64(most-least+1)) }

func (r *Random) oneIn(n int) bool { return r.between(1, n) == 1 }

// Sample returns n of the items, or all there are, in a random order. It reorders items.
func Sample[T any](r *Random, items []T, n int) []T {
	n = min(n, len(items))
	for i := range n {
		j := r.between(i, len(items)-1)
		items[i], items[j] = items[j], items[i]
	}
	return items[:n]
}
