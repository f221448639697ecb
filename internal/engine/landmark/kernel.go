package landmark

// liftPortable raises each squad's bound to what one landmark proves, given its
// distances to the squads and to the square in question.
func liftPortable(bounds, toSquad []uint16, toSquare uint16) {
	for i, distance := range toSquad[:len(bounds)] {
		bounds[i] = uint16(max(int32(bounds[i]), apart(distance, toSquare)))
	}
}

func apart(a, b uint16) int32 { return max(int32(a)-int32(b), int32(b)-int32(a)) }
