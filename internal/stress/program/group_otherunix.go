//go:build unix && !linux

package program

import (
	"syscall"
	"time"
)

func dieWithUs(*syscall.SysProcAttr) {}

// cpu returns 0, as these systems report CPU time only after a process ends. Only the limit by the clock
// can stop a run.
func (group) cpu() time.Duration { return 0 }
