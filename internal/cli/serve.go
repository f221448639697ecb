package cli

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"example.com/muster/internal/web"
)

func newServeCommand() *cobra.Command {
	var address string
	var threads int
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a board to play with in the browser, and an HTTP API",
		Long: `Serves a page on which to drag pieces and watch the meeting square move, and
prints its address. It runs until you press Ctrl-C.

POST /api/solve takes a problem in any format as its body, and answers as
"muster solve --plan" does. Its query parameters are the flags of solve that
name no file, as in /api/solve?objective=makespan.`,
		Example: `  # Serve the page at http://127.0.0.1:8642/.
  muster serve
  # Ask the running server, from another terminal.
  curl --data-binary @examples/camelot.txt http://127.0.0.1:8642/api/solve`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd, address, threads) },
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8642", "listen on `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().IntVar(&threads, "threads", 0, "solve on at most `N` threads (default: one for each CPU)")
	return cmd
}

func serve(cmd *cobra.Command, address string, threads int) error {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return usagef("--addr %q is not HOST:PORT, such as 127.0.0.1:8642", address)
	}
	if threads < 0 {
		return usagef("--threads %d is negative", threads)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; --addr chooses another address", err)
	}
	defer listener.Close()

	reachable := *listener.Addr().(*net.TCPAddr)
	if !reachable.IP.IsLoopback() {
		fmt.Fprintf(cmd.ErrOrStderr(), "muster: anyone who can reach %v can use this server\n", &reachable)
	}
	if reachable.IP.IsUnspecified() {
		reachable.IP = net.IPv4(127, 0, 0, 1)
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%v/\n", &reachable); err != nil {
		return err
	}
	if err := web.NewServer(threads).Serve(cmd.Context(), listener); err != nil {
		return err
	}
	return cmd.Context().Err()
}
