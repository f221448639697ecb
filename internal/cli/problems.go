package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
	"example.com/muster/internal/flags"
	"example.com/muster/maps"
)

// problemFlags are the flags of every command that reads a problem or a map.
type problemFlags struct {
	flags.Values
	mapPath, costsPath, speedsPath string
	existingPath, candidatesPath   string
	threads                        int
}

// define gives a command all the flags, except those named.
func (p *problemFlags) define(f flagSet, leftOut ...string) {
	f.under(flags.Maps).path("map", "put the pieces on the map in `FILE`: a Tiled level, a ROS map, a GeoTIFF or ESRI raster, "+
		"an image, or a drawing in text", &p.mapPath)
	p.defineRules(f, func(flag flags.Flag) bool { return !slices.Contains(leftOut, flag.Name) })
	sites := f.under(flags.Sites)
	sites.path("existing", "read the sites that already exist from `FILE`, as CSV or GeoJSON", &p.existingPath)
	sites.path("candidates", "allow new sites only at the points in `FILE` (default: any open square)", &p.candidatesPath)
	f.threads("use at most `N` threads", &p.threads)
}

// defineRules gives a command the wanted flags of the table, and the files of costs.
func (p *problemFlags) defineRules(f flagSet, wanted func(flags.Flag) bool) {
	for _, flag := range flags.Table {
		if name := flag.Name; wanted(flag) {
			f.under(flag.Group).add(name, flag.Usage, func(value string) error { return p.Set(name, value) }, flag.Choices...)
		}
	}
	f = f.under(flags.Costs)
	f.path("costs", "read each terrain's cost from the CSV table in `FILE`; inspect -o FILE.csv writes one to fill in", &p.costsPath)
	f.path("speeds", "read each terrain's speed in km/h, or 0 for a wall, from the CSV table in `FILE`; costs are then minutes",
		&p.speedsPath)
}

// solver returns the library's options for work that has all the threads.
func (p *problemFlags) solver(s *session) []muster.Option {
	options := []muster.Option{muster.WithThreads(orAllCPUs(p.threads))}
	if s.progress != nil {
		options = append(options, muster.WithProgress(s.progress.setFraction), muster.WithBounds(s.progress.setBounds))
	}
	return options
}

// load checks the flags against the inputs' paths, and reads the files that the flags name.
func (p *problemFlags) load(s *session, paths []string) error {
	switch err := p.Check(); {
	case err != nil:
		return usageError{err}
	case p.Board != nil && p.mapPath != "":
		return usagef("the board is given twice: by --board and by --map")
	case p.Objects != "" && p.mapPath == "":
		return usagef("--objects takes the pieces from a Tiled map, given with --map")
	case p.Objects != "" && len(paths) > 0 && !slices.Equal(paths, []string{"-"}):
		return usagef("the pieces are given twice: by --objects and by %s", paths[0])
	case p.candidatesPath != "" && len(p.MeetAt) > 0:
		return usagef("the candidates are given twice: by --at and by --candidates")
	case p.speedsPath != "" && p.costsPath != "":
		return usagef("--speeds is a table of costs too, so give only one of it and --costs")
	}
	p.Note, p.Files = func(line string) { s.notef("%s", line) }, s
	var err error
	read := func(path string, use func(*input) error) {
		if path != "" && err == nil {
			err = s.read(path, use)
		}
	}
	table := func(parse func(io.Reader, string) ([]string, error)) func(*input) error {
		return func(in *input) error {
			notes, err := parse(in, in.name)
			s.noteAll(notes)
			return err
		}
	}
	places := func(into **format.Places) func(*input) error {
		return func(in *input) (err error) {
			*into, err = format.ReadPlaces(in, format.Options{Name: in.name, Map: p.Map})
			return err
		}
	}
	read(p.costsPath, table(p.Rules.ReadCosts))
	read(p.speedsPath, table(p.Rules.ReadSpeeds))
	read(p.mapPath, func(in *input) (err error) {
		if in.steady && p.mapPath != "-" {
			p.Map, err = maps.Open(s, p.mapPath)
		} else { // a pipe has no folder in which to find other files
			p.Map, err = maps.Read(in, in.name)
		}
		return err
	})
	read(p.existingPath, places(&p.Existing))
	read(p.candidatesPath, places(&p.Candidates))
	return err
}

// An inputCase is a case, and the name of the input that it came from.
type inputCase struct {
	*format.Document
	input  string
	unread error // why a line is no case; only under --keep-going, and the Document then has just its Number
}

func (c inputCase) String() string { return fmt.Sprintf("%s: case %d", c.input, c.Number) }

// blame says which case the library's error is about.
func (c inputCase) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v: %w", c, err)
}

// eachCase calls do for the cases of the inputs, until there is an error. No paths means standard input. A
// case is valid only during its call.
func (p *problemFlags) eachCase(s *session, paths []string, do func(inputCase) error) error {
	readAll := func(text io.Reader, name string) error {
		options := p.Options
		options.Name, options.Context, options.Threads = name, s.ctx, p.threads
		reader := format.NewReader(text, options)
		for number := 1; ; number++ {
			d, err := reader.Next()
			if _, isBadLine := err.(*format.Error); isBadLine && p.KeepGoing && s.ctx.Err() == nil {
				err = do(inputCase{&format.Document{Number: number}, name, err})
			} else if err == io.EOF {
				return nil
			} else if err == nil {
				err = do(inputCase{d, name, nil})
			}
			if err = cmp.Or(err, s.ctx.Err()); err != nil {
				return err
			}
		}
	}
	if p.Objects != "" {
		return readAll(strings.NewReader(""), p.mapPath)
	} else if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		if err := s.read(path, func(in *input) error { return readAll(in, in.name) }); err != nil {
			return err
		}
	}
	return nil
}
