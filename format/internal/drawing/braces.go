package drawing

import (
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

// InBraces reports whether rows in braces are at the cursor. It tells {"1.1", …} from {"key": …}.
func InBraces(l *lex.Lexer) bool {
	if l.SkipSpace() != '{' {
		return false
	}
	l.Skip(1)
	if l.SkipSpace(); l.Quote() == 0 {
		return false
	}
	l.Skip(l.Quote())
	isRow := IsSquare(l.Peek(0)) && !scan.IsLetter(l.Peek(0))
	for !scan.EndsLine(l.Peek(0)) && l.Quote() == 0 {
		l.Skip(1)
	}
	l.Skip(l.Quote())
	next := l.SkipSpace()
	return next == ',' || next == '}' || isRow && next != ':'
}

// Braces reads rows as TopCoder prints them: {"1.1", "..."}.
func (p *RowParser) Braces() *lex.Error {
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
