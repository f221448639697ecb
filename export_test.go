package muster

import (
	"context"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/sites"
)

// These take the engine's settings, with which tests force a method and a kernel.

func (s *Solver) SolveWith(ctx context.Context, p Problem, settings engine.Settings) (Solution, error) {
	return s.solve(ctx, &p, &settings)
}

func (s *Solver) BestWith(ctx context.Context, p Problem, k, apart int, settings engine.Settings) ([]Solution, error) {
	return s.best(ctx, &p, k, apart, &settings)
}

func (s *Solver) CostsWith(ctx context.Context, p Problem, settings engine.Settings) (*CostMap, error) {
	return s.costs(ctx, &p, settings)
}

func (s *Solver) PlanWith(ctx context.Context, p Problem, meet Square, settings engine.Settings) (Plan, error) {
	return s.planTo(ctx, &p, meet, options{Settings: settings, maxJumps: MaxPlanJumps})
}

func (s *Solver) LocateWith(ctx context.Context, p Problem, settings engine.Settings, tuning sites.Tuning) (Placement, error) {
	return s.locate(ctx, &p, options{Settings: settings}, tuning)
}

// Ran returns the methods of the last call, and the kernels since it was last asked.
func (s *Solver) Ran() (engine.Methods, field.Kernels) { return s.ownEngine().Ran() }
