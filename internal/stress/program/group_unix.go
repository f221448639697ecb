//go:build unix

package program

import (
	"os/exec"
	"syscall"
)

// A group is a process and those of its descendants that stay in its process group.
type group struct{ leader int }

// startGroup gives cmd a session of its own. That also takes our terminal away
// from it, so that Ctrl-C reaches us alone and is not mistaken for a crash.
func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithUs(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process.Pid}, nil
}

// kill ends whatever is left of the group, which may be nothing.
func (g group) kill() { _ = syscall.Kill(-g.leader, syscall.SIGKILL) }
