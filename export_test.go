package muster

import (
	"context"

	"example.com/muster/internal/engine"
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/engine/sites"
)

// These take the engine's settings, with which tests force a method and a kernel.

func with(settings engine.Settings) Option {
	return Option{func(o options) options { o.Settings = settings; return o }}
}

func (s *Solver) SolveWith(ctx context.Context, p Problem, settings engine.Settings) (Solution, error) {
	return s.Solve(ctx, p, with(settings))
}

func (s *Solver) BestWith(ctx context.Context, p Problem, k, apart int, settings engine.Settings) ([]Solution, error) {
	return s.Best(ctx, p, k, apart, with(settings))
}

func (s *Solver) CostsWith(ctx context.Context, p Problem, settings engine.Settings) (*CostMap, error) {
	return s.costs(ctx, &p, settings)
}

func (s *Solver) PlanWith(ctx context.Context, p Problem, meet Square, settings engine.Settings) (Plan, error) {
	return s.PlanTo(ctx, p, meet, with(settings))
}

func (s *Solver) LocateWith(ctx context.Context, p Problem, settings engine.Settings, tuning sites.Tuning) (Placement, error) {
	return s.locate(ctx, &p, []Option{with(settings)}, tuning)
}

// Ran returns the methods of the last call, and the kernels since it was last asked.
func (s *Solver) Ran() (engine.Methods, field.Kernels) { return s.engine.Ran() }
