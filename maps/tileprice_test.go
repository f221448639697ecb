package maps_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"example.com/muster/maps"
)

// with returns properties, given a name and a value each.
func with(pairs ...string) string {
	text := "<properties>"
	for i := 0; i < len(pairs); i += 2 {
		text += `<property name="` + pairs[i] + `" value="` + pairs[i+1] + `"/>`
	}
	return text + "</properties>"
}

// marked has the gids 1 plain, 2 of cost 2, 3 Water, 4 Bridge, 5 with a shape, 6 with a moveCost, 7 and 8 solid,
// and 9 and 10 named by a property.
var marked = `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1">` + with("cost", "2") + `</tile>
<tile id="2" type="Water"/><tile id="3" type="Bridge"/><tile id="4"><objectgroup><object x="2" y="2" width="12" height="12"/></objectgroup></tile>
<tile id="5">` + with("moveCost", "9") + `</tile><tile id="6">` + with("solid", "1") + `</tile><tile id="7">` + with("solid", "True") + `</tile>
<tile id="8">` + with("name", "Plank") + `</tile><tile id="9">` + with("terrain", "Field") + `</tile></tileset>`

// outcome returns a level's costs under some rules, such as "cost:a=1", or else its error.
func outcome(m *maps.Map, settings string) (string, error) {
	rules := m.Rules
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, ":")
		if err := rules.Set(name, value); err != nil {
			return "", err
		}
	}
	l, err := m.Price(rules)
	if err != nil {
		return "", err
	}
	_, err = l.Board()
	return costs(l, 0), err
}

func TestWhatTheAuthorMarked(t *testing.T) {
	ground := layer("ground", "2,2,2")
	objects := func(attributes, list string) string {
		return "<objectgroup " + attributes + ">" + list + "</objectgroup>"
	}
	box := func(attributes, inner string) string {
		return `<object x="16" width="16" height="16" ` + attributes + ">" + inner + "</object>"
	}
	top := func(attributes, properties string) string {
		return "<layer " + attributes + ">" + properties + `<data encoding="csv">0,1,0</data></layer>`
	}
	line := func(x string) string { return `<object x="` + x + `"><polyline points="0,0 0,16"/></object>` }
	for _, c := range [][3]string{ // the layers, the rules, and the costs or the error
		{ground + objects(`name="Collisions"`, box("", "")), "", "2 # 2"},
		{objects(`name="Collisions"`, box("", "")) + ground, "", "2 # 2"},
		{objects(`name="walls"`, box("", "")) + ground, "cost:walls=wall", "2 # 2"},
		{ground + objects(`name="walls"`, box("", "")), "cost:walls=skip", "2 2 2"},
		{ground + `<group class="Solid">` + objects("", box("", "")) + "</group>", "", "2 # 2"},
		{ground + objects(`name="mud"`, box(`type="wall"`, "")), "cost:mud=5", "2 # 2"},
		{ground + objects("", box("", with("collides", "true"))), "", "2 # 2"},
		{ground + objects(`name="doors"`, box(`name="wall" type="Door"`, with("to", "wall"))), "", "2 2 2"},
		{layer("", "2,7,2") + objects(`name="planks"`, box("", "")), "cost:planks=5", "2 5 2"},
		{objects(`name="mud"`, box("", "")) + layer("", "2,7,2"), "cost:mud=5", "2 # 2"},
		{layer("", "2,0,2") + objects(`name="mud"`, box("", "")), "", "2 # 2"},
		{ground + objects(`name="walls"`, ""), "cost:walls=skip cost:Water=3 cost:collision=4 cost-property:horse:moveCost", "2 2 2"},
		{ground + objects(`name="mud"`, box("", "")), "cost:mudd=5", `m: nothing on the map is called "mudd"…"mud"`},

		{ground + objects("", with("cost", "7")+box("", "")), "", "2 7 2"},
		{ground + objects(`name="shop"`, box("", with("cost", "7"))), "", `m: no cost is given for "shop"…--cost-property cost`},
		{ground + objects(`name="shop"`, box("", with("cost", "7"))), "cost-property:cost", "2 7 2"},
		{ground + objects(`name="party"`, box("", with("manaCost", "7"))), "", "2 2 2"},

		{ground + objects(`name="walls"`, line("20")), "", "2 # 2"},
		{ground + objects(`name="patrol"`, line("16")), "cost:polyline=wall", "2 2 2"},
		{objects(`name="walls"`, line("16")) + ground, "cost:*=skip", `m: no cost is given for "polyline"…--cost polyline=wall…--cost polyline=skip`},
		{ground + objects(`name="walls"`, line("16")), "cost:polyline=wall", "# # 2"},
		{ground + objects(`name="walls"`, line("16")), "cost:polyline=skip", "2 2 2"},

		{layer("", "1,5,1"), "", "1 # 1"},
		{layer("a", "1,5,1") + ground, "cost:a=3", "2 # 2"},
		{ground + layer("", "0,5,0"), "cost:collision=4", "2 4 2"},
		{ground + layer("", "0,5,0"), "cost:collision=skip", "2 2 2"},
		{ground + objects(`name="units"`, `<object gid="5" x="16" y="16"/>`), "", "2 # 2"},
		{ground + objects(`name="units"`, `<object gid="5" x="16" y="16"/>`), "cost:units=skip", "2 2 2"},
		{ground + objects(`name="units"`, `<object gid="5" x="16" y="16"/>`), "objects:units", "2 2 2"},

		{layer("", "1,7,8"), "", "1 # #"},
		{ground + top("", with("Walkable", "false")), "", "2 # 2"},
		{ground + top("", with("walkable", "true", "lit", "false")), "", "2 2 2"},
		{ground + objects("", box("", with("passable", "0"))), "", "2 # 2"},
		{ground + top(`class="Wall"`, ""), "", "2 # 2"},
		{ground + top("", with("cost", "6")), "", "2 6 2"},
		{ground + "<group>" + with("blocked", "true") + top("", "") + "</group>", "", "2 # 2"},
		{ground + `<group name="walls">` + top(`name="door"`, "") + "</group>", "cost:door=3", "2 3 2"},
		{ground + top(`name="walls" offsetx="16"`, ""), "", "2 2 #"},
		{ground + top(`name="walls" offsetx="32"`, ""), "", "2 2 2"},

		{layer("", "2,3,2") + layer("", "0,4,0"), "", `m: no cost is given for "Bridge" and "Water"…--cost Bridge=skip…--cost '*=skip'`},
		{layer("", "2,3,2") + layer("", "0,4,0"), "cost:Bridge=1", "2 1 2"},
		{layer("", "2,3,2") + layer("", "0,4,0"), "cost:Bridge=skip cost:Water=7", "2 7 2"},
		{layer("", "2,3,2") + layer("", "0,4,0"), "cost:Bridge=1 cost:horse:Bridge=skip", `m: no cost is given for "Water"`},
		{layer("", "2,3,2") + layer("", "4,4,0"), "cost:*=skip", "2 1 2"},
		{layer("", "2,3,2") + objects(`name="walls"`, box("", "")), "", "2 # 2"},
		{layer("", "10,2,10") + layer("", "0,9,0"), "", `m: no cost is given for "Plank"…--cost Plank=skip`},
		{layer("", "10,2,10") + layer("", "0,9,0"), "cost:Plank=5", "1 5 1"},
		{layer("", "10,2,10") + layer("", "0,9,0"), "cost:*=skip", "1 2 1"},
		{layer("", "10,2,10") + layer("", "9,1,0"), "", "1 2 1"},
		{layer("", "1,6,7"), "", `m: no cost is given for "6"…--cost-property moveCost`},
		{layer("", "1,6,7"), "cost-property:moveCost", "1 9 #"},
		{layer("", "1,6,7"), "cost-property:horse:moveCost", "1 1 #"},
		{layer("", "1,6,1"), "", `m: no cost is given for "1" and "6"…--cost-property moveCost`},
	} {
		if got, err := outcome(mustOpen(t, tmx(row3, marked, c[0])), c[1]); err != nil {
			refused(t, c[1]+" "+c[0], err, c[2])
		} else {
			equal(t, c[1]+" "+c[0], got, c[2])
		}
	}
}

