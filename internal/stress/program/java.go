package program

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// publicClass returns the name of a Java source's first public class, or "".
func publicClass(source []byte) string {
	const comment, declaration = `//.*|/\*(?s:.*?)\*/`, `\bpublic\s+(?:final\s+|abstract\s+)*class\s+([\pL\pN_$]+)`
	for _, match := range regexp.MustCompile(comment+"|"+declaration).FindAllSubmatch(source, -1) {
		if match[1] != nil {
			return string(match[1])
		}
	}
	return ""
}

// mainClass returns the full name of a class in dir that has a main method, choosing the preferred class
// if it has one. It recognises the method by the constants in the class file.
func mainClass(dir scratch, preferred string) (class string) {
	files := os.DirFS(string(dir))
	_ = fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, _ error) error { // what cannot be read has no main
		name, isClass := strings.CutSuffix(file, ".class")
		code, _ := fs.ReadFile(files, file)
		hasMain := bytes.Contains(code, []byte("\x00\x04main")) && bytes.Contains(code, []byte("([Ljava/lang/String;)V"))
		if isClass && hasMain && (class == "" || path.Base(name) == preferred) {
			class = strings.ReplaceAll(name, "/", ".")
		}
		return nil
	})
	return class
}

// checkClassFound returns an error if java could not find the class to run.
func (p *Program) checkClassFound(stderr []byte) error {
	isJava := strings.TrimSuffix(filepath.Base(p.path), ".exe") == "java"
	if !isJava || !bytes.Contains(stderr, []byte("Could not find or load main class")) {
		return nil
	}
	return fmt.Errorf("java cannot find the main class, as each run has a fresh folder: name yours with -cp, as in %q, or give the source file", "-- java -cp . Main")
}
