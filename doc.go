// Package muster finds the square on which pieces can all meet in the fewest
// moves, and how each gets there. Every answer is exact.
//
// A [Problem] is a [Board], with or without walls, and pieces of any [Kind] and
// speed, one of which may be a passenger that another can carry. There are four
// things to do with one:
//
//   - [Solve] finds the best square and its cost, or says why there is none.
//   - [PlanTo] finds the routes to a square.
//   - [Costs] prices every square.
//   - [Replay] checks a plan by the rules alone.
//
// All are safe for concurrent use and print nothing. One problem has one answer,
// whatever the CPU and the number of threads. Package
// [example.com/muster/format] reads and writes problems as text.
package muster
