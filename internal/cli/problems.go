package cli

import (
	"fmt"
	"io"

	"example.com/muster/format"
)

// A problemReader yields the cases of several inputs, one input after another.
type problemReader struct {
	opener  *opener
	options format.Options
	paths   []string // not opened yet
	name    string   // of the input that the last case came from

	input  *input // nil between inputs
	reader *format.Reader
}

// newProblemReader reads the map, if there is one. No paths means standard input.
func newProblemReader(o *opener, flags *problemFlags, paths []string) (*problemReader, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	r := &problemReader{opener: o, options: flags.options, paths: paths}
	r.options.Note = o.note
	if flags.mapPath == "" {
		return r, nil
	}
	if r.options.Board != nil {
		return nil, usagef("the board is given twice: by --board and by --map")
	}
	in, err := o.open(flags.mapPath)
	if err != nil {
		return nil, err
	}
	defer in.close()
	r.options.Board, err = format.ReadMap(in, format.Options{Name: in.name, Note: o.note})
	return r, err
}

// next is [format.Reader.Next]: the case holds until the next call.
func (r *problemReader) next() (c *format.Case, err error) {
	for {
		if r.input != nil {
			if c, err = r.reader.Next(); err != io.EOF {
				return c, err
			}
			r.close()
		}
		if len(r.paths) == 0 {
			return nil, io.EOF
		}
		if r.input, err = r.opener.open(r.paths[0]); err != nil {
			return nil, err
		}
		r.paths, r.name, r.options.Name = r.paths[1:], r.input.name, r.input.name
		r.reader = format.NewReader(r.input, r.options)
	}
}

// each calls do for every case until there is an error, and counts them.
func (r *problemReader) each(do func(*format.Case) error) (total int, err error) {
	for ; ; total++ {
		c, err := r.next()
		if err == io.EOF {
			return total, nil
		} else if err == nil {
			err = do(c)
		}
		if err != nil {
			return total, err
		}
	}
}

func (r *problemReader) close() {
	if r.input != nil {
		r.input.close()
		r.input = nil
	}
}

// caseError says which case the library's error is about.
func caseError(input string, c *format.Case, err error) error {
	return fmt.Errorf("%s: case %d: %w", input, c.Number, err)
}
