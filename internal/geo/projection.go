package geo

import (
	"math"
	"math/cmplx"
)

// The ellipsoid of WGS 84. That of NAD83 and ETRS89 is a tenth of a millimetre flatter.
const (
	semiMajor  = 6378137.0
	flattening = 1 / 298.257223563
	e2         = flattening * (2 - flattening) // the square of the eccentricity
	e          = 0.0818191908426215
	radian     = math.Pi / 180 // in a degree
)

// A formula is a projection without its offsets and units. It goes from radians east of its meridian and
// north of the equator to metres from its origin, and back.
type formula struct {
	forward func(lon, lat float64) (x, y float64)
	inverse func(x, y float64) (lon, lat float64)
}

func webMercator() formula {
	return formula{
		func(lon, lat float64) (x, y float64) { return semiMajor * lon, semiMajor * math.Asinh(math.Tan(lat)) },
		func(x, y float64) (lon, lat float64) { return x / semiMajor, math.Atan(math.Sinh(y / semiMajor)) },
	}
}

// transverseMercator is Krüger's series in the third flattening n, to n³, as in Karney,
// "Transverse Mercator with an accuracy of a few nanometers" (2011). North is the real axis.
func transverseMercator(originLat, scale float64) formula {
	const n = flattening / (2 - flattening)
	radius := scale * semiMajor / (1 + n) * (1 + n*n/4 + n*n*n*n/64)
	series := func(z, a, b, c complex128) complex128 {
		return z + a*cmplx.Sin(2*z) + b*cmplx.Sin(4*z) + c*cmplx.Sin(6*z)
	}
	project := func(lon, lat float64) complex128 {
		t := math.Sinh(math.Asinh(math.Tan(lat)) - e*math.Atanh(e*math.Sin(lat))) // the conformal latitude's tangent
		sin, cos := math.Sincos(lon)
		onSphere := complex(math.Atan2(t, cos), math.Asinh(sin/math.Hypot(t, cos)))
		return series(onSphere, n/2-2*n*n/3+5*n*n*n/16, 13*n*n/48-3*n*n*n/5, 61*n*n*n/240)
	}
	origin := real(project(0, originLat))
	return formula{
		func(lon, lat float64) (x, y float64) {
			z := project(lon, lat)
			return radius * imag(z), radius * (real(z) - origin)
		},
		func(x, y float64) (lon, lat float64) {
			z := series(complex(y/radius+origin, x/radius), -n/2+2*n*n/3-37*n*n*n/96, -n*n/48-n*n*n/15, -17*n*n*n/480)
			conformal := complex(math.Asin(math.Sin(real(z))/math.Cosh(imag(z))), 0)
			return math.Atan2(math.Sinh(imag(z)), math.Cos(real(z))), real(series(conformal, 2*n-2*n*n/3-2*n*n*n, 7*n*n/3-8*n*n*n/5, 56*n*n*n/15))
		},
	}
}

// The two equal-area projections are those of Snyder, "Map Projections: A Working
// Manual" (1987), chapters 14 and 24, with his letters.

// q is in proportion to the area between the equator and a latitude.
func q(lat float64) float64 {
	sin := math.Sin(lat)
	return (1 - e2) * (sin/(1-e2*sin*sin) + math.Atanh(e*sin)/e)
}

// m is the radius of a parallel, as a fraction of the equator's.
func m(lat float64) float64 {
	sin, cos := math.Sincos(lat)
	return cos / math.Sqrt(1-e2*sin*sin)
}

// authalic returns the latitude on a sphere of the same area, from a value of q.
func authalic(area float64) float64 { return math.Asin(max(-1, min(area/q(math.Pi/2), 1))) }

// fromAuthalic is Snyder's series 3-18.
func fromAuthalic(beta float64) float64 {
	const e4, e6 = e2 * e2, e2 * e2 * e2
	return beta + (e2/3+31*e4/180+517*e6/5040)*math.Sin(2*beta) + (23*e4/360+251*e6/3780)*math.Sin(4*beta) + 761*e6/45360*math.Sin(6*beta)
}

func albers(originLat, parallel1, parallel2 float64) formula {
	m1, m2, n := m(parallel1), m(parallel2), math.Sin(parallel1)
	if parallel1 != parallel2 {
		n = (m1*m1 - m2*m2) / (q(parallel2) - q(parallel1))
	}
	c := m1*m1 + n*q(parallel1)
	rho := func(lat float64) float64 { return semiMajor * math.Sqrt(c-n*q(lat)) / n }
	rho0 := rho(originLat)
	return formula{
		func(lon, lat float64) (x, y float64) {
			sin, cos := math.Sincos(n * lon)
			r := rho(lat)
			return r * sin, rho0 - r*cos
		},
		func(x, y float64) (lon, lat float64) {
			sin, cos := x*n/semiMajor, (rho0-y)*n/semiMajor // both times the root in rho
			return math.Atan2(sin, cos) / n, fromAuthalic(authalic((c - sin*sin - cos*cos) / n))
		},
	}
}

// azimuthal is Lambert's azimuthal equal-area projection.
func azimuthal(originLat float64) formula {
	radius, d := semiMajor*math.Sqrt(q(math.Pi/2)/2), 1.0
	sin0, cos0 := math.Sincos(authalic(q(originLat)))
	if cos0 > 1e-7 { // at a pole d tends to 1
		d = semiMajor * m(originLat) / (radius * cos0)
	}
	return formula{
		func(lon, lat float64) (x, y float64) {
			sin, cos := math.Sincos(authalic(q(lat)))
			b := radius * math.Sqrt(2/(1+sin0*sin+cos0*cos*math.Cos(lon)))
			return b * d * cos * math.Sin(lon), b / d * (cos0*sin - sin0*cos*math.Cos(lon))
		},
		func(x, y float64) (lon, lat float64) {
			x, y = x/d, y*d
			sin, cos := math.Sincos(2 * math.Asin(math.Hypot(x, y)/(2*radius))) // of the angle from the origin
			east, north := math.Sincos(math.Atan2(x, y))
			return math.Atan2(east*sin, cos0*cos-north*sin0*sin), fromAuthalic(math.Asin(min(cos*sin0+north*sin*cos0, 1)))
		},
	}
}
