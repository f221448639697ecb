package program

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"
)

// dieWithUs makes the kernel kill the child if this process is killed. The signal is tied to the thread
// that starts the child, which lives on unless a goroutine ends while locked to it.
func dieWithUs(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// cpu returns the time used so far by the leader and the children that it has waited for.
func (g group) cpu() (used time.Duration) {
	const tick = 10 * time.Millisecond                             // in proc(5) on every architecture that Go has
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", g.leader)) // it may have just exited
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) >= 15 {
		for _, field := range fields[11:15] { // utime, stime, cutime and cstime
			ticks, _ := strconv.Atoi(string(field))
			used += time.Duration(ticks) * tick
		}
	}
	return used
}
