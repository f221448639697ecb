package maps_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/muster"
	"example.com/muster/maps"
)

const sheet = "map[#:map[default:+Inf] 3:map[horse:4] f:map[default:2.5 horse:+Inf]]"

var tables = map[string]string{
	"terrain,default,horse\nf,2.5,wall\n#,WALL\n3.0,,4\n~,,\n":                             sheet,
	"sep=;\nCosts, revised;;\n;;\nTerrain;Default;horse;\nf;2,5;wall;\n#;wall\n3;;4":       sheet,
	"horse\tterrain\tcost\nwall\t\"f\"\t2.5\n\t#\twall\n4\t3\n":                            sheet,
	"f,2\n\",\",3\n;,4\nf,2\n":                                                             "map[,:map[default:3] ;:map[default:4] f:map[default:2]]",
	"terrain,about,default,horse\nf,\"Oak, 20 m\",2.5,wall\n#,Wall of stone,wall\n3,,,4\n": sheet,
	"Land cover,Value,cost\nOpen water,11,wall\n":                                          "map[11:map[default:+Inf]]",
	"code;cost\n11;1,5\n":   "map[11:map[default:1.5]]",
	"11 2\n12 wall\n":       "map[11:map[default:2] 12:map[default:+Inf]]",
	"'=1+1,2\n',3\n''a,4\n": "map[':map[default:3] 'a:map[default:4] =1+1:map[default:2]]",
}

func TestReadTable(t *testing.T) {
	for text, want := range tables {
		for name, save := range savings {
			rules, _, err := readCosts(save(text))
			equal(t, name+": "+text, fmt.Sprint(rules.Costs, err), want+" <nil>")
		}
	}
	for text, want := range map[string]string{
		"":                                     "t:1:1: the input is empty",
		"f,2\ng,0\n":                           `t:2:3: "0" is not a cost`,
		"f,tow\ng,2\n":                         `t:1:3: "tow" is not a cost`,
		"f,NaN\n":                              `t:1:3: "NaN" is not a cost`,
		"f,2\ng,\"1,000\"\n":                   "t:2:4: 1,000 may have a thousands separator",
		"f;2\ng;1.500\n":                       "t:2:3: 1.500 may have a thousands separator",
		"f,1,5\n":                              `t:1:5: "5" is in a column that names no class`,
		"f,2\ng\n":                             "t:2:1: expected a terrain and a cost",
		"f,2\n,3\n":                            "t:2:1: this row names no terrain",
		"1,2\n1.0,3\n":                         `t:2:5: "1.0" has another cost in an earlier row`,
		"terrain,horse,Horse\n":                `t:1:15: the class "Horse" has two columns`,
		"terrain,cost,horse\nf,2,tow\ng,2,3\n": `t:2:5: "tow" is not a cost`,
		"terrain,cost,horse\nf,2,NaN\n":        `t:2:5: "NaN" is not a cost`,
		"terrain,cost,horse\nf,tow,2\n":        `t:2:3: "tow" is not a cost`,
		"f,2\nterrain,default\ng,1":            `t:2:9: "default" is not a cost`,
	} {
		_, _, err := readCosts(text)
		refused(t, text, err, want)
	}
}

func TestColumnsOfWordsAreNoted(t *testing.T) {
	_, notes, err := readCosts("terrain,cost,about,boat\nf,2,pines,\n")
	equal(t, "notes", fmt.Sprint(notes, err), `[t: ignored the column "about", which holds no costs] <nil>`)
}

func TestSetEntry(t *testing.T) {
	table := maps.Table{}
	for _, entry := range []string{"f=9", "f=2", "Horse:f=1", "horse:f=wall", ":=3", "==4", "default:a:b=5", "01=6"} {
		if err := table.SetEntry(entry); err != nil {
			t.Error(err)
		}
	}
	equal(t, "table", fmt.Sprint(table), "map[1:map[default:6] ::map[default:3] =:map[default:4] a:b:map[default:5] f:map[default:2 horse:+Inf]]")
	for _, entry := range []string{"f=0", "f=-1", "f=1e999", "f=", "f=1_0"} {
		equal(t, entry, errors.Is(table.SetEntry(entry), muster.ErrBadCost), true)
	}
	refused(t, "no cost", table.SetEntry("f"), `"f" is not [CLASS:]TERRAIN=COST`)
}

func TestClassesFallBack(t *testing.T) {
	l := price(t, mustOpen(t, "f~2#\n"), "f=3", "horse:f=5", "~=wall", "boat:~=1", "boat:2=wall")
	equal(t, "classes", fmt.Sprint(l.Classes), "[default boat horse]")
	board, err := l.Board()
	if err != nil {
		t.Fatal(err)
	}
	for class, want := range []string{"3 +Inf 2 +Inf", "3 1 +Inf +Inf", "5 +Inf 2 +Inf"} {
		equal(t, l.Classes[class], sketch(l.Map, func(s muster.Square) string { return fmt.Sprint(board.Cost(s, muster.Class(class))) }), want)
	}
}

