package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPicturesInTheDocsAreCurrent(t *testing.T) {
	t.Chdir("../..")
	for picture, args := range map[string][]string{
		"docs/images/explain.svg": {"docs/images/explain.txt"},
		"docs/images/island.svg": {"--map", "examples/island/landcover.tif", "--speeds", "examples/island/speeds.csv",
			"--existing", "examples/island/clinics.csv", "--sites", "2", "--within", "60", "--gap", "0", "examples/island/villages.csv"},
		"docs/images/terrain.svg": {"--map", "examples/skirmish.tmx", "--cost-property", "horse:horseCost", "--objects", "unit"},
	} {
		fresh := filepath.Join(t.TempDir(), "fresh.svg")
		if *update {
			fresh = picture
		}
		if status, _, stderr := runText(t, "", append([]string{"explain", "-o", fresh}, args...)...); status != exitDone {
			t.Fatal(stderr)
		}
		want, _ := os.ReadFile(fresh)
		if got, err := os.ReadFile(picture); err != nil || string(got) != string(want) {
			t.Errorf("%s is out of date: run go test ./internal/cli -run Picture -update, and look at it", picture)
		}
	}
}
