package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/muster/internal/flags"
	"example.com/muster/internal/outfile"
	"example.com/muster/internal/plain"
	"example.com/muster/internal/stress"
	"example.com/muster/internal/stress/family"
	"example.com/muster/internal/stress/judge"
	"example.com/muster/internal/stress/kattis"
)

var genCommand = command{
	use:   "gen --format F",
	short: "Make an input, or a folder of tests, within a judge's limits",
	long: `Prints one input that the judge allows or, with --out, writes a set of tests,
each a NAME.in with its NAME.out. A seed gives the same inputs on every machine,
but another release of Muster may give others.

By default the set reaches both ends of every limit, catches every known
mistake, and has inputs of every family. The exit status is 1 if no test is
found that fails a program named with --kill.`,
	examples: `  # Print one random input for USACO's Camelot.
  muster gen --format camelot --seed 7
  # Write a full set of tests for LightOJ's Rider.
  muster gen --format rider --out tests
  # Write tests for a subtask with small boards.
  muster gen --format camelot --rows 1-8 --columns 1-8 --out subtask`,
	define: defineGen,
}

var packCommand = command{
	use:   "pack --format F --out DIR",
	short: "Make a Kattis problem package",
	long: `Writes a Kattis problem package: the tests that gen would make, a statement, a
sample, an input validator in Python, and an accepted solution in C++. Source
files named with --kill are added as wrong solutions. The exit status is 1 if
no test is found that fails one of them.`,
	examples: `  # Make a package for LightOJ's Rider.
  muster pack --format rider --seed 1 --out rider
  # Make an easier Camelot, with at most four pieces.
  muster pack --format camelot --pieces 1-4 --out camelot`,
	define: definePack,
}

func defineGen(f flagSet) action {
	return defineSet(f, "write a set of tests into the folder `DIR`").gen
}

func definePack(f flagSet) action {
	g := defineSet(f, "write the package into the folder `DIR` (required)")
	_ = f.MarkFlagRequired("out") // it exists
	return g.pack
}

// setFlags describe the set of tests that gen or pack is to write.
type setFlags struct {
	contestFlags
	force                 bool
	rows, columns, pieces judge.Range
	targets               []string // the programs to kill
}

func defineSet(f flagSet, outUsage string) *setFlags {
	g := new(setFlags)
	f.takes(0, 0, "only flags")
	g.defineSeries(f)
	f.path("out", outUsage, &g.dir)
	f.add("count", "make `N` tests (default: enough for every limit, known mistake and family, and at least 30)",
		once(&g.count, flags.Whole(1, 1_000_000)))
	f.toggle("force", "overwrite files that are already in the folder", &g.force)
	f.add("rows", "give each case `N` rows, or a range such as 1-5", once(&g.rows, judge.ParseRange))
	f.add("columns", "give each case `N` columns, or a range such as 1-5", once(&g.columns, judge.ParseRange))
	f.add("pieces", "give each case `N` pieces counting the king, or a range such as 1-5", once(&g.pieces, judge.ParseRange))
	f.Flags().StringArrayVar(&g.targets, "kill", nil,
		"make sure that the wrong `PROGRAM` fails some test, by adding one if need be; may be repeated")
	f.add("for", "search for up to `DURATION` for each test that --kill needs (default 10s)", once(&g.duration, duration))
	g.defineRuns(f)
	return g
}

// subtask narrows the judge's limits to those asked for, and returns a series within them.
func (g *setFlags) subtask(s *session) (_ *stress.Series, err error) {
	if g.judge, err = g.judge.Subtask(g.rows, g.columns, g.pieces); err != nil {
		return nil, usageError{err}
	} else if len(family.For(g.judge)) == 0 {
		return nil, usagef("found no input within these limits in which the pieces can gather")
	}
	return g.series(s)
}

