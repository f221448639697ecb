package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/muster/maps"
)

var (
	radiusColour       = color.NRGBA{0xa6, 0xad, 0xb9, 0xff}
	terrainRouteColour = color.NRGBA{0x1c, 0x2f, 0xb8, 0xff} // blue, so that a route is not taken for a thin wall

	// terrainStops get steadily darker from the cheapest terrain to the dearest.
	terrainStops = []color.NRGBA{{0xfb, 0xf7, 0xe8, 0xff}, {0xe9, 0xdb, 0xa8, 0xff}, {0xd1, 0xae, 0x72, 0xff}, {0xa9, 0x78, 0x52, 0xff}}

	// familiarTints gives the colours that people expect on a map, for terrains whose names have these
	// words.
	familiarTints = []struct {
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
)

// A tint is a colour without its lightness: a hue in degrees, and a saturation from 0 to 1.
type tint struct{ hue, saturation float64 }

// chooseColours makes dearer terrain darker, and uses hue only to tell terrains apart. A map that is an
// image keeps its own colours.
func (k *terrainKey) chooseColours(legend *maps.Legend) {
	var prices [][]float64 // of the open styles, from cheap to dear
	for _, style := range k.styles {
		if !style.wall && !isUnpriced(style.costs) {
			prices = append(prices, style.costs)
		}
	}
	prices = slices.CompactFunc(prices, slices.Equal)
	used := map[color.NRGBA]bool{}
	for i, style := range k.styles {
		rank := slices.IndexFunc(prices, func(costs []float64) bool { return slices.Equal(costs, style.costs) })
		dearness := float64(rank) / float64(max(len(prices)-1, 2))
		t, familiar := familiarTint(style.names[0])
		if !familiar {
			t = tint{40 + 137.5*float64(i), 0.42} // the golden angle keeps any number of hues apart
		}
		own, hasOwn := pixelColour(legend.Terrains[style.terrains[0]].Colour)
		switch {
		case hasOwn && !style.band:
			style.colour = own
		case style.wall && familiar:
			style.colour = t.at(0.36)
		case style.wall:
			style.colour = wallColour
		case rank < 0:
			style.colour = t.at(0.8 - 0.13*float64(i%3))
		case familiar && !style.band || used[gradient(terrainStops, dearness)]:
			style.colour = t.at(0.86 - 0.33*dearness)
		default:
			style.colour = gradient(terrainStops, dearness)
		}
		used[style.colour] = true
	}
}

// ColourOf returns the colour that a terrain's name suggests, as #rrggbb, or "".
func ColourOf(name string) string {
	c, ok := pixelColour(name)
	if t, familiar := familiarTint(name); familiar {
		c, ok = t.at(0.6), true
	}
	if !ok {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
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

func pixelColour(name string) (c color.NRGBA, ok bool) {
	c.A = 0xff
	_, err := fmt.Sscanf(name, "#%02x%02x%02x", &c.R, &c.G, &c.B)
	return c, err == nil
}

// at returns the colour at a lightness from 0 to 1, as HSL defines it.
func (t tint) at(lightness float64) color.NRGBA {
	channel := func(offset float64) uint8 {
		k := math.Mod(offset+t.hue/30, 12)
		return uint8(255*(lightness-t.saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1))) + 0.5 + nudge)
	}
	return color.NRGBA{channel(0), channel(8), channel(4), 0xff}
}
