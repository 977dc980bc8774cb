package egress

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A Proxy is the HTTP proxy of one browser context. It listens on loopback,
// and does not look into TLS.
type Proxy struct {
	// URL is where the browser finds the proxy.
	URL string

	policy    *Policy
	report    func(Host, error)
	server    *http.Server
	transport *http.Transport
	forward   *httputil.ReverseProxy
	stop      context.CancelFunc
	serving   sync.WaitGroup
	reached   atomic.Bool
}

// Start starts a proxy. It calls report for each host that is [Blocked] or cannot be reached.
func (p *Policy) Start(ctx context.Context, report func(Host, error)) (*Proxy, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	quiet := log.New(io.Discard, "", 0)
	x := &Proxy{URL: "http://" + listener.Addr().String(), policy: p, report: report, stop: stop}
	x.transport = &http.Transport{
		Proxy:       func(r *http.Request) (*url.URL, error) { return p.route(r.URL) },
		DialContext: p.connect, TLSClientConfig: p.upstreamTLS(""),
		DisableCompression: true, MaxIdleConns: 32, MaxIdleConnsPerHost: 6, IdleConnTimeout: 30 * time.Second,
	}
	x.forward = &httputil.ReverseProxy{
		Transport: x.transport, FlushInterval: -1, ErrorLog: quiet, Rewrite: x.rewrite, ModifyResponse: p.checkAnswer,
		ErrorHandler: func(_ http.ResponseWriter, r *http.Request, err error) { x.abort(r, err) },
	}
	x.server = &http.Server{
		Handler: x, ErrorLog: quiet, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return alive },
	}
	x.serving.Go(func() { _ = x.server.Serve(listener) })
	return x, nil
}

// Close ends every connection.
func (x *Proxy) Close() {
	x.stop()
	_ = x.server.Close()
	x.transport.CloseIdleConnections()
	x.serving.Wait()
}

// Reached reports whether a browser has asked the proxy, as a proxy, for the
// proxy's own URL. That shows that its traffic does come this way.
func (x *Proxy) Reached() bool { return x.reached.Load() }

func (x *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodConnect && r.URL.Scheme != "http" {
		http.Error(w, "this is a proxy", http.StatusBadRequest)
		return
	}
	if r.Method != http.MethodConnect && "http://"+r.URL.Host == x.URL {
		x.reached.Store(true)
		_, _ = io.WriteString(w, "<title>Proxy</title>")
		return
	}
	host, err := parseHost(r.URL.Host, "80")
	if err != nil {
		x.abort(r, Blocked(err.Error()))
	}
	if err := x.policy.checkResource(host); err != nil {
		x.abort(r, err)
	}
	if r.Method == http.MethodConnect {
		x.tunnel(w, r)
		return
	}
	w.Header()["Content-Type"] = nil // or net/http would guess one
	x.forward.ServeHTTP(w, r)
}

// rewrite undoes what ReverseProxy does for a server's sake.
func (x *Proxy) rewrite(r *httputil.ProxyRequest) {
	r.Out.URL.RawQuery = r.In.URL.RawQuery
	if path, _, _ := strings.Cut(strings.TrimPrefix(r.In.RequestURI, "http://"+r.In.URL.Host), "?"); x.policy.isDirect(r.In.URL) && !strings.HasPrefix(path, "//") {
		r.Out.URL.Opaque = path
	}
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, ok := r.In.Header[name]; ok {
			r.Out.Header[name] = values
		}
	}
}

// abort drops the connection. An error status would pass for the site's own page.
func (x *Proxy) abort(r *http.Request, err error) {
	if !errors.Is(err, context.Canceled) {
		host, parseErr := parseHost(r.URL.Host, "80")
		if parseErr != nil {
			host = Host{Name: "an invalid host"}
		}
		x.report(host, err)
	}
	panic(http.ErrAbortHandler)
}

func (x *Proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	far, err := x.policy.open(r.Context(), r.URL.Host)
	if err != nil {
		x.abort(r, err)
	}
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = far.Close()
		return
	}
	hangUp := func() { _, _ = near.Close(), far.Close() }
	defer context.AfterFunc(r.Context(), hangUp)()
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	var copying sync.WaitGroup
	copying.Go(func() {
		_, _ = io.Copy(far, buffered)
		hangUp()
	})
	_, _ = io.Copy(near, far)
	hangUp()
	copying.Wait()
}
