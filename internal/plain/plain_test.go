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

func TestNumbersHaveNoExponentAndFewDigits(t *testing.T) {
	for v, want := range map[float64]string{
		1.57732503733379e+06: "1577325", 0.013333333333333332: "0.0133333", 1e21: "1000000000000000000000",
		1e-9: "0.000000001", -2.5: "-2.5", 0: "0", 0.30000000000000004: "0.3", 9.9999999: "10",
	} {
		if got := Number(v); got != want {
			t.Errorf("%v is written %s, want %s", v, got, want)
		}
	}
	if got := Rounded(4100850.2500001, 0.5); got != "4100850.25" {
		t.Errorf("a coordinate is written %s", got)
	}
}

func TestAPercentageIsRoundedUp(t *testing.T) {
	for cost, want := range map[int64]string{100_000: "0%", 100_001: "0.001%", 100_101: "0.11%", 212_001: "113%"} {
		if got := PercentOver(cost, 100_000); got != want {
			t.Errorf("%d: got %s, want %s", cost, got, want)
		}
	}
}
