package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// grace is how long an interrupted command may take to tidy up. It runs out only if the command is stuck,
// as in a write to a pipe that no one reads.
const grace = time.Second

// Main is [Run] on the process's own arguments, streams and signals.
func Main() int {
	interrupts := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		interrupts = append(interrupts, syscall.SIGHUP)
	}
	ctx, _ := signal.NotifyContext(context.Background(), interrupts...) // for as long as the process lasts
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})
	// A closed pipe then fails the write, and does not kill us before we tidy
	// up. Unlike signal.Ignore, this is not handed down to programs that we start.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}
