package record

import (
	"slices"
	"testing"

	"example.com/muster/internal/diag"
)

func TestAListIsASliceAcrossItsBlocks(t *testing.T) {
	var list List[int]
	for _, length := range []int{3, blockLen - 1, blockLen, blockLen + 1, 3 * blockLen, 0, 5} {
		list.Reset()
		for i := range length {
			if i%3 == 0 || i == length-1 { // the others must come out as 0, whatever was there
				list.Put(i, length+i)
			}
		}
		for i := range length + 2 {
			want := 0
			if i < length && (i%3 == 0 || i == length-1) {
				want = length + i
			}
			if list.Len() != length || list.Get(i) != want {
				t.Fatalf("%d of %d is %d, want %d", i, list.Len(), list.Get(i), want)
			}
		}
	}
}

func TestWordsAreNumberedAfreshInEachCase(t *testing.T) {
	var words Words
	for _, names := range [][]string{{"a", "b", "b", "a", "c"}, {"c", "a", "a", "c", "b"}} {
		var got []uint32
		for i, name := range names {
			got = append(got, words.Number([]byte(name), func() diag.Pos { return diag.Pos{Line: int32(i)} }))
		}
		if !slices.Equal(got, []uint32{1, 2, 2, 1, 3}) || words.All[2] != (Word{names[4], diag.Pos{Line: 4}}) {
			t.Errorf("%q: got %v and %v", names, got, words.All)
		}
		words.Reset()
	}
}
