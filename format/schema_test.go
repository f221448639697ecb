package format_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"pgregory.net/rapid"

	"example.com/muster"
	"example.com/muster/format"
)

const schemaPath = "../docs/problem.schema.json"

func schemaCheck(t *testing.T) func(text string) error {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		return schema.Validate(value)
	}
}

func TestSchemaHasTheReadersKeys(t *testing.T) {
	var schema struct {
		Defs map[string]struct{ Properties map[string]any } `json:"$defs"`
	}
	if err := json.Unmarshal([]byte(readFile(t, schemaPath)), &schema); err != nil {
		t.Fatal(err)
	}
	for object, input := range map[string]string{"problem": `{"?": 0}`, "piece": `{"pieces": [{"?": 0}]}`} {
		_, err := read(t, input, format.Options{})
		_, list, _ := strings.Cut(report(err), "the keys of a "+object+" are ")
		keys, properties := strings.Split(strings.TrimSpace(list), ", "), schema.Defs[object].Properties
		if len(keys) != len(properties) || slices.ContainsFunc(keys, func(key string) bool { return properties[key] == nil }) {
			t.Errorf("the reader has %q, but the schema %v", keys, properties)
		}
	}
}

// Every value is tried under every key, in an input where nothing else can be wrong.
func TestSchemaAgreesWithTheReader(t *testing.T) {
	values := strings.Fields(`0 1 -1 2.0 2.5 true "" "a1" "AB2" "a0" "a" "1" "total" "makespan" {} "makespan,total" 1.5 "mean" "odd-r" {"f":2} {"f":0} {"f":{"horse":"wall"}} ["19"] [[1,2.5]]
		[] [0] [0,1] [0,-1] [0,1.5] [0,1,2] ["a1"] [[0,1]] [".#","#."] ["x"] [""] [{"at":"a1"}] [{}]
		"knight" "king" "wazir" "ferz" "dabbaba" "alfil" "camel" "zebra" "giraffe" "rook" "bishop" "queen" "pawn"
		"rook+leaper-0-3" "rook+" "+rook" "rookking" "leaper-0-0" "leaper-1-0" "leaper-1"`)
	for _, limit := range []int{muster.MaxSpeed, muster.MaxLeap, muster.MaxOpenSide} {
		values = append(values, fmt.Sprint(limit), fmt.Sprint(limit+1), fmt.Sprintf(`"leaper-1-%d"`, limit), fmt.Sprintf(`"leaper-%d-1"`, limit+1))
	}
	const size = `"width": 30, "height": 30`
	templates := []string{
		`{"width": %s, "height": 5, "pieces": []}`, `{"width": 5, "height": %s, "pieces": []}`, `{"width": %s, "pieces": []}`,
		`{"rows": %s, "pieces": []}`, `{` + size + `, "pieces": %s}`, `[{` + size + `, "pieces": [{"at": %s}]}]`,
	}
	for _, key := range []string{"rows", "objective", "cornerCutting", "meetAt", "$schema", "costs", "diagonal", "charge", "decimals", "turns", "layout", "other"} {
		templates = append(templates, `{`+size+`, "pieces": [], "`+key+`": %s}`)
	}
	for _, key := range []string{"kind", "speed", "passenger", "name", "weight", "other"} {
		templates = append(templates, `{`+size+`, "diagonal": 1, "pieces": [{"at": "a1"}, {"at": "a1", "`+key+`": %s}]}`)
	}
	check := schemaCheck(t)
	for _, template := range append(templates, "%s") {
		for _, value := range values {
			text := fmt.Sprintf(template, value)
			_, err := collect(strings.NewReader(text), format.Options{Format: format.JSON})
			if schemaErr := check(text); (err == nil) != (schemaErr == nil) {
				t.Errorf("%s: the reader says %v, but the schema %v", text, err, schemaErr)
			}
		}
	}
}

func TestSchemaAllowsWhatIsWritten(t *testing.T) {
	check := schemaCheck(t)
	if err := check(readFile(t, "../examples/rally.json")); err != nil {
		t.Error(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		if err := format.Write(&text, format.JSON, format.Document{Problem: anyProblem.Draw(t, "problem")}); err != nil {
			t.Fatal(err)
		}
		if err := check(text.String()); err != nil {
			t.Fatal(&text, err)
		}
	})
}
