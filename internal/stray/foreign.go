package stray

import "example.com/muster/internal/scan"

const saveAsText = "save it as CSV or plain text"

// foreignFiles are known by how they start, as the scanner decodes it.
var foreignFiles = []struct{ start, what, hint string }{
	{"PK\x03\x04", "a workbook or a zip archive", saveAsText},
	{"ÐÏ\x11", "an Excel or Word file", saveAsText},
	{`{\rtf`, "rich text", saveAsText},
	{"%PDF", "a PDF", saveAsText},
	{"\x1f‹", "compressed with gzip", "unpack it first"},
}

// Foreign names the kind of file that starts at the cursor, if it is not plain
// text at all, and says what to do with it.
func Foreign(s *scan.Scanner) (what, hint string) {
	for _, file := range foreignFiles {
		if s.HasPrefix(file.start) {
			return file.what, file.hint
		}
	}
	return "", ""
}
