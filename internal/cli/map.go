package cli

import (
	"example.com/muster/maps"
)

// loadCosts reads --costs, if it is given, into the options. --cost overrides its entries.
func (f *problemFlags) loadCosts(o *opener) error {
	if f.costsPath == "" {
		return nil
	}
	in, err := o.open(f.costsPath)
	if err != nil {
		return err
	}
	defer in.close()
	table, notes, err := maps.ReadTable(in, in.name)
	if err != nil {
		return err
	}
	for _, note := range notes {
		o.note(note)
	}
	for terrain, costs := range f.Rules.Costs {
		for class, cost := range costs {
			table.Set(terrain, class, cost)
		}
	}
	f.Rules.Costs, f.costsPath = table, ""
	return nil
}

// loadMap opens a map, prices it as the flags say, and prints its notes.
func (f *problemFlags) loadMap(o *opener, path string) (*maps.Legend, error) {
	if err := f.loadCosts(o); err != nil {
		return nil, err
	}
	in, err := o.open(path)
	if err != nil {
		return nil, err
	}
	defer in.close()
	var m *maps.Map
	if in.file != nil && in.steady {
		m, err = maps.Open(maps.Disk, path)
	} else { // a pipe has no folder in which to find other files
		m, err = maps.Read(in, in.name)
	}
	if err != nil {
		return nil, err
	}
	options := f.Options
	options.Note = o.note
	return options.Price(m)
}
