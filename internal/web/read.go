package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"example.com/muster"
	"example.com/muster/format"
)

// read turns what a user pasted or dropped into a position. The query has the
// flags of the API, "case", and "board-bytes": the length of a position at the
// start of the body, whose board is the one for the pieces that follow.
func read(ctx context.Context, r *http.Request, body []byte) (reply, error) {
	query := r.URL.Query()
	wanted, _ := strconv.Atoi(query.Get("case"))
	boardBytes, _ := strconv.Atoi(query.Get("board-bytes"))
	query.Del("case")
	query.Del("board-bytes")
	flags, err := parseFlags(query.Encode())
	if err != nil {
		return reply{}, err
	}
	if 0 < boardBytes && boardBytes <= len(body) {
		current, err := readPosition(ctx, body[:boardBytes])
		if err != nil {
			return reply{}, err
		}
		flags.reading.Board, body = current.Problem.Board, body[boardBytes:]
	}

	var skipped notes
	board, err := format.ReadMap(bytes.NewReader(body), format.Options{Note: skipped.add})
	if err == nil || claimsToBeAMap(body) {
		return mapReply(board, skipped, err)
	}
	return caseReply(ctx, body, flags.reading, max(wanted, 1))
}

// notes are the first few of a reader's, which is as many as the page has room for.
type notes []string

func (n *notes) add(note string) {
	if len(*n) < 3 {
		*n = append(*n, note)
	}
}

// claimsToBeAMap keeps a faulty Moving AI map from being read as a drawing under some titles.
func claimsToBeAMap(text []byte) bool {
	return bytes.Contains(bytes.ToLower(text[:min(len(text), 32)]), []byte("type octile"))
}

func mapReply(board *muster.Board, skipped notes, err error) (reply, error) {
	if err == nil {
		err = checkBoard(board)
	}
	if err != nil {
		return reply{}, err
	}
	return jsonReply(object{"position": positionOf(&format.Case{Problem: muster.Problem{Board: board}}), "cases": 1, "notes": skipped})
}

func caseReply(ctx context.Context, text []byte, o format.Options, wanted int) (reply, error) {
	var skipped notes
	o.Note = skipped.add
	var found position
	var cases int
	err := eachCase(ctx, bytes.NewReader(text), o, func(c *format.Case) error {
		if cases = c.Number; cases == wanted {
			found = positionOf(c)
		}
		return nil
	})
	switch {
	case err != nil:
		why := refusalOf(err)
		why.NeedsBoard = strings.Contains(why.Message, "has no board")
		return reply{}, why
	case wanted > cases:
		return reply{}, fmt.Errorf("there is no case %d: the last is %d", wanted, cases)
	}
	return jsonReply(object{"position": found, "cases": cases, "notes": skipped})
}