func TestOnlyCostsMakeTerrainOfAPlainMap(t *testing.T) {
	m := mustOpen(t, ".#\n")
	for entries, want := range map[string]bool{"": false, ".=1": true} {
		board, _ := price(t, m, strings.Fields(entries)...).Board()
		equal(t, entries, board.HasTerrain(), want)
		equal(t, entries, board.IsWall(muster.Square{X: 1}), true)
	}
}

func TestBadPrices(t *testing.T) {
	for _, c := range []struct {
		text  string
		rules maps.Rules
		want  string
	}{
		{"1f\n~f\n", maps.Rules{Costs: maps.Table{"~": {"boat": 1}}}, `m:1:2: no cost is given for "f" and "~"…--cost f=2`},
		{"1,0\n", maps.Rules{}, "m:1:3: …--cost 0=wall…--cost 0=1 --cost 1=wall"},
		{esriHeader + "1 1 1\n1 -2 1\n", maps.Rules{}, `m:7:3: no cost is given for "-2"`},
		{"1,1e14\n", maps.Rules{}, `m:1:3: the terrain "100000000000000" at [1, 0]…--max-cost`},
		{"1,0.01\n", maps.Rules{Decimals: new(1)}, `m:1:3: the terrain "0.01" at [1, 0]…--decimals`},
		{"1\n", maps.Rules{Costs: maps.Table{"f": {"": math.NaN()}}}, `m: "f" costs NaN`},
		{"f1\n", maps.Rules{Changes: maps.Table{"f": {"": 1}, "ff": {"": 2}}}, `m: nothing on the map is called "ff"…the nearest name is "f"`},
		{"f1\n", maps.Rules{Costs: maps.Table{"g": {"": 1}}}, `m: the cost table prices nothing on the map`},
		{"1,2\n", maps.Rules{Costs: maps.Table{"21": {"": 1}}}, `m: the cost table prices nothing on the map…the map has "1" and "2"`},
		{"f,9\n", maps.Rules{Costs: maps.Table{"1": {"": 1}, "1-4": {"": 2}}}, `m: the cost table prices nothing on the map`},
		{"21,82\n", maps.Rules{Costs: maps.Table{"21": {"": 1}, "41": {"": 6}}}, `m:1:4: no cost is given for "82"…codes`},
		{"1,2\n", maps.Rules{Costs: maps.Table{"1-2": {"": 1}, "2-3": {"": 6}}}, `m: 2 is in two ranges`},
		{"1\n", maps.Rules{Radius: 1, Layout: muster.OddR}, "m: a radius does not work on hexes"},
		{"1\n", maps.Rules{MaxCost: -1}, "m: the greatest cost must be positive"},
		{"1\n", maps.Rules{CostProperties: map[string]string{"": "a"}}, "m: only Tiled maps have properties"},
	} {
		l, err := mustOpen(t, c.text).Price(c.rules)
		if err == nil {
			_, err = l.Board()
		}
		refused(t, c.text, err, c.want)
	}
}

func TestMaxCostComesBeforeTheCellsSize(t *testing.T) {
	l := priceBy(t, mustOpen(t, esriHeader+"1 5 6 99 -9999 1"), maps.Rules{MaxCost: 5})
	equal(t, "costs", costs(l, 0), "1 5 #/# # 1")
	equal(t, "scale", l.Rules.Scale, 10)
	equal(t, "dear", l.WhyBarred(muster.Square{X: 2}, 0), `the terrain there is "6", which costs more than 5; the nearest open square is [1, 0], at (115, 215) in map units`)
	refused(t, "no data", errors.New(l.WhyBarred(muster.Square{X: 1, Y: 1}, 0)), "the map has no data there")
}

func TestWrittenTablesReadBack(t *testing.T) {
	for text, want := range map[string]string{
		"sep=,\n-1,2,=1+1,@a,'b,\"c;=d\",#\n": "terrain,default,'+x\n-1,,\n2,2,7\n'=1+1,9,\n'@a,,\n''b,,\n\"c;=d\",,\n#,wall,\n",
		twoLayers:                             "terrain,default,'+x\nground,,\n1,,\nforest,,\nCollides,,\ndoor,,\n'=1+1,9,\ntop,,\n2,,7\n",
	} {
		m := mustOpen(t, text)
		l := priceBy(t, m, maps.Rules{Costs: maps.Table{"=1+1": {"": 9}}, Changes: maps.Table{"2": {"+x": 7}}})
		var out strings.Builder
		if err := l.WriteTable(&out, nil, ""); err != nil {
			t.Fatal(err)
		}
		equal(t, "table", out.String(), want)
		rules, _, err := readCosts(out.String())
		if err != nil {
			t.Fatal(err)
		}
		again := priceBy(t, m, rules)
		equal(t, "costs", costs(again, 0)+costs(again, 1), costs(l, 0)+costs(l, 1))
	}
}
