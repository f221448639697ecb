package plain

import "testing"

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
