package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"unicode"

	"example.com/muster/format"
	"example.com/muster/maps"
)

// A file is one that the client sent.
type file struct {
	name    string
	content []byte
	role    string // what it is taken for, in the page's words; "" until that is known
}

func (f *file) reader() io.Reader { return bytes.NewReader(f.content) }

// A folder holds the files of one request, and is all that a map in it can refer to. Its methods tell which
// is the map, which is a table of costs, and which are left to be problems or sites.
type folder []*file

// cutFiles cuts a body into the files that the parameters "file" list in order, each as SIZE:NAME. Without
// them the body is one file with no name. A parameter "role", as ROLE:NAME, is the user's word on a file.
func cutFiles(params Params, body []byte) (files folder, err error) {
	roles := map[string]string{}
	for _, entry := range params["role"] {
		role, name, _ := strings.Cut(entry, ":")
		roles[name] = role
	}
	for _, entry := range params["file"] {
		digits, name, _ := strings.Cut(entry, ":")
		size, err := strconv.Atoi(digits)
		if name = cmp.Or(name, unnamed); err != nil || size < 0 || size > len(body) {
			return nil, errors.New("the files are not of the sizes given")
		}
		files, body = append(files, &file{name, body[:size], roles[name]}), body[size:]
		delete(roles, name) // it is for the first of that name
	}
	if files == nil {
		files = folder{{unnamed, body, roles[unnamed]}}
	}
	return files, nil
}

// Open finds a file by the last part of its path, since dropped files have lost their folders.
func (files folder) Open(name string) (fs.File, error) {
	i := slices.IndexFunc(files, func(f *file) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(files, func(f *file) bool { return strings.EqualFold(path.Base(f.name), path.Base(name)) })
	}
	if i < 0 {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	files[i].role = cmp.Or(files[i].role, "part of the map")
	return fstest.MapFS{"file": {Data: files[i].content}}.Open("file")
}

// ReadDir lists every file as if it were in any folder, which is how a Tiled map finds its project.
func (files folder) ReadDir(string) ([]fs.DirEntry, error) {
	flat := fstest.MapFS{}
	for _, f := range files {
		flat[path.Base(f.name)] = &fstest.MapFile{}
	}
	return flat.ReadDir(".")
}

func (files folder) unused() folder {
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.role != "" })
}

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
func (files folder) findMap(expected bool, mostSquares int) (*maps.Map, error) {
	candidates := files.unused()
	slices.SortStableFunc(candidates, func(a, b *file) int { return cmp.Compare(b.rank(), a.rank()) })
	var notMapErr error
	for _, f := range candidates {
		if f.rank() == notMap && !f.isDrawing(expected) {
			continue
		}
		f.role = "map"
		m, err := maps.Open(files, f.name, maps.WithMaxSquares(mostSquares))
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
