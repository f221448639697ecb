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

	board, err := format.ReadMap(bytes.NewReader(body), format.Options{})
	if err == nil || claimsToBeAMap(body) {
		return mapReply(board, err)
	}
	return caseReply(ctx, body, flags.reading, max(wanted, 1))
}

// claimsToBeAMap keeps a faulty Moving AI map from being read as a drawing under some titles.
func claimsToBeAMap(text []byte) bool {
	return bytes.Contains(bytes.ToLower(text[:min(len(text), 32)]), []byte("type octile"))
}

func mapReply(board *muster.Board, err error) (reply, error) {
	if err == nil {
		err = checkBoard(board)
	}
	if err != nil {
		return reply{}, err
	}
	return jsonReply(object{"position": positionOf(&format.Case{Problem: muster.Problem{Board: board}}), "cases": 1})
}

func caseReply(ctx context.Context, text []byte, o format.Options, wanted int) (reply, error) {
	const mostNotes = 3
	var notes []string
	o.Note = func(note string) {
		if len(notes) < mostNotes {
			notes = append(notes, note)
		}
	}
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
	return jsonReply(object{"position": found, "cases": cases, "notes": notes})
}
