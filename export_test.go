package muster

// These take the engine's settings, with which tests force a method.
var (
	SolveWith = solve
	CostsWith = costs
)
