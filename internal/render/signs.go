package render

import (
	"slices"

	"example.com/muster"
	"example.com/muster/internal/slice"
)

// A sign sets apart some squares that matter to the answer, both in the text and in the picture.
type sign struct {
	meaning  string
	squares  []muster.Square
	style    style
	brackets string // go round a square in the text
	symbol   string // stands for it on a board that is scaled down; without one it is not shown there
	icon     func(nth int, at point, size float64) []mark
	frames   bool // the icon goes round a piece, and need not make way for it
}

const tieMeaning = "just as good"

// signs returns the scene's signs, the most important first.
func (s *Scene) signs() []sign {
	var meeting, added, existing []muster.Square
	if s.meets() {
		meeting = append(meeting, s.Solution.Meet)
	} else if s.Problem.Sites != nil {
		existing = s.Problem.Sites.Existing
		added = slice.Map(s.now.Sites[len(existing):], func(site muster.Site) muster.Square { return site.At })
	}
	runnersUp := slice.Map(rest(s.ranking), func(other muster.Solution) muster.Square { return other.Meet })
	blamed := slice.Map(s.Solution.Reason.Pieces(), func(i int) muster.Square { return s.Problem.Pieces[i].At })
	return []sign{
		{"meeting square", meeting, meetStyle, "[]", "@", goldStar, false},
		{"new site", added, meetStyle, "[]", "@", numberedFrom(1), false},
		{"existing site", existing, tieStyle, "<>", ">", whiteBox, false},
		{"its own place", s.places(), tieStyle, "||", "+", goldDisc, false},
		{"next best", runnersUp, tieStyle, "<>", ">", numberedFrom(2), false},
		{tieMeaning, rest(s.Ties), tieStyle, "()", "", whiteStar, false},
		{"at fault", blamed, blameStyle, "><", "", redRing, true},
		{"allowed", s.Problem.MeetAt, "", "{}", "", dottedBox, true},
	}
}

// The icons suit a piece of the given size.

func goldStar(_ int, at point, size float64) []mark {
	return []mark{shape{path: star(at, 0.25*size+7), fill: gold, stroke: ink, width: max(1.2, size/36)}}
}

func whiteStar(_ int, at point, size float64) []mark {
	return []mark{shape{path: star(at, size/4), fill: paper, stroke: ink, width: 1.2}}
}

func whiteBox(_ int, at point, size float64) []mark {
	return []mark{shape{path: box(at, max(size/3, 9)), fill: paper, stroke: ink, width: 1.8}}
}

func goldDisc(_ int, at point, size float64) []mark {
	return []mark{shape{path: circle(at, size/6), fill: gold, stroke: ink, width: 1.2}}
}

func redRing(_ int, at point, size float64) []mark {
	return []mark{shape{path: circle(at, 0.6*size-1), fill: translucent(paper, 0.6), stroke: rideColour, width: max(2, size/18)}}
}

func dottedBox(_ int, at point, size float64) []mark {
	return []mark{shape{path: box(at, size-2).dotted(4), stroke: ink, width: 1.8}}
}

func numberedFrom(start int) func(int, point, float64) []mark {
	return func(nth int, at point, size float64) []mark {
		return badge(number(start+nth), at, min(max(0.6*size, 17), 24), gold, ink)
	}
}

// drawSigns draws the signs that frame a piece, or else the others. The most important end up on top.
func (p *picture) drawSigns(frames bool) {
	const most = 2000 // of one sign
	for _, s := range slices.Backward(p.signs()) {
		if s.frames != frames || s.meaning == tieMeaning && p.paintsTies() || !slices.ContainsFunc(s.squares, p.shows) {
			continue
		}
		p.key = slices.Insert(p.key, 0, keyEntry{s.meaning, func(at point) []mark { return s.icon(0, at, iconSize+4) }})
		for _, i := range slices.Backward(p.sample(len(s.squares), most, "squares marked “"+s.meaning+"”")) {
			at, size := p.centre(s.squares[i]), p.pieceSize()
			if !frames && p.occupied[s.squares[i]] {
				at, size = at.plus(point{-0.38, 0.3}.times(size)), size*0.7
			}
			if p.shows(s.squares[i]) {
				p.add(s.icon(i, at, size)...)
				p.taken = append(p.taken, boundsOf(at, 16, 16))
			}
		}
	}
}
