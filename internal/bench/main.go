// Bench times Muster beside the baseline, checks the answers as it goes, and
// prints the figures of docs/performance.md. Run it from the repository's root:
//
//	go run ./internal/bench [-shared DIR] [-kernels NAME] [-cpu] [SECTION...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"example.com/muster/internal/engine/simd"
)

var (
	shared = flag.String("shared", "../shared", "the folder with the judges' data and the maps")
	family = flag.String("kernels", "", "time only these kernels: AVX-512, AVX2 or portable")
)

type section struct {
	name string
	run  func()
}

var sections = []section{
	{"rider", riderBatch},
	{"usaco", usaco},
	{"maps", fewKnights},
	{"crowds", manyKnights},
	{"kinds", otherKinds},
	{"lands", wholeLands},
	{"field", wholeField},
	{"costs", everyCost},
	{"terrain", fewOnTerrain},
	{"depot", manyOnTerrain},
	{"sites", severalSites},
	{"madagascar", madagascar},
	{"grass", besideGRASS},
	{"million", millionOnTerrain},
	{"squad", squad},
	{"cliffs", cliffs},
	{"huge", hugeBoard},
	{"growth", growth},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			log.Fatalf("there is no section %q", name)
		}
	}
	if len(levels()) == 0 {
		log.Fatalf("this CPU has no kernels %q, only %v", *family, simd.Levels())
	}
	simd.Active = levels()[0]
	if *probe != "" {
		runProbe(*probe)
		return
	}
	folder = must(os.MkdirTemp("", "muster-bench"))
	defer os.RemoveAll(folder)
	fmt.Printf("%s %s/%s, %d CPUs, %v\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), simd.Active)
	for _, s := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), s.name) {
			fmt.Printf("\n## %s\n\n", s.name)
			start := time.Now()
			s.run()
			log.Printf("(%s took %v)", s.name, time.Since(start).Round(time.Second))
		}
	}
}
