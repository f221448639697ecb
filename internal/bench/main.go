// Bench times Muster beside the baseline, checks the answers as it goes, and
// prints the tables of docs/performance.md. Run it from the repository's root:
//
//	go run ./internal/bench [-shared DIR] [SECTION...]
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"

	"example.com/muster/internal/engine/simd"
)

var shared = flag.String("shared", "../shared", "the folder with the judges' data and the maps")

type section struct {
	name string
	run  func()
}

var sections = []section{
	{"rider", riderBatch},
	{"usaco", wholeProcess},
	{"maps", fewKnights},
	{"crowds", manyKnights},
	{"kinds", otherKinds},
	{"huge", hugeBoard},
	{"growth", growth},
	{"memory", memory},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *probe != "" {
		runProbe(*probe)
		return
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			log.Fatalf("there is no section %q", name)
		}
	}
	fmt.Printf("%s %s/%s, %d CPUs, %v\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), simd.Active)
	for _, s := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), s.name) {
			fmt.Printf("\n## %s\n\n", s.name)
			s.run()
		}
	}
}
