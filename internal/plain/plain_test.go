package plain

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		`Sir "Kay" \ é 馬 �`: `Sir "Kay" \ é 馬 �`,
		"\x1b[2J\r\n\t":     `\x1b[2J\r\n\t`,
		"a\u202eb\u009b":    `a\u202eb\u009b`,
		"\xff\ufffe":        `\xff\ufffe`,
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	for text, want := range map[string]string{"": "", "ééé": "ééé", "éééé": "éé…"} {
		if got := Clip(text, 3); got != want {
			t.Errorf("Clip(%q, 3) = %q, want %q", text, got, want)
		}
	}
}
