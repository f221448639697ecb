package app

// This file tells which of the files opened together is the map, which is a table
// of costs, and which are left to be problems.

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/muster/format"
	"example.com/muster/maps"
)

// takeCosts reads a table of costs, if there is one, into the rules.
func (files folder) takeCosts(rules *maps.Rules, note func(string)) (found bool, err error) {
	for _, f := range files {
		firstLine, _, _ := bytes.Cut(f.content, []byte("\n"))
		hasHeader := bytes.HasPrefix(bytes.ToLower(bytes.TrimLeft(firstLine, "\ufeff\" ")), []byte("terrain"))
		if !hasHeader && (len(files) == 1 || f.rank() > notMap) {
			continue
		}
		read := *rules
		notes, err := read.ReadCosts(f.reader(), f.name)
		if err != nil && hasHeader && !f.needsBoard() {
			return false, err
		} else if err != nil || !bytes.ContainsFunc(f.content, unicode.IsLetter) || f.needsBoard() { // bare pairs of numbers are squares
			continue
		}
		if found {
			return false, errors.New("there are two tables of costs")
		}
		*rules, f.role, found = read, "table of costs", true
		for _, text := range notes {
			note(text)
		}
	}
	return found, nil
}

// A rank says how surely a file is the map of its folder.
type rank int

const (
	notMap  rank = iota // or a drawing, which may as well be a problem
	mapPart             // an image, a tileset or a project, which another map may need
	onlyMap
)

func (f *file) rank() rank {
	kind, detected := maps.Detect(f.content)
	switch extension := strings.ToLower(path.Ext(f.name)); {
	case kind == maps.Image || slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj", ".tiled-project"}, extension):
		return mapPart
	case detected || slices.Contains([]string{".map", ".tmx", ".tmj", ".yaml", ".yml", ".asc", ".gz"}, extension):
		return onlyMap
	}
	return notMap
}

// firstError returns what is wrong with the file's first case, read as a problem.
func (f *file) firstError() error {
	_, err := format.NewReader(f.reader(), limited(format.Options{})).Next()
	return err
}

func (f *file) needsBoard() bool { return errors.Is(f.firstError(), format.ErrNoBoard) }

// findMap reads the folder's map, or returns nil if it has none. A drawing with
// more than walls counts only if a map is expected, or it is a table of cells.
func (files folder) findMap(expected bool, options ...maps.Option) (*maps.Map, error) {
	candidates := files.unused()
	slices.SortStableFunc(candidates, func(a, b *file) int { return cmp.Compare(b.rank(), a.rank()) })
	var notMapErr error
	for _, f := range candidates {
		if f.rank() == notMap && !f.isDrawing(expected) {
			continue
		}
		f.role = "map"
		m, err := maps.Open(files, f.name, options...)
		if !errors.Is(err, maps.ErrNotMap) {
			return m, err
		}
		f.role, notMapErr = "part of the map", cmp.Or(notMapErr, err)
	}
	return nil, notMapErr
}

func (f *file) isDrawing(expected bool) bool {
	m, err := maps.Read(f.reader(), f.name, maps.WithMaxSquares(maxSquares))
	if err == nil && m.Plain {
		return true
	}
	asProblem := f.firstError()
	expected = expected || err == nil && m.Format == maps.Cells && asProblem != nil && bytes.ContainsRune(f.content, ',')
	return errors.Is(asProblem, format.ErrIsMap) || expected && !errors.Is(asProblem, format.ErrNoBoard) && !bytes.ContainsRune(f.content, '{')
}