// makeSet returns the set of tests, with any that had to be added to fail the targets. It also returns
// each target's first failure, or nil if it survives.
func (g *setFlags) makeSet(s *session) (set *stress.Set, kills []*stress.Kill, err error) {
	series, err := g.subtask(s)
	runners := make([]stress.Runner, len(g.targets))
	for i := 0; i < len(runners) && err == nil; i++ { // all are built first, as one may not compile
		runners[i], err = g.runner(s, g.targets[i])
	}
	if err != nil {
		return nil, nil, err
	}
	set, kills = series.Set(g.count), make([]*stress.Kill, len(runners))
	for i := 0; i < len(runners) && err == nil; i++ {
		kills[i], err = set.Kill(s.ctx, g.search(s, runners[i], series, g.targets[i]+": "))
	}
	return set, kills, err
}

func (g *setFlags) gen(s *session, _ []string) error {
	switch {
	case g.dir == "" && g.count > 1:
		return usagef("--count needs --out DIR, the folder for the tests")
	case g.dir == "" && len(g.targets) > 0:
		return usagef("--kill needs --out DIR, the folder for the tests")
	case g.dir == "":
		series, err := g.subtask(s)
		if err == nil {
			s.printf("%s", series.Any().Input)
		}
		return err
	}
	set, kills, err := g.makeSet(s)
	for i := 0; err == nil && i < set.Len(); i++ {
		err = g.refuseOverwrite(set.Name(i)+".in", set.Name(i)+".out")
	}
	if err != nil {
		return err
	}
	s.progress.setStatus("writing tests")
	for i, test := range set.All {
		s.progress.setFraction(float64(i) / float64(set.Len()))
		if err := g.saveTest(s.ctx, set.Name(i), test); err != nil {
			return err
		}
	}
	s.notef("Wrote %s to %s", plain.Plural(set.Len(), "test"), plain.Text(g.dir))
	return g.reportKills(s, kills)
}

func (g *setFlags) pack(s *session, _ []string) error {
	set, kills, err := g.makeSet(s)
	if err != nil {
		return err
	}
	files, err := kattis.New(s.ctx, g.judge, set)
	if err != nil {
		return err
	}
	var notes []string
	for i, kill := range kills {
		if kill == nil {
			continue
		}
		if leftOut, err := files.AddFailing(s.ctx, kill); err != nil {
			return err
		} else if leftOut != "" {
			notes = append(notes, fmt.Sprintf("%s is not in the package: %s.", plain.Text(g.targets[i]), leftOut))
		}
	}
	if dir, err := filepath.Abs(g.dir); err == nil && !kattis.IsFolderName(filepath.Base(dir)) {
		notes = append(notes, "Rename the folder: Kattis allows only a-z and 0-9 in its name.")
	}

	if err := g.refuseOverwrite(files.Paths()...); err != nil {
		return err
	}
	for _, name := range files.Paths() {
		path := filepath.Join(g.dir, name)
		if err := makeFolderFor(path); err != nil {
			return err
		} else if err := outfile.WriteBytes(s.ctx, path, files[name]); err != nil {
			return err
		}
	}
	s.notef("Wrote a problem package to %s", plain.Text(g.dir))
	err = g.reportKills(s, kills)
	s.noteAll(notes)
	return err
}

// reportKills says which test each target fails, and returns errFault if one fails none.
func (g *setFlags) reportKills(s *session, kills []*stress.Kill) (err error) {
	for i, kill := range kills {
		switch name := plain.Text(g.targets[i]); {
		case kill == nil:
			s.notef("%s survives: no input was found that it fails. A longer --for tries more.", name)
			err = errFault
		case kill.Added:
			s.notef("%s fails %s (%v), which was added for it.", name, kill.Name, kill.Verdict)
		default:
			s.notef("%s fails %s (%v).", name, kill.Name, kill.Verdict)
		}
	}
	return err
}

// refuseOverwrite returns an error if one of the files is in the folder, unless --force was given.
func (g *setFlags) refuseOverwrite(names ...string) error {
	for _, name := range names {
		path := filepath.Join(g.dir, name)
		if _, err := os.Lstat(path); err == nil && !g.force {
			return fmt.Errorf("%s exists, so nothing was written: choose another folder, or overwrite with --force", path)
		}
	}
	return nil
}
