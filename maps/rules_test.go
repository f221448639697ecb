package maps_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

func rulesOf(t *testing.T, settings string) (r maps.Rules) {
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if err := r.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

// A field that is added to Rules and forgotten in Resolve fails here.
func TestResolveKeepsEveryRule(t *testing.T) {
	var r maps.Rules
	fill := map[reflect.Kind]func(reflect.Value){
		reflect.Bool:    func(v reflect.Value) { v.SetBool(true) },
		reflect.Int:     func(v reflect.Value) { v.SetInt(1) },
		reflect.Int64:   func(v reflect.Value) { v.SetInt(1) },
		reflect.Float64: func(v reflect.Value) { v.SetFloat(1) },
		reflect.String:  func(v reflect.Value) { v.SetString("a") },
		reflect.Pointer: func(v reflect.Value) { v.Set(reflect.New(v.Type().Elem())) },
		reflect.Map:     func(v reflect.Value) { v.Set(reflect.MakeMap(v.Type())) },
		reflect.Slice:   func(v reflect.Value) { v.Set(reflect.MakeSlice(v.Type(), 1, 1)) },
		reflect.Struct:  func(v reflect.Value) { v.Set(reflect.ValueOf(muster.Rook)) },
	}
	for field, value := range reflect.ValueOf(&r).Elem().Fields() {
		if field.IsExported() {
			fill[value.Kind()](value)
		}
	}
	if got := maps.Resolve(maps.Rules{}, r, maps.Rules{}); !reflect.DeepEqual(got, r) {
		t.Errorf("got %+v, want %+v", got, r)
	}
}

func TestAZeroOverrulesOnlyIfItIsSet(t *testing.T) {
	first := rulesOf(t, "layout=odd-r charge=mean no-corner-cutting turns objective=makespan cost=f=2 cost=horse:f=3")
	got := maps.Resolve(first, rulesOf(t, "layout=square charge=entered corner-cutting turns=false objective=total cost=f=5"))
	equal(t, "rules", fmt.Sprint(got.Layout, got.Charge, got.NoCornerCutting, got.Turns, got.Objective, got.Changes), "square entered false false total map[f:map[default:5 horse:3]]")
	equal(t, "the first table", first.Changes["f"]["default"], 2)
}

func TestATablesOnlyColumn(t *testing.T) {
	rules, _, err := readCosts("terrain,about,Horse\n1-4,low,2\n3,bog,impassable\n")
	if err != nil {
		t.Fatal(err)
	}
	m := mustOpen(t, "1,2.5,3\n")
	equal(t, "as the default", costs(priceBy(t, m, rules.ForClasses([]string{"boat"})), 0), "2 2 #")
	withHorses := priceBy(t, m, rules.ForClasses([]string{"horse"}))
	equal(t, "as a class", costs(withHorses, 0)+"/"+costs(withHorses, 1), "? ? ?/2 2 #")
	_, _, err = readCosts("code,Speed (km/h)\n1,30\n")
	refused(t, "speeds", err, "t:1:6: …--speeds")
}

func TestAMapIsPricedAfreshWhenItsTableChanges(t *testing.T) {
	m, rules := mustOpen(t, "f.\n"), maps.Rules{Costs: maps.Table{"f": {"default": 2}}}
	first := priceBy(t, m, rules)
	equal(t, "the same rules", priceBy(t, m, rules), first)
	rules.Costs["f"]["default"] = 3
	equal(t, "other rules", costs(first, 0)+"/"+costs(priceBy(t, m, rules), 0), "2 1/3 1")
}

func TestAnotherQuestionKeepsTheBoard(t *testing.T) {
	m, err := maps.Read(strings.NewReader("123\n"), "row")
	if err != nil {
		t.Fatal(err)
	}
	boards := map[*muster.Board]bool{}
	for _, rules := range []maps.Rules{{}, {Objective: muster.Makespan, Turns: true}, {Sites: new(2)}, {MaxCost: 2}} {
		legend, err := m.Price(rules)
		if err != nil || !reflect.DeepEqual(legend.Rules, rules) {
			t.Fatalf("under %+v the legend is %+v, %v", rules, legend, err)
		}
		board, _ := legend.Board()
		boards[board] = true
	}
	if len(boards) != 2 {
		t.Errorf("%d boards were made; want one more only for the greatest cost", len(boards))
	}
}
