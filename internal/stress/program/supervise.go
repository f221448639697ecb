package program

import (
	"context"
	"os/exec"
	"time"
)

// supervise runs cmd until it exits, ctx ends, or mustStop, which it polls, returns true. When it returns,
// cmd's children are dead too. An error means that cmd could not be started or that ctx ended. Otherwise
// the outcome is in cmd.ProcessState.
func supervise(ctx context.Context, cmd *exec.Cmd, mustStop func(group) bool) error {
	g, err := startGroup(cmd)
	if err != nil {
		return cannotRun(cmd.Path, err)
	}
	exited, exit := context.WithCancel(context.Background())
	go func() {
		defer exit()
		_ = cmd.Wait()
	}()
	for poll, going := time.Tick(10*time.Millisecond), true; going; {
		select {
		case <-exited.Done():
			going = false
		case <-poll:
			going = ctx.Err() == nil && !mustStop(g)
		}
	}
	g.kill()
	<-exited.Done()
	return ctx.Err()
}
