//go:build !amd64 || purego

package wave

var expand, stamp, add = expandPortable, stampPortable, addPortable
