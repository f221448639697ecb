package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The page runs no script and takes no style but its own files, and Trusted
// Types makes the browser refuse any text that is handed to it as HTML.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guarded refuses requests from other sites' pages, and passes the rest to next.
func guarded(next http.Handler) route {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		switch {
		case cameOverLoopback(r) && !namesThisMachine(r.Host):
			return statusErrorf(http.StatusForbidden, "on loopback the server answers only as localhost or a loopback address")
		case origins.Check(r) != nil:
			return statusErrorf(http.StatusForbidden, "the server does not answer other sites' pages")
		}
		next.ServeHTTP(w, r)
		return nil
	}
}

func cameOverLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.IsLoopback()
}

// namesThisMachine reports whether a host is localhost or a loopback address. Another site could point any
// other name at the loopback address, and so pass for the page's own origin (DNS rebinding).
func namesThisMachine(host string) bool {
	name := strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return name == "localhost" || strings.HasSuffix(name, ".localhost")
}
