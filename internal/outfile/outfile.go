// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. The writer is not buffered. If fill or a write
// fails, or ctx ends, the old file stays as it was and no temporary file is left. fill may read the old
// file.
//
// A symbolic link is followed, and an old file's mode and owner are kept. Anything that cannot be
// replaced, such as a pipe, a device or /dev/fd/3, is written in place.
func Write(ctx context.Context, path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return failure(path, err)
	}
	target, isDescriptor := resolve(path)
	if isDescriptor || old != nil && !old.Mode().IsRegular() {
		return writeInPlace(path, fill)
	}
	return replace(ctx, path, target, old, fill)
}

// WriteBytes is [Write] for contents that are already at hand.
func WriteBytes(ctx context.Context, path string, data []byte) error {
	return Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// resolve follows links to the name that is to be replaced, which need not
// exist yet. It stops at the name of an open file descriptor.
func resolve(path string) (target string, isDescriptor bool) {
	for range 255 {
		dir, _ := filepath.Split(path) // not Dir, whose cleaning misreads "link/.."
		if realDir, err := filepath.EvalSymlinks(dir); err == nil {
			if inProc, _ := filepath.Match("/proc/*/fd", realDir); inProc || realDir == "/dev/fd" {
				return path, true
			}
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = link; !filepath.IsAbs(link) {
			path = dir + link
		}
	}
	return path, false
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return failure(path, err)
	}
	err = fill(namedWriter{f, path})
	return cmp.Or(err, failure(path, f.Close()))
}

// replace fills a new file beside target and renames it. old is nil if there is none.
func replace(ctx context.Context, path, target string, old fs.FileInfo, fill func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		// A rename would get round the old file's write protection.
		probe, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return failure(path, err)
		}
		probe.Close()
		mode = old.Mode().Perm()
	}
	dir, _ := filepath.Split(target)
	temp, err := os.OpenFile(fmt.Sprintf("%s.muster-%016x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return failure(path, err)
	}
	discard := func() {
		temp.Close()
		os.Remove(temp.Name())
	}
	defer discard()
	defer context.AfterFunc(ctx, discard)() // at once, in case the process is ended before fill returns

	if err := fill(namedWriter{temp, path}); err != nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if old != nil {
		// Not every file system has owners and modes, so these two may fail.
		keepOwner(temp, old)
		_ = temp.Chmod(mode)
		err = temp.Sync() // worth its cost only when a crash could lose the old contents
	}
	if err = cmp.Or(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), target)
	}
	return failure(path, err)
}

// A namedWriter reports failures under the name that the user gave.
type namedWriter struct {
	file *os.File
	path string
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, failure(w.path, err)
}

// failure rewords a file system error to speak of path, not of a temporary file.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}
