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
)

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
// for those that a header claims. Its error is an [*Error].
func Open(fsys fs.FS, name string, options ...Option) (*Map, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, &Error{File: name, Err: withoutPath(err)}
	}
	defer file.Close()
	return result(read(fsys, file, name, options))
}

// Read is [Open] for a map that names no other file.
func Read(r io.Reader, name string, options ...Option) (*Map, error) {
	return result(read(nil, r, name, options))
}

// ReadPlain is [Read] for a [Map.Plain] map alone, not gzipped. A character that
// is neither open nor a wall is an error.
func ReadPlain(r io.Reader, name string) (*Map, error) {
	t := newText(r, cmp.Or(name, "input"))
	m, err := readDrawing(t, true)
	return result(m, t.conclude(err))
}

// result keeps a nil *Error from becoming an error that is not nil.
func result[T any](value T, err *Error) (T, error) {
	if err != nil {
		var none T
		return none, err
	}
	return value, nil
}

func read(fsys fs.FS, r io.Reader, name string, options []Option) (m *Map, err *Error) {
	limit := usualLimit
	for _, o := range options {
		limit = min(limit, cmp.Or(o.limit, limit))
	}
	name = cmp.Or(name, "input")
	in, head, err := unpack(r, name)
	if err != nil {
		return nil, err
	}
	if isImage(head) {
		return readImage(in, name, limit)
	}
	t := newText(in, name)
	t.limit = limit
	t.Peek(headSize)
	switch formatOfText(t.Window(), name) {
	case Tiled:
		m, err = readTiled(t, fsys)
	case ROS:
		m, err = readROS(t, fsys)
	case ESRI:
		m, err = readESRI(t)
	default:
		m, err = readDrawing(t, false)
	}
	return m, t.conclude(err)
}

// unpack returns the bytes of a file, out of any gzip, and the first few of them.
func unpack(r io.Reader, name string) (in *bufio.Reader, head []byte, fault *Error) {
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
		return nil, nil, &Error{File: name, Err: gzipError(withoutPath(err))}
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

// withoutPath drops the file's name from err, as an [Error] has it already.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// openBeside opens a file that the one called from names.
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
