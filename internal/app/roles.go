package app

// This file tells which of the files opened together is the map, which is a table
// of costs, and which are left to be problems or sites.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/muster/format"
	"example.com/muster/maps"
)

var (
	tableHeader = regexp.MustCompile(`(?i)^\W*(terrain|code\b|value\b)`)
	speedHeader = regexp.MustCompile(`(?i)speed|km/?h|kph`)
)

// takeCosts reads a table of costs or of speeds, if there is one, into the rules.
func (files folder) takeCosts(rules *maps.Rules, note func(string)) (found bool, err error) {
	for _, f := range files.unused() {
		firstLine, _, _ := bytes.Cut(f.content, []byte("\n"))
		hasHeader := tableHeader.Match(firstLine)
		if !hasHeader && (len(files) == 1 || f.rank() > notMap) {
			continue
		}
		read := *rules
		role, readTable := "table of costs", read.ReadCosts
		if speedHeader.Match(firstLine) {
			role, readTable = "table of speeds, in km/h", read.ReadSpeeds
		}
		notes, err := readTable(f.reader(), f.name)
		if err != nil && hasHeader && !f.needsBoard() {
			return false, err
		} else if err != nil || !bytes.ContainsFunc(f.content, unicode.IsLetter) || f.needsBoard() { // bare pairs of numbers are squares
			continue
		}
		if found {
			return false, errors.New("there are two tables of costs")
		}
		*rules, f.role, found = read, role, true
		for _, text := range notes {
			note(text)
		}
	}
	return found, nil
}

// The roles that a list of places may have.
const piecesRole, existingRole, candidatesRole = "pieces", "existing sites", "candidates"

// takeLists returns the files in those roles. Unless the user says otherwise, the pieces are the
// first problem or else the longest list, and the next list is the existing sites.
func (files folder) takeLists(hasPieces bool) (map[string]*file, error) {
	lists, size := map[string]*file{}, map[*file]int{}
	for _, f := range files {
		if f.role == "" && f.rank() == notMap {
			if size[f] = math.MaxInt; f.needsBoard() {
				size[f] = len(f.content)
			}
		} else if other := lists[f.role]; other != nil {
			return nil, fmt.Errorf("%s and %s are both the %s: put them in one file", other.name, f.name, f.role)
		} else if f.role == piecesRole || f.role == existingRole || f.role == candidatesRole {
			lists[f.role] = f
		}
	}
	for _, f := range slices.SortedStableFunc(slices.Values(files), func(a, b *file) int { return cmp.Compare(size[b], size[a]) }) {
		if size[f] == 0 {
			continue
		} else if lists[piecesRole] == nil && !hasPieces {
			f.role, lists[piecesRole] = piecesRole, f
		} else if lists[existingRole] == nil && size[f] < math.MaxInt {
			f.role, lists[existingRole] = existingRole, f
		}
	}
	return lists, nil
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
	case kind == maps.Image || slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".prj"}, extension):
		return mapPart
	case detected || slices.Contains([]string{".map", ".tmx", ".tmj", ".yaml", ".yml", ".asc", ".gz", ".tif", ".tiff"}, extension):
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
