package maps

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/muster"
	"example.com/muster/internal/diag"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/scan"
	"example.com/muster/maps/internal/tiled"
)

// ErrNotMap is wrapped by the error for XML or JSON that holds something other
// than a map, such as a Tiled tileset or template.
var ErrNotMap = tiled.ErrNotMap

// A MissingError reports that a file which a map names is not there.
type MissingError struct {
	Name string // as the map has it, with forward slashes
}

func (e *MissingError) Error() string { return fmt.Sprintf("cannot find the file %q", e.Name) }

// Unwrap returns [fs.ErrNotExist].
func (e *MissingError) Unwrap() error { return fs.ErrNotExist }

// maxHeld is the most bytes of a text that must be held whole, after any gzip is unpacked.
const maxHeld = 64 << 20

// Disk is the computer's own files. Unlike [os.DirFS] it takes any path, as maps
// often name a file in a folder above their own. Do not use it for a stranger's map.
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// An Option adjusts how a map is read.
type Option struct{ limit int }

// WithMaxSquares refuses a map of more than n squares before it takes their memory.
// It only lowers [muster.MaxSquares], and does nothing unless n is positive.
func WithMaxSquares(n int) Option { return Option{max(n, 0)} }

// Open reads a map of any [Format], gzipped or not, and the files that it names,
// which are found beside it. It takes memory for the squares that it has seen, not
// for those that a header claims.
func Open(fsys fs.FS, name string, options ...Option) (*Map, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, catch(name, func() { check(err) })
	}
	defer file.Close()
	return read(fsys, file, name, options)
}

// Read is [Open] for a map that names no other file.
func Read(r io.Reader, name string, options ...Option) (*Map, error) {
	return read(nil, r, name, options)
}

// A loader fills in a map from its files. It has a method for each format.
type loader struct {
	*Map
	fsys  fs.FS // or nil
	limit int   // on the squares
}

func read(fsys fs.FS, r io.Reader, name string, options []Option) (*Map, error) {
	l := &loader{&Map{Name: cmp.Or(name, "input")}, fsys, muster.MaxSquares}
	for _, o := range options {
		l.limit = min(l.limit, cmp.Or(o.limit, l.limit))
	}
	if err := catch(l.Name, func() { l.readAny(unpack(r)) }); err != nil {
		return nil, err
	}
	return l.count(), nil
}

func (l *loader) readAny(in *bufio.Reader) {
	switch head := headOf(in); {
	case geotiff.Is(head):
		l.readGeoTIFF(in)
	case imageKind(head) != "":
		l.readImage(in)
	default:
		s := scan.New(in, l.Name)
		diag.Raise(s.Conclude(diag.Catch(func() { l.readText(s) })))
	}
}

func (l *loader) readText(s *scan.Scanner) {
	diag.Raise(s.ExpectText())
	s.Peek(headSize)
	switch l.Format = formatOfText(s.Window(), l.Name); l.Format {
	case Tiled:
		l.readTiled(s)
	case ROS:
		l.readROS(s)
	case ESRI:
		l.readESRI(s)
	default:
		l.readRows(s)
	}
}

func (l *loader) setSize(width, height int) {
	l.Width, l.Height = width, height
	check(checkSize(width, height, l.limit))
}

// unpack returns the bytes of a file, out of any gzip.
func unpack(r io.Reader) *bufio.Reader {
	in := bufio.NewReaderSize(&boundedReader{Reader: r}, headSize)
	if !bytes.HasPrefix(headOf(in), []byte("\x1f\x8b")) {
		return in
	}
	unpacked, err := gzip.NewReader(in)
	if err != nil {
		fail("the compressed file is cut off or damaged: %w", err)
	}
	return bufio.NewReaderSize(&boundedReader{Reader: unpacked}, headSize)
}

// headOf returns the first few bytes of a file, and leaves them to be read.
func headOf(in *bufio.Reader) []byte {
	head, err := in.Peek(headSize)
	if err != io.EOF {
		check(err)
	}
	return head
}

// A boundedReader fails once it has read more than any map may have. It also says plainly when gzip meets
// the end too soon.
type boundedReader struct {
	io.Reader
	read int
}

func (r *boundedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.read += n; r.read > scan.MaxUnit {
		return 0, &muster.LimitError{What: "bytes in a map", Limit: scan.MaxUnit}
	} else if err == io.ErrUnexpectedEOF {
		err = errors.New("the compressed file is cut off")
	}
	return n, err
}

// beside opens a file that is named in the file called from, relative to that file's folder, and calls
// read with its bytes and its whole name. The error is a *MissingError, or has that name in it.
func (l *loader) beside(from, name string, read func(in *bufio.Reader, full string)) error {
	name = strings.ReplaceAll(name, `\`, "/")
	full := name
	if l.fsys == nil {
		return &MissingError{name}
	} else if !path.IsAbs(name) && !filepath.IsAbs(name) {
		full = path.Join(path.Dir(filepath.ToSlash(from)), name)
	}
	file, err := l.fsys.Open(full)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) { // the second for a path that leaves fsys
		return &MissingError{name}
	} else if err == nil {
		defer file.Close()
	}
	return catch(full, func() {
		check(err)
		read(unpack(file), full)
	})
}

// textBeside returns the text of such a file, which may have up to limit bytes, and its whole name.
func (l *loader) textBeside(from, name string, limit int) (text []byte, full string, err error) {
	err = l.beside(from, name, func(in *bufio.Reader, name string) { text, full = wholeText(scan.New(in, name), limit), name })
	return text, full, err
}

func wholeText(s *scan.Scanner, limit int) []byte {
	text, fault := s.All(limit)
	diag.Raise(fault)
	return text
}

// baseName returns the last part of a path from any system.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }
