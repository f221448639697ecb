package json

import (
	"fmt"
	"math"
	"strings"

	"example.com/muster"
	"example.com/muster/format/internal/draft"
	"example.com/muster/format/internal/lex"
	"example.com/muster/maps"
)

// readRule reads a key that bears on the board.
func (p *parser) readRule(key int) (err *lex.Error) {
	at, rules := p.Offset(), &p.rules
	switch key {
	case keyCosts:
		rules.Costs = maps.Table{}
		return p.members("the costs", p.readTerrain)
	case keyLayout:
		rules.Layout = new(muster.Layout)
		*rules.Layout, err = named(&p.tokens, "a layout in quotes", muster.ParseLayout)
	case keyCharge:
		rules.Charge = new(muster.Charge)
		*rules.Charge, err = named(&p.tokens, `"entered" or "mean"`, muster.ParseCharge)
	case keyDecimals:
		rules.Decimals = new(int)
		*rules.Decimals, err = p.whole()
		return p.checkRule(at, err, muster.BoardSpec{Decimals: rules.Decimals})
	case keyDiagonal:
		rules.Diagonal, err = p.positiveOr("sqrt2", math.Sqrt2)
		return p.checkRule(at, err, muster.BoardSpec{Diagonal: rules.Diagonal})
	case keyScale:
		if rules.Scale, err = p.real(); err == nil && rules.Scale <= 0 {
			return p.Errorf(at, "the scale is %v, but must be more than 0", rules.Scale)
		}
	}
	return err
}

// checkRule has the library check the one rule of a spec, unless reading it has failed.
func (p *parser) checkRule(at int64, fault *lex.Error, spec muster.BoardSpec) *lex.Error {
	if fault != nil {
		return fault
	}
	if err := draft.CheckRule(spec); err != nil {
		return p.Errorf(at, "%w", err)
	}
	return nil
}

// readTerrain reads a terrain's cost, or its costs by class.
func (p *parser) readTerrain(terrain string) *lex.Error {
	readCost := func(class string) *lex.Error {
		cost, err := p.positiveOr("wall", math.Inf(1))
		if err != nil {
			err.Err = fmt.Errorf("%w for %s: %w", muster.ErrBadCost, lex.Quoted(terrain), err.Err)
			return err.WithHint(`a square that cannot be entered costs "wall"`)
		}
		p.rules.Costs.Set(terrain, class, cost)
		return nil
	}
	if p.Peek(0) == '{' {
		return p.members("the classes", readCost)
	}
	return readCost("")
}

// positiveOr reads a positive number, or a word in quotes that has the given value.
func (t *tokens) positiveOr(word string, value float64) (float64, *lex.Error) {
	at, found := t.Offset(), ""
	if t.Quote() > 0 {
		text, err := t.quoted("")
		if err != nil || strings.EqualFold(string(text), word) {
			return value, err
		}
		found = lex.Quoted(text)
	} else if text := t.numberText(); len(text) == 0 {
		found = t.Found()
	} else if n, ok := lex.Real(text); !ok || n <= 0 {
		found = lex.Quoted(text)
	} else {
		t.Skip(len(text))
		return n, nil
	}
	return 0, t.Errorf(at, "expected a positive number or %q, found %s", word, found)
}
