package cli

import (
	"cmp"
	"fmt"
	"net"

	"example.com/muster/internal/web"
)

var serveCommand = command{
	use:   "serve",
	short: "Serve a board to play with in the browser, and an HTTP API",
	long: `Serves a page on which to drag pieces and watch the meeting square move, and
prints its address. It runs until you press Ctrl-C.

POST /api/solve takes a problem in any format as its body, and answers as
"muster solve --plan" does. Its query parameters are the flags of solve that
name no file, as in /api/solve?objective=makespan.`,
	examples: `  # Serve the page at http://127.0.0.1:8642/.
  muster serve
  # Ask the running server, from another terminal.
  curl --data-binary @examples/camelot.txt http://127.0.0.1:8642/api/solve`,
	define: defineServe,
}

func defineServe(f flagSet) action {
	address, threads := "127.0.0.1:8642", 0
	f.takes(0, 0, "only flags")
	f.add("addr", "listen on `HOST:PORT`; port 0 picks a free one (default "+address+")",
		once(&address, func(text string) (string, error) { return text, nil }))
	f.threads("solve on at most `N` threads", &threads)
	return func(s *session, _ []string) error {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return usagef("--addr %q is not HOST:PORT, such as 127.0.0.1:8642", address)
		}
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return fmt.Errorf("%w; --addr chooses another address", err)
		}
		defer listener.Close()

		reachable := *listener.Addr().(*net.TCPAddr)
		if !reachable.IP.IsLoopback() {
			s.notef("muster: anyone who can reach %v can use this server", &reachable)
		}
		if reachable.IP.IsUnspecified() {
			reachable.IP = net.IPv4(127, 0, 0, 1)
		}
		if _, err := fmt.Fprintf(s.stdout, "http://%v/\n", &reachable); err != nil {
			return err
		}
		return cmp.Or(web.NewServer(threads).Serve(s.ctx, listener), s.ctx.Err())
	}
}
