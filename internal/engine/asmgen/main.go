// Asmgen writes the engines' amd64 kernels. Each is described once and emitted
// for AVX2 and for AVX-512. It is a module of its own, so that users of Muster
// never download avo.
//
// Run `go generate` in this folder after changing it.
package main

import (
	"flag"
	"log"

	. "github.com/mmcloughlin/avo/build"
)

//go:generate go run . -pkg landmark -out ../landmark/kernel_amd64.s -stubs ../landmark/kernel_stubs_amd64.go
//go:generate go run . -pkg table -out ../table/kernel_amd64.s -stubs ../table/kernel_stubs_amd64.go
//go:generate go run . -pkg wave -out ../wave/kernel_amd64.s -stubs ../wave/kernel_stubs_amd64.go

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	for _, v := range []vectors{avx2, avx512} {
		switch pkg := flag.Lookup("pkg").Value.String(); pkg {
		case "landmark":
			v.lift()
		case "table":
			v.sumRows()
		case "wave":
			v.expand()
			v.stamp()
			v.add()
		default:
			log.Fatalf("no kernels for package %q", pkg)
		}
	}
	Generate()
}
