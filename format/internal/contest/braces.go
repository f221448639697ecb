package contest

import (
	"example.com/muster/internal/diag"
	"example.com/muster/internal/scan"
)

// InBraces reports whether the text at the cursor is rows in braces, such as {"1.1", …}, and not a JSON
// object.
func InBraces(s *scan.Scanner) bool {
	if s.SkipSpace() != '{' {
		return false
	}
	s.Skip(1)
	if s.SkipSpace(); s.Quote() == 0 {
		return false
	}
	s.Skip(s.Quote())
	isRow := isSquare(s.Peek(0)) && !scan.IsLetter(s.Peek(0))
	for !scan.EndsLine(s.Peek(0)) && s.Quote() == 0 {
		s.Skip(1)
	}
	s.Skip(s.Quote())
	next := s.SkipSpace()
	return next == ',' || next == '}' || isRow && next != ':'
}

// Braces reads rows as TopCoder prints them: {"1.1", "..."}.
func (p *rowParser) Braces() *diag.Error {
	for next := int('{'); next != '}'; next = p.SkipSpace() {
		if next != ',' && p.canvas.Height > 0 {
			return p.Expected(`"," or "}"`)
		}
		p.Skip(1)
		p.SkipSpace()
		if err := p.quotedRow(); err != nil {
			return err
		}
	}
	p.Skip(1)
	return p.ExpectEnd("the closing brace")
}
