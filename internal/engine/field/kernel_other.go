//go:build !amd64 || purego

package field

var relax = relaxPortable
