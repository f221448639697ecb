package abadb73_test

import (
	"fmt"
	"strings"

	"example.com/muster/format"
)

// From the package documentation of format.Result.
func Example_costsOfPlans() {
	plans := format.NewResultReader(strings.NewReader(`{"cost": 7, "routes": []}
		{"cost": 6.5, "then": 12.125, "routes": []}
		{"then": 0.25, "cost": 3, "routes": []}
		{"feasible": false, "cost": 1.5, "then": 2}`), "plans")
	for r, err := plans.Next(); err == nil; r, err = plans.Next() {
		if fmt.Print(r.Plan.Cost, r.Decimals, " ", r.FormatCost(r.Plan.Cost)); r.Then != nil {
			fmt.Print(" then ", *r.Then)
		}
		fmt.Println()
	}
	// Output:
	// 7 0 7
	// 6500 3 6.5 then 12125
	// 300 2 3 then 25
	// 0 0 0
}
