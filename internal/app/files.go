package app

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"
)

// A file is one that the client sent.
type file struct {
	name    string
	content []byte
}

func (f file) reader() io.Reader { return bytes.NewReader(f.content) }

// takeFiles cuts a body into the files that the parameters "file" list in order,
// each as SIZE:NAME. Without them the body is one file with no name.
func takeFiles(params Params, body []byte) (files []file, err error) {
	for _, entry := range params.take("file") {
		digits, name, _ := strings.Cut(entry, ":")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 0 || size > len(body) {
			return nil, errors.New("the files are not of the sizes given")
		}
		files, body = append(files, file{cmp.Or(name, unnamed), body[:size]}), body[size:]
	}
	if files == nil {
		files = []file{{unnamed, body}}
	}
	return files, nil
}
