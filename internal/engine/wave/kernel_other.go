//go:build !amd64 || purego

package wave

var expand, stamp, add, unpack = expandPortable, stampPortable, addPortable, unpackPortable
