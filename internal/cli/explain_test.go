package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPictureInTheDocsIsCurrent(t *testing.T) {
	const board, picture = "../../docs/images/explain.txt", "../../docs/images/explain.svg"
	fresh := filepath.Join(t.TempDir(), "fresh.svg")
	if *update {
		fresh = picture
	}
	if status, _, stderr := runText(t, "", "explain", "-o", fresh, board); status != exitDone {
		t.Fatal(stderr)
	}
	want, _ := os.ReadFile(fresh)
	if got, err := os.ReadFile(picture); err != nil || string(got) != string(want) {
		t.Error("it is out of date: run go test ./internal/cli -run Picture -update, and look at it")
	}
}