func TestOnlyTilesAreSkipped(t *testing.T) {
	_, err := outcome(mustOpen(t, "..f\n"), "cost:f=skip")
	refused(t, "a drawing", err, `m: "f" cannot be skipped`)
}

func TestTheNearestProjectGivesDefaults(t *testing.T) {
	project := func(members string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"propertyTypes": [{"name": "Water", "type": "class", "members": [` + members + `]}]}`)}
	}
	const twoCosts = `{"name": "by", "type": "class", "value": {"foot": {"cost": 5}, "boat": {"cost": 1}}}`
	for _, c := range [][3]string{
		{`{"name": "cost", "value": 9}`, "", "2 9 2"},
		{`{"name": "ground", "type": "class", "value": {"cost": 4}}`, "", "2 4 2"},
		{`{"name": "body", "type": "class", "value": {"solid": true}}`, "", "2 # 2"},
		{twoCosts, "", `a/b/c/m: no cost is given for "Water"…--cost-property by.boat.cost…--cost-property by.foot.cost`},
		{twoCosts, "cost-property:by.foot.cost cost:2=2", "2 5 2"},
	} {
		m, err := maps.Open(fstest.MapFS{
			"a/b/c/m":              {Data: []byte(tmx(row3, marked, layer("", "2,3,2")))},
			"a/game.tiled-project": project(c[0]),
			"other.tiled-project":  project(`{"name": "cost", "value": 99}`),
		}, "a/b/c/m")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := outcome(m, c[1]); err != nil {
			refused(t, c[0], err, c[2])
		} else {
			equal(t, c[0], got, c[2])
		}
	}
}
