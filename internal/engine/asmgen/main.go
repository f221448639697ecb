// Asmgen writes the engines' amd64 kernels. The kernels of the tables, the lanes and the wave's search are
// described once, and emitted for both AVX2 and AVX-512. Blocks have a kernel for each, and the rest are AVX2
// only. It is a module of its own, so that users of Muster never download avo.
//
// Run `go generate` in this folder after changing it.
package main

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/build"
)

//go:generate go run . -pkg field -out ../field/kernel_amd64.s -stubs ../field/kernel_stubs_amd64.go
//go:generate go run . -pkg landmark -out ../landmark/kernel_amd64.s -stubs ../landmark/kernel_stubs_amd64.go
//go:generate go run . -pkg table -out ../table/kernel_amd64.s -stubs ../table/kernel_stubs_amd64.go
//go:generate go run . -pkg wave -out ../wave/kernel_amd64.s -stubs ../wave/kernel_stubs_amd64.go

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	switch pkg := flag.Lookup("pkg").Value.String(); pkg {
	case "field":
		relax()
		relaxWide()
		avx2.relaxLanes()
		avx512.relaxLanes()
		weighLanes()
		markWays()
	case "landmark":
		lift()
		addScaled()
	case "table":
		avx2.sumRows()
		avx512.sumRows()
	case "wave":
		for _, v := range []vectors{avx2, avx512} {
			v.expand()
			v.stamp()
			v.add()
		}
		unpack()
	default:
		log.Fatalf("no kernels for package %q", pkg)
	}
	Generate()
}
