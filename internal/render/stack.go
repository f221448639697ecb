package render

import "example.com/muster"

// A stack is the pieces that start on one square, or in one patch of squares.
type stack struct {
	at       muster.Square // of the first piece
	pieces   int
	first    int  // the first piece's index
	other    int  // a piece that differs from the first, preferably the passenger; or -1
	rides    bool // one of them is the passenger
	oneSpeed bool
}

// stacks gathers the pieces by the patch that each one's square is in, in order
// of appearance. It returns nil if there would be more than most stacks.
func (s *Scene) stacks(most int, patch func(muster.Square) muster.Square) []stack {
	var stacks []stack
	index := map[muster.Square]int{}
	for i, piece := range s.Problem.Pieces {
		at, seen := index[patch(piece.At)]
		if !seen {
			if at = len(stacks); at == most {
				return nil
			}
			index[patch(piece.At)], stacks = at, append(stacks, stack{at: piece.At, first: i, other: -1, oneSpeed: true})
		}
		st := &stacks[at]
		first := s.Problem.Pieces[st.first]
		if seen && (piece.Passenger || st.other < 0 && (first.Passenger || piece.Kind != first.Kind)) {
			st.other = i
		}
		st.pieces++
		st.rides = st.rides || piece.Passenger
		st.oneSpeed = st.oneSpeed && piece.ExactSpeed() == first.ExactSpeed()
	}
	return stacks
}

func sameSquare(s muster.Square) muster.Square { return s }
