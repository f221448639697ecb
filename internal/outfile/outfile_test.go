//go:build unix

package outfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolder moves to a new folder that holds the file "out", which says "old".
func inFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o644))
}

// expect checks what "out" says, and that the folder has just those other names.
func expect(t *testing.T, want string, others ...string) {
	t.Helper()
	if got, err := os.ReadFile("out"); string(got) != want {
		t.Errorf("out says %q (%v), want %q", got, err, want)
	}
	names, err := fs.Glob(os.DirFS("."), "*")
	if err != nil || !slices.Equal(names, slices.Sorted(slices.Values(append(others, "out")))) {
		t.Errorf("the folder holds %q (%v)", names, err)
	}
}

func TestReplacesOnlyAtTheEnd(t *testing.T) {
	inFolder(t)
	must(t, Write(t.Context(), "out", func(w io.Writer) error {
		io.WriteString(w, "after ")
		old, err := os.ReadFile("out")
		w.Write(old)
		return err
	}))
	expect(t, "after old")
}

func TestFailureAndInterruptionKeepTheOldFile(t *testing.T) {
	inFolder(t)
	for _, path := range []string{"out", "new"} {
		for _, want := range []error{io.ErrUnexpectedEOF, context.Canceled} {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := Write(ctx, path, func(w io.Writer) error {
				io.WriteString(w, "half")
				if want == context.Canceled {
					cancel()
					return nil
				}
				return want
			})
			if !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			expect(t, "old")
		}
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	inFolder(t)
	must(t, os.Symlink("loop", "loop"))
	failures := map[string]error{"no/such": syscall.ENOENT, ".": syscall.EISDIR, "out/below": syscall.ENOTDIR, "loop": syscall.ELOOP}
	if _, err := os.Stat("/dev/full"); err == nil {
		failures["/dev/full"] = syscall.ENOSPC
	}
	if os.Geteuid() != 0 {
		must(t, os.Chmod("out", 0o444))
		failures["out"] = syscall.EACCES
	}
	for path, cause := range failures {
		err := WriteBytes(t.Context(), path, []byte("new"))
		if want := fmt.Sprintf("cannot write %s: %v", path, cause); !errors.Is(err, cause) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	expect(t, "old", "loop")
}

func TestModes(t *testing.T) {
	inFolder(t)
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, os.Chmod("out", 0o706))
	long := strings.Repeat("n", 255)
	for path, want := range map[string]fs.FileMode{"out": 0o706, long: 0o640} {
		must(t, WriteBytes(t.Context(), path, []byte("new")))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%.9s has mode %v, want %v", path, info.Mode(), want)
		}
	}
	expect(t, "new", long)
}

func TestLinksAreFollowed(t *testing.T) {
	inFolder(t)
	must(t, os.MkdirAll("a/b", 0o777))
	must(t, os.Symlink("a/b", "folder"))
	must(t, os.Symlink("../../out", "a/b/link"))
	must(t, WriteBytes(t.Context(), "folder/link", []byte("through")))
	expect(t, "through", "a", "folder")

	must(t, os.Remove("out"))
	must(t, WriteBytes(t.Context(), "folder/link", []byte("dangling")))
	expect(t, "dangling", "a", "folder")
}

func TestPipeIsWrittenInPlace(t *testing.T) {
	inFolder(t)
	must(t, syscall.Mkfifo("pipe", 0o666))
	read := make(chan []byte)
	go func() {
		data, _ := os.ReadFile("pipe")
		read <- data
	}()
	must(t, WriteBytes(t.Context(), "pipe", []byte("new")))
	if got := <-read; string(got) != "new" {
		t.Errorf("read %q", got)
	}
	expect(t, "old", "pipe")
}

func TestDescriptorIsAppendedTo(t *testing.T) {
	inFolder(t)
	f, err := os.OpenFile("out", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer f.Close()
	must(t, WriteBytes(t.Context(), fmt.Sprintf("/dev/fd/%d", f.Fd()), []byte(" and new")))
	expect(t, "old and new")
}
