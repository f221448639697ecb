package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/muster/format"
)

// A problemReader yields the cases of several inputs, one input after another.
type problemReader struct {
	opener  *opener
	options format.Options
	paths   []string     // not opened yet
	name    string       // of the input that the last case came from
	number  int          // of that case, or of the bad line in its place
	bad     atomic.Int64 // the cases that --keep-going has passed over

	input  *input
	reader *format.Reader // nil between inputs
}

// newProblemReader reads the map and its costs, if there are any. No paths means standard input.
func newProblemReader(o *opener, f *problemFlags, paths []string) (*problemReader, error) {
	switch err := f.Check(); {
	case err != nil:
		return nil, usageError{err}
	case f.Board != nil && f.mapPath != "":
		return nil, usagef("the board is given twice: by --board and by --map")
	case f.Objects != "" && f.mapPath == "":
		return nil, usagef("--objects takes the pieces from a Tiled map, given with --map")
	case f.Objects != "" && len(paths) > 0 && !slices.Equal(paths, []string{"-"}):
		return nil, usagef("the pieces are given twice: by --objects and by %s", paths[0])
	case f.candidatesPath != "" && o.cmd.Flags().Changed("at"):
		return nil, usagef("the candidates are given twice: by --at and by --candidates")
	case len(paths) == 0:
		paths = []string{"-"}
	}
	err := f.load(o)
	if err == nil {
		err = cmp.Or(f.loadPlaces(o, f.existingPath, &f.Existing), f.loadPlaces(o, f.candidatesPath, &f.Candidates))
	}
	f.Context, f.Threads = o.ctx, f.threads
	r := &problemReader{opener: o, options: f.Options, paths: paths}
	if f.Objects != "" {
		r.paths, r.name, r.reader = nil, f.mapPath, format.NewReader(strings.NewReader(""), r.options)
	}
	return r, err
}

// next is like [format.Reader.Next]. The case is valid until the next call.
func (r *problemReader) next() (c *format.Document, err error) {
	for {
		if r.reader != nil {
			if c, err = r.reader.Next(); err != io.EOF {
				r.number++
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
		r.reader, r.number = format.NewReader(r.input, r.options), 0
	}
}

// each calls do for every case until there is an error, and counts them.
func (r *problemReader) each(do func(*format.Document) error) (total int, err error) {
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
	}
	r.input, r.reader = nil, nil
}

// caseError says which case the library's error is about.
func caseError(input string, c *format.Document, err error) error {
	return fmt.Errorf("%s: case %d: %w", input, c.Number, err)
}
