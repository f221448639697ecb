package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A screen is the far side of a pseudo-terminal.
type screen struct {
	keyboard io.Writer
	display  *os.File
	text     []byte // all that has been read from the display
}

// await reads the display until all that has been shown matches the pattern.
func (s *screen) await(t *testing.T, pattern string) {
	t.Helper()
	re, more := regexp.MustCompile("(?s)"+pattern), make([]byte, 4096)
	s.display.SetReadDeadline(time.Now().Add(time.Minute))
	for !re.Match(s.text) {
		n, err := s.display.Read(more)
		if s.text = append(s.text, more[:n]...); err != nil {
			t.Fatalf("never saw %s: %v; the screen has %q", pattern, err, s.text)
		}
	}
}

// onTerminal returns a command with all its streams on a new terminal.
func onTerminal(t *testing.T, args ...string) (*exec.Cmd, *screen) {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminals: %v", err)
	}
	t.Cleanup(func() { master.Close() })
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	if err == nil {
		err = unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tty.Close() })
	s := &screen{keyboard: master, display: master}

	cmd := exec.CommandContext(t.Context(), "muster", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = tty, tty, tty, append(os.Environ(), "TERM=xterm", "NO_COLOR=")
	return cmd, s
}

func TestBareTerminalGetsHelp(t *testing.T) {
	cmd, screen := onTerminal(t)
	start(t, cmd)
	screen.await(t, `Examples:.*Usage:.*describes a command`)
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTypedCasesAreAnsweredAtOnce(t *testing.T) {
	cmd, screen := onTerminal(t, "solve")
	start(t, cmd)
	screen.await(t, `Ctrl-D`)
	io.WriteString(screen.keyboard, "D4A3A8H1H8\n")
	screen.await(t, `H8\r\n10\r\n$`)
	io.WriteString(screen.keyboard, "\x04")
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestColourOnATerminal(t *testing.T) {
	for setting, pattern := range map[string]string{
		"NO_COLOR=":  `^\x1b\[1mMeet on`,
		"NO_COLOR=1": `^Meet on[^\x1b]*The king[^\x1b]*\n$`,
		"TERM=dumb":  `^Meet on[^\x1b]*The king[^\x1b]*\n$`,
	} {
		cmd, screen := onTerminal(t, "explain")
		cmd.Stdin, cmd.Stderr, cmd.Env = strings.NewReader("D4A3A8H1H8"), nil, append(cmd.Env, setting)
		if err := cmd.Run(); err != nil {
			t.Fatal(err)
		}
		screen.await(t, pattern)
	}
}

func TestLongWorkShowsProgressAndErasesIt(t *testing.T) {
	t.Parallel()
	cmd, screen := onTerminal(t, "solve", "--threads", "1")
	cmd.Stdin = strings.NewReader(`{"width": 1, "height": 1, "pieces": []}` + endless())
	start(t, cmd)
	screen.await(t, `0\r\n.*\rstdin: case 2 .*\ds`)
	interrupt(t, cmd, os.Interrupt)
	screen.await(t, `\r +\r$`)
}
