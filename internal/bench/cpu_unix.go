//go:build unix

package main

import (
	"flag"
	"syscall"
)

func init() {
	flag.BoolFunc("cpu", "count the CPU time of all threads and child processes, for a busy machine", func(string) error {
		clock = func() (seconds float64) {
			for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
				var used syscall.Rusage
				must(0, syscall.Getrusage(who, &used))
				seconds += float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
			}
			return seconds
		}
		return nil
	})
}
