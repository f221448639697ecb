//go:build !amd64 || purego

package landmark

var lift, addScaled = liftPortable, addScaledPortable
