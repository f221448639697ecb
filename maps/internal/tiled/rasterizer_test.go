package tiled

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestShapesLieWhereTiledDrawsThem has Tiled's rasterizer draw random maps. It draws
// no collision shapes, so the tile's picture is opaque just where its shapes are.
func TestShapesLieWhereTiledDrawsThem(t *testing.T) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("needs Tiled's tmxrasterizer")
	}
	const side = 24
	// Each grid has the place of a square's centre on the screen.
	for grid, centre := range map[string]func(x, y int) image.Point{
		`orientation="orthogonal"`: func(x, y int) image.Point { return image.Pt(32*x+16, 24*y+12) },
		`orientation="isometric"`:  func(x, y int) image.Point { return image.Pt(16*(side+x-y), 12*(x+y+1)) },
		`orientation="hexagonal" hexsidelength="12" staggeraxis="y" staggerindex="odd"`: func(x, y int) image.Point {
			return image.Pt(32*x+16+16*(y&1), 18*y+12)
		},
		`orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="even"`: func(x, y int) image.Point {
			return image.Pt(24*x+16, 24*y+24-12*(x&1))
		},
	} {
		random, inside := rand.New(rand.NewPCG(1, 2)), 0
		for range 3 {
			text := tmx(fmt.Sprintf(`%s width="%d" height="%[2]d" tilewidth="32" tileheight="24"`, grid, side), randomLayers(random, side))
			if strings.Contains(grid, "isometric") { // where Tiled 1.8 draws an ellipse outside its own frame
				text = strings.Replace(text, "<ellipse/>", "", 1)
			}
			squares, picture := covered(t, mustRead(t, text)), rasterize(t, text)
			for i := range side * side {
				s := image.Pt(i%side, i/side)
				_, got := squares[s]
				if want, clear := paintedRound(picture, centre(s.X, s.Y)); clear && got != want {
					t.Fatalf("%v is covered: %v, but painted: %v, in %s", s, got, want, text)
				} else if clear && want {
					inside++
				}
			}
		}
		if inside < 50 {
			t.Errorf("%s: only %d squares were covered", grid, inside)
		}
	}
}

func randomLayers(random *rand.Rand, side int) string {
	n := random.IntN
	text := fmt.Sprintf(`<tileset firstgid="1" tilewidth="96" tileheight="64" objectalignment=%q><tileoffset x="%d" y="%d"/><image source="tile.png"/><tile id="0">%s</tile></tileset>`,
		[]string{"unspecified", "center", "topright"}[n(3)], n(40)-20, n(40)-20, objects(`<object width="70" height="24"/><object width="30" height="50"/>`))
	gids := strings.Split(strings.Repeat("0", side*side), "")
	for range 6 {
		gids[n(len(gids))] = fmt.Sprint(1 | n(16)<<28)
	}
	text += fmt.Sprintf(`<group offsetx="%d" offsety="%d"><layer width="%d" height="%[3]d"><data encoding="csv">%s</data></layer><objectgroup>`, n(50), n(50), side, strings.Join(gids, ","))
	for _, rest := range []string{`>`, `><ellipse/>`, `><polygon points="0,0 120,10 40,40 20,130"/>`, fmt.Sprintf(`gid="%d">`, 1|n(4)<<30)} {
		text += fmt.Sprintf(`<object x="%d" y="%d" width="%d" height="%d" rotation="%d" %s</object>`, 100+n(300), 100+n(300), 40+n(99), 40+n(99), n(360), rest)
	}
	return text + "</objectgroup></group>"
}

func rasterize(t *testing.T, text string) image.Image {
	tile := image.NewNRGBA(image.Rect(0, 0, 96, 64))
	draw.Draw(tile, image.Rect(0, 0, 70, 24), image.Black, image.Point{}, draw.Src)
	draw.Draw(tile, image.Rect(0, 0, 30, 50), image.Black, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	png.Encode(&encoded, tile)
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "tile.png"), encoded.Bytes(), 0o666)
	os.WriteFile(filepath.Join(dir, "m.tmx"), []byte(text), 0o666)
	cmd := exec.CommandContext(t.Context(), "tmxrasterizer", "m.tmx", "m.png")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+dir, "XDG_RUNTIME_DIR="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	saved, _ := os.ReadFile(filepath.Join(dir, "m.png"))
	picture, err := png.Decode(bytes.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// paintedRound reports whether a point is painted, and whether it is clear of every outline.
func paintedRound(picture image.Image, p image.Point) (painted, clear bool) {
	count := 0
	for i := range 9 * 9 {
		if _, _, _, alpha := picture.At(p.X+i%9-4, p.Y+i/9-4).RGBA(); alpha > 0 {
			count++
		}
	}
	return count > 0, count == 0 || count == 9*9
}
