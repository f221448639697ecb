package format

// gridParser reads one drawing without a header.
type gridParser struct{ oneCase }

func (gridParser) read(r *reading) (err *Error) {
	r.drawing.reset()
	pen := r.pen()
	if r.SkipSpace() == '{' {
		err = pen.braces()
	} else {
		err = pen.lines()
	}
	if err == nil {
		r.current.Problem.Board, err = pen.board()
	}
	return err
}

// braces reads rows as TopCoder prints them: {"1.1", "..."}.
func (p *pen) braces() *Error {
	for next := int('{'); next != '}'; next = p.SkipSpace() {
		if next != ',' && p.drawing.height > 0 {
			return p.expected(`"," or "}"`)
		}
		p.Skip(1)
		p.SkipSpace()
		if err := p.quotedRow(); err != nil {
			return err
		}
	}
	p.Skip(1)
	return p.expectEnd("the closing brace")
}
