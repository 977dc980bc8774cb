package mcpserver

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/cors"

	"github.com/browser/browser/tools"
)

// HTTPOptions configure a [Handler]. The zero value is ready for use.
type HTTPOptions struct {
	// Token is the bearer token that every request must have. Without one, only
	// requests to a loopback address are served.
	Token string
	// Origins are the web origins whose pages may call. A request that names any
	// other is refused, so the pages that an agent visits cannot.
	Origins []string
	// SessionTimeout ends a session that has sent nothing for so long. The default is an hour.
	SessionTimeout time.Duration
}

// Handler serves the tools over streamable HTTP. The options may be nil.
//
// Protocol 2026-07-28 has no MCP session. Its calls share a browser session if
// they have the same token and the same ?session=NAME in the URL.
func Handler(set *tools.Set, opts *HTTPOptions) http.Handler {
	settings := *cmp.Or(opts, &HTTPOptions{})
	allowed := func(origin string) bool { return slices.Contains(settings.Origins, origin) }
	next := newRouter(set, mcp.StreamableHTTPOptions{
		SessionTimeout: cmp.Or(settings.SessionTimeout, time.Hour),
		// DNS rebinding gains nothing against a token, and a reverse proxy sends its own Host.
		DisableLocalhostProtection: settings.Token != "",
	})
	// A preflight has no token, so CORS comes first.
	return cors.New(cors.Options{
		AllowOriginFunc: allowed,
		AllowedMethods:  []string{http.MethodGet, http.MethodPost, http.MethodDelete},
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{sessionHeader, versionHeader, "WWW-Authenticate"},
	}).Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		switch {
		case origin != "" && !allowed(origin):
			http.Error(w, "this origin may not call the server", http.StatusForbidden)
		case settings.Token == "" && !isLoopback(r):
			http.Error(w, "without a token, the server answers only on loopback", http.StatusForbidden)
		case settings.Token != "" && !hasToken(r, settings.Token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the token as Authorization: Bearer", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	}))
}

func isLoopback(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && local.IP.IsLoopback()
}

func hasToken(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}
