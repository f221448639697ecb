package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestServeAnswersAsSolveDoesUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- Run(ctx, []string{"serve", "--addr", "127.0.0.1:0"}, nil, stdout, t.Output())
		stdout.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil || !strings.HasPrefix(line, "http://127.0.0.1:") {
		t.Fatalf("printed %q: %v", line, err)
	}
	home := strings.TrimSpace(line)

	const input = "3\n\n3 3\n1.2\n...\n...\n\n1 3\n1.1\n\n1 1\n.\n"
	var want strings.Builder
	Run(ctx, []string{"solve", "--plan", "--objective", "makespan"}, strings.NewReader(input), &want, t.Output())
	response, err := http.Post(home+"api/solve?objective=makespan", "text/plain", strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got, err := io.ReadAll(response.Body); err != nil || string(got) != want.String() {
		t.Errorf("the API gave\n%s(%v), and the command\n%s", got, err, &want)
	}

	for address, why := range map[string]string{home[len("http://") : len(home)-1]: "--addr chooses another", "8642": "not HOST:PORT"} {
		var stderr strings.Builder
		if got := Run(ctx, []string{"serve", "--addr", address}, nil, io.Discard, &stderr); got != exitError || !strings.Contains(stderr.String(), why) {
			t.Errorf("--addr %s: status %d, %s", address, got, &stderr)
		}
	}

	interrupt()
	if got := <-status; got != exitInterrupted {
		t.Errorf("exit status %d after an interrupt", got)
	}
}
