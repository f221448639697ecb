package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/muster/internal/sharedtest"
)

// A fileText is a file's contents, written as a string or as {"base64": …}.
type fileText []byte

func (f *fileText) UnmarshalJSON(value []byte) error {
	var binary struct{ Base64 []byte }
	if value[0] == '{' {
		err := json.Unmarshal(value, &binary)
		*f = binary.Base64
		return err
	}
	var text string
	err := json.Unmarshal(value, &text)
	*f = []byte(text)
	return err
}

func TestCasesOnMaps(t *testing.T) {
	said := map[string][]string{ // on standard error
		"start-on-no-data":        {"p.csv:2:1: ", "no data"},
		"raster-is-no-problem":    {"--map"},
		"kind-on-some-rows":       {"p.csv:3:1: piece 1", "--kind"},
		"weight-left-empty":       {"p.csv:3:10: the weight is empty"},
		"whole-metres-or-squares": {"use --world\n", "--world=false"},
		"mistyped-cost":           {`"bb"`, `nearest name is "b"`},
		"code-left-out":           {`"82"`},
		"table-of-speeds":         {"--speeds"},
		"two-tables":              {"twice"},
		"output-is-the-input":     {"is an input"},
		"bridge-left-unpriced":    {"Bridge"},
		"water-beside-a-wall":     {"Water"},
		"move-cost-unread":        {"--cost-property moveCost"},
		"zero-is-ambiguous":       {"--cost 0=wall", "--cost 0=1 --cost 1=wall"},
		"map-of-another-type":     {"--layout"},
	}
	terrain, err1 := os.ReadFile("testdata/terrain.jsonl")
	defaults, err2 := os.ReadFile("testdata/defaults.jsonl")
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(terrain) + string(defaults)) {
		var c struct {
			Name, Output, Why string
			Files             map[string]fileText
			Args              []string
			Error             bool
			About             float64 // the output, to a thousandth of it
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for name, text := range c.Files {
				if err := os.WriteFile(name, text, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			status, stdout, stderr := runText(t, "", append([]string{"solve"}, c.Args...)...)
			cost, _ := strconv.ParseFloat(strings.TrimSpace(stdout), 64)
			ok := (stdout == c.Output && c.About == 0 || math.Abs(cost/c.About-1) < 1e-3) && (status == exitError) == c.Error
			for _, part := range said[c.Name] {
				ok = ok && strings.Contains(stderr, part)
			}
			for name, text := range c.Files {
				after, _ := os.ReadFile(name)
				ok = ok && bytes.Equal(after, text)
			}
			if !ok {
				t.Errorf("status %d, printed %q and %q, want %q (%s)", status, stdout, stderr, c.Output, c.Why)
			}
		})
	}
}

var everyScenario = flag.Bool("every-scenario", false, "solve every row of the scenarios, not a sample")

func TestScenarioLengths(t *testing.T) {
	const sample = 8
	paths, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "data/scen"), "*.scen"))
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines, rows := strings.Split(strings.TrimSpace(string(text)), "\n"), []string(nil)
		for i, row := range lines[1:] {
			if *everyScenario || i%(len(lines)/sample) == 0 {
				rows = append(rows, row)
			}
		}
		mapPath := filepath.Join(path, "../../maps", filepath.Base(strings.Fields(rows[0])[1]))
		_, stdout, stderr := runText(t, lines[0]+"\n"+strings.Join(rows, "\n"), "--decimals", "6", "--map", mapPath)
		answers, worst := strings.Fields(stdout), 0.0
		if len(answers) != len(rows) || stderr != "" {
			t.Fatalf("%s: %d answers to %d rows: %s", path, len(answers), len(rows), stderr)
		}
		for i, row := range rows {
			got, _ := strconv.ParseFloat(answers[i], 64)
			want, err := strconv.ParseFloat(strings.Fields(row)[8], 64)
			if worst = max(worst, math.Abs(got-want)); err != nil || math.Abs(got-want) > 0.005 {
				t.Errorf("%s: got %s for %s", path, answers[i], row)
			}
		}
		t.Logf("%s: %d rows, off by %.6f at most", filepath.Base(path), len(rows), worst)
	}
}

func TestTotalsOnDrawnTerrain(t *testing.T) {
	folder := sharedtest.Path(t, "bench/terrain")
	totals, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(totals)), "\n")[2:] { // below the header and the raster
		name, want := strings.Fields(line)[0], strings.Fields(line)[1]
		pieces, err := os.ReadFile(filepath.Join(folder, name+".csv"))
		if err != nil {
			t.Fatal(err)
		}
		args := append(strings.Fields("--weight people --kind king --diagonal sqrt2 --corner-cutting --map"), filepath.Join(folder, name+".txt"))
		if _, got, stderr := runText(t, strings.Join(strings.Split(string(pieces), "\n")[:17], "\n"), args...); got != want+"\n" {
			t.Errorf("%s: printed %q and %q, want %s", name, got, stderr, want)
		}
	}
}

// A client that waits for each answer would hang if a line were held back, or a bad one waited for more.
func TestKeepGoingAnswersLineByLine(t *testing.T) {
	requests, send := io.Pipe()
	receive, replies := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- Run(t.Context(), strings.Fields("solve --keep-going --json --kind wazir --map ../../examples/keep.map"), requests, replies, io.Discard)
		replies.Close()
	}()
	answers := bufio.NewReader(receive)
	const good = `{"pieces": [{"at": [3, 4]}]}`
	for i, step := range [][2]string{
		{"hello there", `"error": "expected a problem`},
		{good, `"cost": 0, "meet": [3, 4]`},
		{`{"pieces": [`, `"line": 3, "column": 13`},
		{good + good, `"error": "a second problem on the line"`},
		{`{"pieces": [{"at": [3, 4], "class": "boat"}]}`, `"hint": "a class exists`},
		{"\n" + good, `"cost": 0, "meet": [3, 4]`},
	} {
		fmt.Fprintln(send, step[0])
		got, _ := answers.ReadString('\n')
		if !json.Valid([]byte(got)) || !strings.HasPrefix(got, fmt.Sprintf(`{"case": %d, `, i+1)) || !strings.Contains(got, step[1]) {
			t.Errorf("%s: got %s", step[0], got)
		}
	}
	if send.Close(); <-status != exitError {
		t.Error("the bad lines have not failed the run")
	}
}
