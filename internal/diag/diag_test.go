package diag

import "testing"

func TestHintsAreWordedByTheirVoice(t *testing.T) {
	err := Errorf("a\x1b", "no cost").Hint("look again").Suggest("add", "cost", "it's $(x)=1", "1=wall").Suggest("use", "world", "false").Suggest("or", "map")
	if got, want := err.Error()+"\n"+err.Detail(), `a\x1b: no cost
hint: look again
hint: add --cost 'it'\''s $(x)=1' --cost 1=wall
hint: use --world=false
hint: or --map
`; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	onlyMap := func(setting, _ string) string { return map[string]string{"map": "drop a map"}[setting] }
	if got, want := err.DetailIn(onlyMap), "hint: look again\nhint: or drop a map\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestCatchTakesFaultsAndNothingElse(t *testing.T) {
	fault := Errorf("", "bad")
	if none, got := Catch(func() { Raise(nil) }), Catch(func() { Raise(fault) }); none != nil || got != fault {
		t.Errorf("got %v and %v", none, got)
	}
	defer func() {
		if got := recover(); got != "a bug" {
			t.Errorf("got %v", got)
		}
	}()
	Catch(func() { panic("a bug") })
}
