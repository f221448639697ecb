package maps

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/muster/internal/diag"
	"example.com/muster/internal/geotiff"
	"example.com/muster/internal/scan"
)

// maxHeld is the most bytes of a file that must be held whole, after any gzip is unpacked.
const maxHeld = 64 << 20

// Disk is the computer's own files. Unlike [os.DirFS] it takes any path, as maps
// often name a file in a folder above their own. Do not use it for a stranger's map.
var Disk fs.FS = disk{}

type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// An Option adjusts how a map is read.
type Option struct{ limit sizeLimit }

// WithMaxSquares refuses a map of more than n squares before it takes their memory.
// It only lowers [muster.MaxSquares], and does nothing unless n is positive.
func WithMaxSquares(n int) Option { return Option{sizeLimit(max(n, 0))} }

// Open reads a map of any [Format], gzipped or not, and the files that it names,
// which are found beside it. It takes memory for the squares that it has seen, not
// for those that a header claims.
func Open(fsys fs.FS, name string, options ...Option) (*Map, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, &diag.Error{File: name, Err: withoutPath(err)}
	}
	defer file.Close()
	return result(read(fsys, file, name, options))
}

// Read is [Open] for a map that names no other file.
func Read(r io.Reader, name string, options ...Option) (*Map, error) {
	return result(read(nil, r, name, options))
}

// result keeps a nil pointer from becoming an error that is not nil.
func result[T any](value T, err *diag.Error) (T, error) {
	if err != nil {
		var none T
		return none, err
	}
	return value, nil
}

func read(fsys fs.FS, r io.Reader, name string, options []Option) (m *Map, err *diag.Error) {
	limit := usualLimit
	for _, o := range options {
		limit = min(limit, cmp.Or(o.limit, limit))
	}
	name = cmp.Or(name, "input")
	in, head, err := unpack(r, name)
	if err != nil {
		return nil, err
	}
	if geotiff.Is(head) {
		return readGeoTIFF(in, name, limit)
	} else if isImage(head) {
		return readImage(in, name, limit)
	}
	s := scan.New(in, name)
	if err := s.Conclude(s.ExpectText()); err != nil {
		return nil, err
	}
	s.Peek(headSize)
	switch format := formatOfText(s.Window(), name); {
	case format == Tiled:
		m, err = readTiled(s, fsys, limit)
	case format == ROS:
		m, err = readROS(s, fsys, limit)
	case format == ESRI && isGRASS(string(s.Window())):
		err = diag.Errorf(name, "a GRASS ASCII grid is not read").Hint("convert it: gdal_translate %s grid.tif", diag.ShellWord(name))
	case format == ESRI:
		m, err = readESRI(s, fsys, limit)
	default:
		m, err = readRows(s, limit)
	}
	return m, s.Conclude(err)
}

// unpack returns the bytes of a file, out of any gzip, and the first few of them.
func unpack(r io.Reader, name string) (in *bufio.Reader, head []byte, fault *diag.Error) {
	in = bufio.NewReaderSize(r, headSize)
	head, err := in.Peek(headSize)
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) && (err == nil || err == io.EOF) {
		var unpacked *gzip.Reader
		if unpacked, err = gzip.NewReader(in); err == nil {
			in = bufio.NewReaderSize(gzipReader{unpacked}, headSize)
			head, err = in.Peek(headSize)
		}
	}
	if err != nil && err != io.EOF {
		return nil, nil, &diag.Error{File: name, Err: gzipError(withoutPath(err))}
	}
	return in, head, nil
}

type gzipReader struct{ *gzip.Reader }

func (r gzipReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return n, gzipError(err)
}

func gzipError(err error) error {
	if err == io.ErrUnexpectedEOF {
		return errors.New("the compressed file is cut off")
	}
	return err
}

// withoutPath drops the file's name from err, as the error round it has it already.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// openBeside opens a file that is named in the file called from, relative to that file's folder.
func openBeside(fsys fs.FS, from, name string) (file fs.File, full string, err error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if full = name; !path.IsAbs(name) && !filepath.IsAbs(name) {
		full = path.Join(path.Dir(filepath.ToSlash(from)), name)
	}
	if fsys == nil {
		return nil, full, &MissingError{name}
	}
	file, err = fsys.Open(full)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) { // the second for a path that leaves fsys
		err = &MissingError{name}
	}
	return file, full, err
}
