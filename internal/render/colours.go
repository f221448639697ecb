package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/muster/maps"
)

// The colours differ in lightness as well as hue, so that they can be told
// apart with any colour blindness, and in grey.
var (
	paper              = rgb(0xffffff)
	ink                = rgb(0x16202e)
	grey               = rgb(0x566170)
	gold               = rgb(0xffc41f)
	lightSquare        = rgb(0xf1f2f4)
	darkSquare         = rgb(0xe0e3e8)
	wallColour         = rgb(0x3a414d)
	radiusColour       = rgb(0xa6adb9)
	seaColour          = rgb(0xdfecf6)
	rideColour         = rgb(0xc83c0a)
	passengerColour    = rgb(0xffb085)
	terrainRouteColour = rgb(0x1c2fb8) // blue, so that a route is not taken for a thin wall

	// reachColours show why two pieces cannot meet: the squares that the first reaches, the second, and both.
	reachColours = [...]color.NRGBA{rgb(0x7fb5e0), rgb(0xfbd37c), rgb(0xa986b8)}

	// These get steadily darker, from the best squares to the worst and from the cheapest terrain to the dearest.
	heatStops    = []color.NRGBA{rgb(0xfffbc8), rgb(0xcdecb4), rgb(0x8bd1bc), rgb(0x58adc9), rgb(0x4f80c0)}
	terrainStops = []color.NRGBA{rgb(0xfbf7e8), rgb(0xe9dba8), rgb(0xd1ae72), rgb(0xa97852)}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func parseHex(text string) (c color.NRGBA, ok bool) {
	c.A = 0xff
	_, err := fmt.Sscanf(text, "#%02x%02x%02x", &c.R, &c.G, &c.B)
	return c, err == nil
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(opacity * 255)
	return c
}

// gradient returns the colour at a fraction, from 0 to 1, of the way through evenly spaced stops.
func gradient(share float64, stops ...color.NRGBA) color.NRGBA {
	at := share * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	from, to := stops[i], stops[i+1]
	mix := func(a, b uint8) uint8 {
		return uint8(float64(a) + (float64(b)-float64(a))*(at-float64(i)) + 0.5 + nudge)
	}
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// A tint is a colour without its lightness: a hue in degrees, and a saturation from 0 to 1.
type tint struct{ hue, saturation float64 }

// nthTint is one of a series in which the golden angle keeps any number of hues apart.
func nthTint(n int, saturation float64) tint { return tint{24 + 137.5*float64(n), saturation} }

// at returns the colour at a lightness from 0 to 1, as HSL defines it.
func (t tint) at(lightness float64) color.NRGBA {
	channel := func(offset float64) uint8 {
		k := math.Mod(offset+t.hue/30, 12)
		return uint8(255*(lightness-t.saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))) + 0.5 + nudge)
	}
	return color.NRGBA{channel(0), channel(8), channel(4), 0xff}
}

// familiarTints are the colours that people expect on a map, for terrains whose names have these words.
var familiarTints = []struct {
	tint
	words []string
}{
	{tint{205, 0.5}, []string{"water", "river", "lake", "sea", "ocean", "shore", "ford", "~"}},
	{tint{165, 0.3}, []string{"swamp", "marsh", "bog"}},
	{tint{125, 0.3}, []string{"forest", "tree", "trees", "wood", "woods", "f"}},
	{tint{80, 0.42}, []string{"grass", "field", "plain", "meadow"}},
	{tint{35, 0.6}, []string{"bridge", "sand", "desert"}},
	{tint{25, 0.35}, []string{"hill", "hills", "mountain", "^"}},
	{tint{220, 0.08}, []string{"stone", "rock", "floor"}},
}

func familiarTint(name string) (tint, bool) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune(" _-", r) })
	for _, familiar := range familiarTints {
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(familiar.words, word) }) {
			return familiar.tint, true
		}
	}
	return tint{}, false
}

// ColourOf returns the colour that a terrain's name suggests, as #rrggbb, or "".
func ColourOf(name string) string {
	if t, familiar := familiarTint(name); familiar {
		return hex(t.at(0.6))
	}
	c, ok := parseHex(name)
	return when(ok, "%s", hex(c))
}

// chooseColours makes dearer terrain darker, and uses hue only to tell terrains apart. A map that is an
// image keeps its own colours.
func (k *terrainKey) chooseColours(legend *maps.Legend) {
	var prices []string // of the open styles, from cheap to dear
	for _, style := range k.styles {
		if !style.wall && !isUnpriced(style.costs) && !slices.Contains(prices, style.price) {
			prices = append(prices, style.price)
		}
	}
	used := map[color.NRGBA]bool{}
	for i, style := range k.styles {
		terrain := legend.Terrains[style.terrains[0]]
		dearness := float64(slices.Index(prices, style.price)) / float64(max(len(prices)-1, 2))
		t, familiar := familiarTint(terrain.Name)
		if !familiar {
			t = nthTint(i, 0.42)
		}
		switch own, hasOwn := parseHex(terrain.Colour); {
		case hasOwn && !k.isBand(style):
			style.colour = own
		case style.wall && familiar:
			style.colour = t.at(0.36)
		case style.wall:
			style.colour = wallColour
		case dearness < 0:
			style.colour = t.at(0.8 - 0.13*float64(i%3))
		case familiar && !k.banded || used[gradient(dearness, terrainStops...)]:
			style.colour = t.at(0.86 - 0.33*dearness)
		default:
			style.colour = gradient(dearness, terrainStops...)
		}
		used[style.colour] = true
	}
}
