package judge_test

import (
	"fmt"
	"testing"

	"example.com/muster/format"
	"example.com/muster/internal/stress/judge"
)

func TestReadStrict(t *testing.T) {
	for f, cases := range map[format.Format][][2]string{
		format.Rider: {
			{"2\n\n1 1\n9\n\n1 3\n1.1\n", "Case 1: 0\nCase 2: -1\n"},
			{"", "t:1:1: expected the number of cases, found the end of the file"},
			{"101\n", "t:1:1: the number of cases is 101, but must be from 1 to 100"},
			{"1\n1 1\n1\n", `t:2:1: expected an empty line and case 1 of 1, found "1"`},
			{"2\n\n1 1\n1\n", "t:5:1: expected an empty line and case 2 of 2, found the end of the file"},
			{"1\n\n1 1\n1\n\n1 1\n1\n", "t:5:1: expected the end of the file, found an empty line"},
			{"1\n\n1 11\n", "t:3:3: the number of columns is 11, but must be from 1 to 10"},
			{"1\n\n1 2\n..\n", "t:3:1: case 1 has no rider"},
			{"1\n\n1 2\n10\n", `t:4:2: expected "." or a digit from 1 to 9, found "0"`},
			{"1\n\n1 2\n1\n", `t:4:2: expected "." or a digit from 1 to 9, found the end of the line`},
			{"1\n\n1 2\n1..\n", `t:4:3: expected a newline, found "."`},
		},
		format.Camelot: {
			{"4 5\nA 1\nE 2\nD 4\n", "4\n"},
			{"8 8\nA 1\nC 2 A 1\n", "1\n"},
			{"30 26\nZ 30\n", "0\n"},
			{"31 26\nA 1\n", "t:1:1: the number of rows is 31, but must be from 1 to 30"},
			{"0 1\nA 1\n", "t:1:1: the number of rows is 0, but must be from 1 to 30"},
			{"8 99999999999999999999999\n", "t:1:3: the number of columns is 99999999999999999999, but must be from 1 to 26"},
			{"08 8\nA 1\n", "t:1:1: the number of rows has a leading zero"},
			{"8  8\nA 1\n", "t:1:3: expected the number of columns, found a space"},
			{"8\t8\nA 1\n", "t:1:2: expected a space, found a tab"},
			{"8 8\r\nA 1\r\n", "t:1:4: expected a newline, found a CRLF line ending"},
			{"\ufeff8 8\nA 1\n", "t:1:1: expected the number of rows, found a byte-order mark"},
			{"8 8\nA 1", "t:2:4: expected a newline, found the end of the file"},
			{"8 8\nA 1\n\n", "t:3:1: expected the end of the file, found an empty line"},
			{"8 8\nA 1\nB 2 \n", "t:3:4: expected a newline, found a trailing space"},
			{"8 8\na 1\n", `t:2:1: expected a column from A to H, found "a"`},
			{"8 8\nA 1\nI 1\n", `t:3:1: expected a column from A to H, found "I"`},
			{"8 8\nA\u00a01\n", `t:2:2: expected a space, found "\u00a0"`},
			{"8 8\nA 1\nB 9\n", "t:3:3: the row is 9, but must be from 1 to 8"},
			{"8 8\nA 1\nB 2 C\n", "t:3:6: expected a space, found the end of the line"},
			{"8 8\nA 1\nB 2\nC 3 B 2\n", "t:4:5: B 2 is given twice"},
			{"2 2\nA 1\nA 2 B 1\n", "t:1:1: the judge promises that the pieces can gather, but they cannot"},
		},
		format.IOI: {
			{"D4A3A8H1H8\n", "10\n"},
			{"D4\n", "0\n"},
			{"D4A3D4\n", "t:1:5: D4 is given twice"},
			{"D4 A3\n", "t:1:3: expected a newline, found a space"},
			{"D4A10\n", "t:1:4: the row is 10, but must be from 1 to 8"},
			{"D4\nA3\n", `t:2:1: expected the end of the file, found "A"`},
		},
	} {
		j, err := judge.Find(f.String())
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			test, err := j.ReadStrict("t", []byte(c[0]))
			got := string(test.Output)
			if err != nil {
				got = err.Error()
			}
			if got != c[1] {
				t.Errorf("%v %q:\n got %s\nwant %s", f, c[0], got, c[1])
			}
		}
	}
}

func TestCompare(t *testing.T) {
	for got, want := range map[string]string{
		" Case\t1:\r\n\r\n4": "<nil>",
		"Case 1: 5\n":        `t:1:9: expected "4", found "5"`,
		"Case 1: 04\n":       `t:1:9: expected "4", found "04"`,
		"case 1: 4\n":        `t:1:1: expected "Case", found "case"`,
		"Case\u00a01: 4\n":   `t:1:1: expected "Case", found "Case\u00a01:"`,
		"Case 1:\n":          `t:2:1: expected "4", found the end of the file`,
		"Case 1: 4\n\x1b[m":  `t:2:1: expected the end of the file, found "\x1b[m"`,
	} {
		if err := judge.Compare("t", []byte(got), []byte("Case 1: 4\n")); fmt.Sprint(err) != want {
			t.Errorf("%q:\n got %v\nwant %s", got, err, want)
		}
	}
}
