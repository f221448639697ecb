package csv

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/internal/scan"
)

func (p *parser) number(d *draft.Draft, c column, title string) (int, *lex.Error) {
	text := p.text(c)
	if n, ok := scan.Digits(text); ok {
		return n, nil
	}
	n, err := parseWhole(text)
	if err == nil {
		return n, nil
	}
	fault := p.badNumber(d, c, title, err)
	switch isFraction := len(text) > 0 && err != scan.ErrTooLarge && isNumber(p.record, p.cells[p.index[c]]); {
	case isFraction && c == columnSpeed:
		fault.WithHint(draft.FractionalSpeed)
	case isFraction && c == columnWeight && err != errGrouped:
		fault.WithHint("multiply all the weights by 10, 100 or more, so that they are whole: the best square stays the same")
	case isFraction && c != columnWeight && d.HasFrame():
		fault.WithHint(draft.UseWorld)
	}
	return 0, fault
}

// real reads a coordinate. Beside semicolons the decimal mark is usually a comma, and
// else a point; the other mark is taken too, unless it could be grouping thousands.
func (p *parser) real(d *draft.Draft, c column, title string) (float64, *lex.Error) {
	text, unusual := bytes.Replace(p.text(c), []byte("−"), []byte("-"), 1), byte(',')
	if p.separator == ';' {
		unusual = '.'
	}
	if mayBeGrouped(bytes.TrimLeft(text, "+-"), unusual) {
		return 0, p.badNumber(d, c, title, errors.New("may have a thousands separator or a decimal mark: add a 0 after a decimal"))
	}
	n, ok := lex.Real(bytes.Replace(text, []byte{','}, []byte{'.'}, 1))
	if !ok {
		return 0, p.badNumber(d, c, title, errors.New("is not a number"))
	}
	return n, nil
}

func (p *parser) badNumber(d *draft.Draft, c column, title string, err error) *lex.Error {
	if len(p.text(c)) == 0 {
		return d.Errorf(p.offset(d, c), "%s is empty", title)
	}
	return d.Errorf(p.offset(d, c), "%s: %s %w", title, lex.Quoted(p.text(c)), err)
}

// mayBeGrouped reports whether the mark in text could stand after the thousands.
func mayBeGrouped(text []byte, mark byte) bool {
	units, fraction, _ := bytes.Cut(text, []byte{mark})
	thousands, _ := scan.Digits(units)
	_, digits := scan.Digits(fraction)
	return digits && len(fraction) == 3 && len(units) <= 3 && thousands > 0
}

var errGrouped = errors.New("may have a thousands separator or a decimal point: write it with neither")

// parseWhole takes a decimal comma too, and so cannot tell what 1,000 or 1.000 means.
func parseWhole(text []byte) (int, error) {
	text = bytes.Replace(text, []byte{','}, []byte{'.'}, 1)
	if mayBeGrouped(text, '.') {
		return 0, errGrouped
	}
	return scan.Whole(text)
}

func parseBool(text []byte) (bool, error) {
	switch strings.ToLower(string(text)) {
	case "true", "yes", "y", "t", "1", "1.0", "1,0":
		return true, nil
	case "false", "no", "n", "f", "0", "0.0", "0,0":
		return false, nil
	}
	return false, fmt.Errorf("passenger: %s is none of true, false, yes, no, 1 and 0", lex.Quoted(text))
}
