//go:build unix && !linux

package program

import (
	"syscall"
	"time"
)

func dieWithUs(*syscall.SysProcAttr) {}

// cpu is not known here until the process has ended, so only the clock stops it.
func (group) cpu() time.Duration { return 0 }
