// Muster finds the square on which a set of pieces can meet in the fewest
// moves, and how each gets there. Run "muster --help" for its commands.
package main

import (
	"os"

	"example.com/muster/internal/cli"
)

func main() { os.Exit(cli.Main()) }
