package maps

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/scan"
	"example.com/muster/internal/spell"
	"example.com/muster/maps/internal/tiled"
)

// Pieces returns a piece, and its name, for each object of a Tiled map that is in
// the layer or of the class so called. It stands on the square under the object's
// centre, and has its properties kind, speed, class, weight and passenger. The
// error is an [*Error].
func (l *Legend) Pieces(objects string) (pieces []muster.Piece, names []string, err error) {
	if l.Map.level == nil {
		return nil, nil, l.Map.errorf("only Tiled maps have objects, and this is %s", l.Map.Format).hint("leave out --objects, and give the pieces as CSV")
	}
	offered := map[string]bool{}
	for _, o := range l.Map.level.objects {
		answersTo := append(slices.Clip(o.Layers), o.Class)
		for _, name := range answersTo {
			offered[name] = true
		}
		if objects == "" || !slices.Contains(answersTo, objects) {
			continue
		}
		piece, err := l.piece(o)
		if err != nil {
			return nil, nil, err
		}
		pieces, names = append(pieces, piece), append(names, o.Name)
	}
	if len(pieces) > 0 {
		return pieces, names, nil
	}
	fault := l.Map.errorf("no object has the layer or class %s", quoted(objects))
	if delete(offered, ""); len(offered) > 0 {
		fault.hint("its objects have %s", listed(slices.Sorted(maps.Keys(offered))))
	}
	return nil, nil, fault
}

func (l *Legend) piece(o tiled.Object) (piece muster.Piece, fault *Error) {
	piece = muster.Piece{Kind: l.Rules.Kind, Speed: 1}
	for _, name := range []string{"kind", "speed", "class", "weight", "passenger"} {
		if p := property(o.Properties, name); p != nil {
			if err := l.setProperty(&piece, name, p.Value); errors.Is(err, muster.ErrBadClass) {
				return piece, errorInTiled(p.Place, err).
					hint("price a class with --cost CLASS:TERRAIN=VALUE, or name its tiles' costs with --cost-property CLASS:NAME")
			} else if err != nil {
				return piece, errorInTiled(p.Place, err)
			}
		}
	}
	var err error
	if piece.At, err = l.Map.Square(o.X, o.Y); err != nil {
		return piece, errorInTiled(o.Place, fmt.Errorf("the object's centre %w", err))
	}
	if why := l.WhyBarred(piece.At, piece.Class); why != "" {
		return piece, errorInTiled(o.Place, fmt.Errorf("the object's square [%d, %d] is %w", piece.At.X, piece.At.Y, muster.ErrOnWall)).hint("%s", why)
	}
	return piece, nil
}

func (l *Legend) setProperty(piece *muster.Piece, name, value string) (err error) {
	whole := func(most int) (int, error) {
		n, err := scan.Whole([]byte(value))
		if err != nil || n < 1 || n > most {
			return 0, fmt.Errorf("the %s %s is not a whole number from 1 to %d", name, quoted(value), most)
		}
		return n, nil
	}
	switch name {
	case "kind":
		piece.Kind, err = muster.ParseKind(value)
	case "speed":
		if piece.Speed, err = whole(muster.MaxSpeed); err != nil && strings.Contains(value, ".") {
			err = fmt.Errorf("%w: for a fraction, give the piece a class with costs of its own", err)
		}
	case "weight":
		var weight int
		weight, err = whole(muster.MaxWeight)
		piece.Weight = int32(weight)
	case "class":
		class := classNumber(l.Classes, value)
		if piece.Class = muster.Class(class); class < 0 {
			err = fmt.Errorf("%w %s: nothing prices it", muster.ErrBadClass, quoted(value))
			if meant, ok := spell.Likely(value, l.Classes); ok {
				err = fmt.Errorf("%w, and the nearest is %s", err, quoted(meant))
			}
		}
	case "passenger":
		word := strings.ToLower(value)
		if piece.Passenger = word == "true" || word == "yes" || word == "1"; !piece.Passenger && word != "false" && word != "no" && word != "0" {
			err = fmt.Errorf("passenger is %s, which is neither true nor false", quoted(value))
		}
	}
	return err
}
