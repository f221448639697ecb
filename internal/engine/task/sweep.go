package task

import (
	"example.com/muster/internal/engine/field"
	"example.com/muster/internal/grid"
)

// rowsAtOnce is how many rows of totals a worker finishes at a time.
const rowsAtOnce = 32

// Sweep adds the cost of some groups to costs at every cell. It takes one search from each square that a
// group stands on. The totals are valid until the next sweep.
func (t *Task) Sweep(groups []grid.Group, costs []int64) (*field.Totals, error) {
	s := t.Scratch
	if s.search == nil {
		s.search, s.finish = s.searchOne, s.finishRows
	}
	s.task, s.searches = t, s.searches[:0]
	s.done.Store(0)
	for i := range groups {
		var batches [][]grid.Start
		if t.Enclosed {
			batches = field.Batches(&groups[i])
		}
		for _, starts := range batches {
			s.searches = append(s.searches, search{&groups[i], starts, true})
		}
		if batches != nil {
			t.Within(field.BatchBytes * t.Area())
		} else {
			for starts := range groups[i].SameSquare {
				s.searches = append(s.searches, search{&groups[i], starts, false})
			}
		}
	}
	totals := s.totals[:max(1, min(t.Threads, len(s.searches)))]
	totals[0].Reset(costs, t.Enclosed)
	for worker := 1; worker < len(totals); worker++ {
		s.spare[worker] = grid.Resize(s.spare[worker], len(costs))
		clear(s.spare[worker])
		totals[worker].Reset(s.spare[worker], t.Enclosed)
	}
	if err := t.Each(len(s.searches), s.search); err != nil {
		return nil, err
	}
	for worker := 1; worker < len(totals); worker++ {
		totals[0].Join(&t.Problem, &totals[worker])
	}
	if !totals[0].Unfinished() {
		return &totals[0], nil
	}
	return &totals[0], t.Each((t.Height()+rowsAtOnce-1)/rowsAtOnce, s.finish)
}

func (s *Scratch) searchOne(worker, i int) error {
	t, one := s.task, s.searches[i]
	add := (*field.Field).Add
	if one.batch {
		add = (*field.Field).AddBatch
	}
	err := add(s.fields[worker], t, &t.Problem, one.group.Mover, one.starts, &s.totals[worker])
	t.Progress(int(s.done.Add(1)), len(s.searches))
	return err
}

func (s *Scratch) finishRows(_, i int) error {
	t, rows := s.task, s.task.Rect
	rows.Min.Y += int32(i * rowsAtOnce)
	rows.Max.Y = min(rows.Max.Y, rows.Min.Y+rowsAtOnce)
	s.totals[0].Finish(&t.Problem, &t.Region, rows)
	return nil
}

// Searches returns how many searches a sweep of some groups takes.
func Searches(groups []grid.Group) (n int) {
	for i := range groups {
		n += groups[i].Squares
	}
	return n
}
