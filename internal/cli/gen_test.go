package cli

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// People keep a seed and a count in place of their tests. The digests are of what
// the first release printed and wrote, names included, and must never change.
func TestGenKeepsWritingTheReleasedFiles(t *testing.T) {
	for flags, want := range map[string]string{
		"--format rider --seed 1 --count 30 --out DIR":                         "bb18d9685729e833",
		"--format rider --seed 1998 --count 101 --out DIR":                     "0434582e47dc38d4",
		"--format rider --seed 2 --count 5 --family impossible,full --out DIR": "18d2474e5dfbf07e",
		"--format rider --seed 3":                                              "dbdcfa6225440efa",
		"--format camelot --seed 1 --count 30 --out DIR":                       "5c113568a5beabd7",
		"--format camelot --seed 18446744073709551615 --count 60 --out DIR":    "55e824c35dc872a5",
		"--format camelot --seed 7 --count 3 --out DIR":                        "470beb15c308f13c",
		"--format camelot --seed 7 --family far-king --family tiny --out DIR":  "f0402725ec276401",
		"--format camelot --seed 4":                                            "b124643cc39c385b",
		"--format ioi --seed 1 --count 30 --out DIR":                           "35ecf076a9b4bcc2",
		"--format ioi --seed 0 --count 60 --out DIR":                           "bc5e61cf9ae40007",
		"--format ioi --seed 5":                                                "4167a68a6600b514",
	} {
		dir := t.TempDir()
		args := strings.Fields("gen " + flags)
		if args[len(args)-1] == "DIR" {
			args[len(args)-1] = dir
		}
		var stderr bytes.Buffer
		digest := sha256.New()
		if status := Run(t.Context(), args, nil, digest, &stderr); status != exitDone {
			t.Fatalf("%s: status %d: %s", flags, status, &stderr)
		}
		files, _ := os.ReadDir(dir)
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(dir, file.Name()))
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(digest, "%s %q\n", file.Name(), text)
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != want {
			t.Errorf("%s: digest %s, want %s", flags, got, want)
		}
	}
}
