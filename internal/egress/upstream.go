package egress

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/proxy"
)

// open returns a raw connection to an address, through the upstream proxy if there is one.
func (p *Policy) open(ctx context.Context, address string) (net.Conn, error) {
	// A tunnel does not say what it carries. One to port 80 is a plain WebSocket.
	target := &url.URL{Scheme: "https", Host: address}
	if target.Port() == "80" {
		target.Scheme = "http"
	}
	upstream, err := p.route(target)
	if err != nil {
		return nil, err
	}
	if upstream == nil {
		return p.connect(ctx, "tcp", address)
	}
	conn, err := p.connect(ctx, "tcp", upstream.Host)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	tunnel, err := p.handshake(conn, upstream, address)
	if err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("the upstream proxy: %w", err)
	}
	return tunnel, nil
}

func (p *Policy) handshake(conn net.Conn, upstream *url.URL, address string) (net.Conn, error) {
	switch upstream.Scheme {
	case "socks5", "socks5h":
		socks, err := proxy.FromURL(upstream, dialled{conn})
		if err != nil {
			return nil, err
		}
		return socks.Dial("tcp", address)
	case "https":
		conn = tls.Client(conn, p.upstreamTLS(upstream.Hostname()))
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user := upstream.User; user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	// In HTTP and TLS the client speaks first, so the reader cannot read past the head.
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, 1<<16)), request) //nolint:bodyclose // the body is the tunnel
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered %d", response.StatusCode)
	}
	return conn, nil
}

// upstreamTLS is for the only TLS that the proxy speaks itself. An [http.Transport] fills in an empty name.
func (p *Policy) upstreamTLS(name string) *tls.Config {
	return &tls.Config{ServerName: name, RootCAs: p.Roots, MinVersion: tls.VersionTLS12}
}

func (p *Policy) isDirect(target *url.URL) bool {
	upstream, _ := p.route(target) // the request itself meets the error
	return upstream == nil
}

// checkAnswer keeps the upstream proxy's demand for a password from passing for the site's page.
func (p *Policy) checkAnswer(response *http.Response) error {
	if response.StatusCode == http.StatusProxyAuthRequired && !p.isDirect(response.Request.URL) {
		return fmt.Errorf("the upstream proxy: it answered %d", response.StatusCode)
	}
	return nil
}

// dialled is a dialler that has its connection already.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(string, string) (net.Conn, error) { return d.conn, nil }
