package format_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

func Example() {
	r := format.NewReader(strings.NewReader("2  3 3 1.1 ... 1.2  1 3 1.1"), format.Options{})
	for {
		c, err := r.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		solution, err := muster.Solve(context.Background(), c.Problem)
		if err != nil {
			log.Fatal(err)
		}
		os.Stdout.Write(format.AppendAnswer(nil, c, solution))
	}
	// Output:
	// Case 1: 6
	// Case 2: -1
}

func ExampleError() {
	_, err := format.NewReader(strings.NewReader("8 5\nA 1\nB 3 H 1\n"), format.Options{Name: "camelot.in"}).Next()
	if fault, ok := errors.AsType[*format.Error](err); ok {
		fmt.Println(fault)
		fmt.Print(fault.Detail())
	}
	// Output:
	// camelot.in:3:5: H 1 is off the board, which is 5 wide and 8 high
	//   B 3 H 1
	//       ^
	// hint: the header is ROWS COLS: swapped, "5 8" would fit
}

func ExampleReadMap() {
	board, err := format.ReadMap(strings.NewReader("..#\n...\n"), format.Options{Name: "yard.txt"})
	if err != nil {
		log.Fatal(err)
	}
	units := "name,square,kind,colour\nscout,a1,wazir,red\n"
	c, err := format.NewReader(strings.NewReader(units), format.Options{
		Name:  "units.csv",
		Board: board,
		Note:  func(note string) { fmt.Println(note) },
	}).Next()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Names[0], c.Problem.Pieces[0].Kind, c.Problem.Pieces[0].At)
	// Output:
	// units.csv:1: ignored the column "colour"
	// scout wazir {0 1}
}

func ExampleWrite() {
	c, err := format.NewReader(strings.NewReader("K2/2N"), format.Options{}).Next()
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range []format.Format{format.JSON, format.Camelot, format.Rider} {
		if err := format.Write(os.Stdout, f, *c); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// {"width": 3, "height": 2, "pieces": [{"at": [0, 0], "kind": "king", "passenger": true}, {"at": [2, 1]}]}
	// 2 3
	// A 2
	// C 1
	// case 1: rider cannot hold the kind king
}

func ExampleResultReader() {
	c, err := format.NewReader(strings.NewReader("3 3  A 1  A 1 C 2"), format.Options{}).Next()
	if err != nil {
		log.Fatal(err)
	}
	plan := `{"cost": 1, "meet": [2, 1], "routes": [[], [[[2,1]]], []], "ride": {"carrier": 1, "after": 0}}`
	result, err := format.NewResultReader(strings.NewReader(plan), "plan.json").Next()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(muster.Replay(c.Problem, result.Plan))
	// Output: 1 <nil>
}
