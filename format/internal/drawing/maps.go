package drawing

// The alphabets of maps.
var (
	Walls = Alphabet{[256]cell{'.': emptyCell, '#': wallCell}, "a square is . (open) or # (a wall)"}

	MovingAI = Alphabet{
		[256]cell{
			'.': emptyCell, 'G': emptyCell, 'g': emptyCell, 'S': emptyCell, 's': emptyCell,
			'@': wallCell, 'O': wallCell, 'o': wallCell, 'T': wallCell, 't': wallCell, 'W': wallCell, 'w': wallCell,
		},
		"in a Moving AI map . G and S are open, and @ O T and W are walls",
	}
)
