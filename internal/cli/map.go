package cli

import (
	"context"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/maps"
)

// load reads the table of costs and the map, as far as they are given, into the options.
func (f *problemFlags) load(o *opener) error {
	path, read := f.costsPath, f.Rules.ReadCosts
	if f.speedsPath != "" && f.costsPath != "" {
		return usagef("--speeds is a table of costs too, so give only one of it and --costs")
	} else if f.speedsPath != "" {
		path, read = f.speedsPath, f.Rules.ReadSpeeds
	}
	if f.Note, f.Files = o.note, o; path != "" {
		in, err := o.open(path)
		if err != nil {
			return err
		}
		defer in.close()
		notes, err := read(in, in.name)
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

// loadPlaces reads the points in a file, if one is given.
func (f *problemFlags) loadPlaces(o *opener, path string, places **format.Places) error {
	if path == "" {
		return nil
	}
	in, err := o.open(path)
	if err != nil {
		return err
	}
	defer in.close()
	*places, err = format.ReadPlaces(in, format.Options{Name: in.name, Map: f.Map})
	return err
}

// noteCutOff names the points that make a problem on a raster impossible.
func (f *problemFlags) noteCutOff(ctx context.Context, d *format.Document, solver []muster.Option) {
	if who := d.WhoIsCutOff(ctx, solver...); who != "" {
		f.Note("Cut off from the rest: " + who + ". --skip-unreachable leaves them out.")
	}
}
