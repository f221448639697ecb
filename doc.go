// Package muster finds the square on which pieces can all meet at the least cost,
// and how each gets there. Every answer is exact, or comes with a proved bound.
//
// A [Problem] is a [Board] and pieces of any [Kind] and speed, one of which may be a
// passenger that another can carry. A board may have walls, hexes, and a cost for each
// square and [Class] of piece; see [NewBoardFrom].
//
//   - [Solve] finds the best square and its cost, or says why there is none.
//   - [Best] finds the best few squares.
//   - [Locate] chooses several sites, and proves how close to the best they are.
//   - [PlanTo] finds the routes to a square.
//   - [Costs] prices every square.
//   - [Replay] checks a plan by the rules alone.
//   - [FlowTo] and [Reach] give one piece's costs to some goals, or within a budget.
//
// All are safe for concurrent use and print nothing. A [Solver] does the same with
// buffers of its own. One problem has one answer, whatever the CPU and the number of
// threads. Package [example.com/muster/format] reads and writes problems as text, and
// [example.com/muster/maps] makes boards of game levels, robots' maps and rasters.
package muster
