package render

import (
	"image/color"
	"math"
)

// The colours differ in lightness as well as hue, so that they can be told
// apart with any colour blindness, and in grey.
var (
	paper       = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	ink         = color.NRGBA{0x16, 0x20, 0x2e, 0xff}
	grey        = color.NRGBA{0x56, 0x61, 0x70, 0xff}
	wallColour  = color.NRGBA{0x3a, 0x41, 0x4d, 0xff}
	lightSquare = color.NRGBA{0xf1, 0xf2, 0xf4, 0xff}
	darkSquare  = color.NRGBA{0xe0, 0xe3, 0xe8, 0xff}
	gold        = color.NRGBA{0xff, 0xc4, 0x1f, 0xff}
	rideColour  = color.NRGBA{0xc8, 0x3c, 0x0a, 0xff}
	riderFill   = color.NRGBA{0xff, 0xb0, 0x85, 0xff}

	// reachColours show why two pieces cannot meet: the squares that the first reaches, the second, and
	// both.
	reachColours = [...]color.NRGBA{{0x7f, 0xb5, 0xe0, 0xff}, {0xfb, 0xd3, 0x7c, 0xff}, {0xa9, 0x86, 0xb8, 0xff}}

	// heatStops get steadily darker from the best squares to the worst.
	heatStops = [...]color.NRGBA{
		{0xff, 0xfb, 0xc8, 0xff}, {0xcd, 0xec, 0xb4, 0xff}, {0x8b, 0xd1, 0xbc, 0xff}, {0x58, 0xad, 0xc9, 0xff}, {0x4f, 0x80, 0xc0, 0xff},
	}
)

// heatLevels is how many colours a heat map has: few enough that their edges read as contours.
const heatLevels = 25

func heatColour(level int) color.NRGBA { return gradient(heatStops[:], float64(level)/(heatLevels-1)) }

// gradient returns the colour at a fraction, from 0 to 1, of the way through evenly spaced stops.
func gradient(stops []color.NRGBA, share float64) color.NRGBA {
	at := share * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	from, to := stops[i], stops[i+1]
	mix := func(a, b uint8) uint8 {
		return uint8(float64(a) + (float64(b)-float64(a))*(at-float64(i)) + 0.5 + nudge)
	}
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// heatLevel returns a cost's level of colour. Only the best squares get level 0.
func heatLevel(cost, least, most int64) int {
	if cost == least {
		return 0
	}
	return min(int(math.Ceil(float64(cost-least)*(heatLevels-1)/float64(most-least))), heatLevels-1)
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * 255)
	return c
}
