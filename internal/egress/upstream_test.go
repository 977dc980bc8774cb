package egress_test

import (
	"bufio"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/browser/browser/internal/egress"
)

// httpUpstream is a proxy for the user kim, which answers for every site itself.
var httpUpstream = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Proxy-Authorization") != "Basic a2ltOnB3" {
		w.WriteHeader(http.StatusProxyAuthRequired)
		return
	}
	if r.Method != http.MethodConnect {
		_, _ = io.WriteString(w, "reached "+r.URL.Host)
		return
	}
	conn, buffered, _ := http.NewResponseController(w).Hijack()
	defer conn.Close()
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
	_, _ = http.ReadRequest(buffered.Reader)
	_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\nreached "+r.URL.Hostname())
})

// socksUpstream is such a proxy for SOCKS5. It serves each connection in Accept, and hands on none.
type socksUpstream struct{ net.Listener }

func (l socksUpstream) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		serveSOCKS(conn)
	}
}

func serveSOCKS(conn net.Conn) {
	defer conn.Close()
	reader := bufio.NewReader(conn)
	field := func(skip int) string {
		_, _ = reader.Discard(skip)
		size, _ := reader.ReadByte()
		data := make([]byte, size)
		_, _ = io.ReadFull(reader, data)
		return string(data)
	}
	field(1) // the methods
	_, _ = conn.Write([]byte{5, 2})
	if field(1)+":"+field(0) != "kim:pw" {
		_, _ = conn.Write([]byte{1, 1})
		return
	}
	_, _ = conn.Write([]byte{1, 0})
	name := field(4)
	_, _ = reader.Discard(2) // the port
	_, _ = conn.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
	_, _ = http.ReadRequest(reader)
	_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\nreached "+name)
}

func upstream(scheme string) *httptest.Server {
	server := httptest.NewUnstartedServer(httpUpstream)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	switch scheme {
	case "https":
		server.StartTLS()
		return server
	case "socks5":
		server.Listener = socksUpstream{server.Listener}
	}
	server.Start()
	return server
}

func TestAnUpstreamProxyGetsWhatTheListAllows(t *testing.T) {
	const dropped = "dropped"
	for _, c := range []struct {
		scheme, user, host string
		works              bool
	}{
		{"http", "kim:pw", "example.com:3128", true},
		{"https", "kim:pw", "example.com:3128", true},
		{"socks5", "kim:pw", "example.com:1080", true},
		{"http", "kim:wrong", "example.com:3128", false},
		{"socks5", "kim:wrong", "example.com:1080", false},
		{"https", "kim:pw", "not-on-the-certificate.test:3128", false},
	} {
		address := c.scheme + "://" + c.user + "@" + c.host
		n, proxy := start(t, egress.Rules{Allowed: []string{"a.test"}, Resources: []string{"cdn.test"}, Upstream: address}, upstream(c.scheme), nil)
		got := []string{get(t, proxy, "a.test", false), get(t, proxy, "cdn.test", true), get(t, proxy, "b.test", false), get(t, proxy, "b.test", true)}
		want := []string{"reached a.test", "reached cdn.test", dropped, dropped}
		if !c.works {
			want[0], want[1] = dropped, dropped
		}
		n.mu.Lock()
		if !slices.Equal(got, want) || !slices.Equal(slices.Compact(n.dialled), []string{c.host}) || slices.Contains(n.reports, "a.test false") == c.works {
			t.Errorf("%s: got %q after dialling %v, with the reports %q", address, got, n.dialled, n.reports)
		}
		n.mu.Unlock()
	}
}
