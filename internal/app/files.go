package app

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A file is one that the client sent.
type file struct {
	name    string
	content []byte
	role    string // what it is taken for, in the page's words; "" until that is known
}

func (f *file) reader() io.Reader { return bytes.NewReader(f.content) }

// A folder holds the files of one request, and is all that a map in it can refer to.
type folder []*file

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
	return openFile{files[i].reader()}, nil
}

// ReadDir lists every file as if it were in any folder, which is how a Tiled map finds its project.
func (files folder) ReadDir(string) (entries []fs.DirEntry, _ error) {
	for _, f := range files {
		entries = append(entries, entry{name: path.Base(f.name)})
	}
	return entries, nil
}

// An entry has only a name.
type entry struct {
	fs.DirEntry
	name string
}

func (e entry) Name() string { return e.name }

type openFile struct{ io.Reader }

func (openFile) Close() error               { return nil }
func (openFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (files folder) unused() folder {
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.role != "" })
}

// takeFiles cuts a body into the files that the parameters "file" list in order,
// each as SIZE:NAME. Without them the body is one file with no name.
func takeFiles(params Params, body []byte) (files folder, err error) {
	for _, entry := range params.take("file") {
		digits, name, _ := strings.Cut(entry, ":")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 0 || size > len(body) {
			return nil, errors.New("the files are not of the sizes given")
		}
		files, body = append(files, &file{name: cmp.Or(name, unnamed), content: body[:size]}), body[size:]
	}
	if files == nil {
		files = folder{{name: unnamed, content: body}}
	}
	return files, nil
}
