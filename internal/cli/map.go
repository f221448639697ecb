package cli

import (
	"example.com/muster/maps"
)

// load reads the table of costs and the map, as far as they are given, into the options.
func (f *problemFlags) load(o *opener) error {
	if f.Note, f.Files = o.note, o; f.costsPath != "" {
		in, err := o.open(f.costsPath)
		if err != nil {
			return err
		}
		defer in.close()
		notes, err := f.Rules.ReadCosts(in, in.name)
		if o.noteAll(notes); err != nil {
			return err
		}
	}
	if f.mapPath == "" {
		return nil
	}
	in, err := o.open(f.mapPath)
	if err != nil {
		return err
	}
	defer in.close()
	if in.file != nil && in.steady {
		f.Map, err = maps.Open(o, f.mapPath)
	} else { // a pipe has no folder in which to find other files
		f.Map, err = maps.Read(in, in.name)
	}
	return err
}
