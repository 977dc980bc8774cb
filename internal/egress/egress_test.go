package egress_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser/internal/egress"
)

func TestEntriesWorkAsPeopleTypeThem(t *testing.T) {
	for entry, c := range map[string]struct{ allowed, denied string }{
		"example.com":           {"https://a.b.example.com:8443/x", "https://badexample.com/"},
		"Example.COM.":          {"http://EXAMPLE.com./", "http://example.com.evil.test/"},
		"https://example.com/":  {"http://example.com/%zz", "http://example.com@evil.test/"},
		"*.example.com":         {"http://www.example.com", `http://evil.test\@example.com/`},
		".example.com":          {"http://kim:pw@example.com", "http://evil.test?example.com"},
		"example.com:8080":      {"http://example.com:8080/", "http://example.com/"},
		"example.com:443":       {"https://example.com/", "http://example.com/"},
		"Bücher.example":        {"http://xn--bcher-kva.example/", "http://bucher.example/"},
		"xn--bcher-kva.example": {"http://BÜCHER.example/", "ftp://bücher.example/"},
		"my_service":            {"http://my_service:3000/", "http://my-service/"},
		"127.0.0.1":             {"http://127.0.0.1:9/", "http://x.127.0.0.1/"},
		"::1":                   {"http://[0:0::1]:9/", "http://[::2]/"},
		"[::1]:9":               {"http://[::1]:9/", "http://[::1]:8/"},
	} {
		p, err := egress.New(egress.Rules{Allowed: []string{" " + entry}})
		if err != nil {
			t.Errorf("%q: %v", entry, err)
		} else if p.CheckPage(c.allowed) != nil || p.CheckPage(c.denied) == nil {
			t.Errorf("%q: %s gives %v, and %s gives %v", entry, c.allowed, p.CheckPage(c.allowed), c.denied, p.CheckPage(c.denied))
		}
	}
	for _, entry := range []string{"", "*", "a.*.com", "a.com/path", "kim@a.com", "a.com:0", "a.com:http", "a b", "a,b", "0x7f.1", "2130706433", "a..b", "ftp://a.com", "10.0.0.0/8"} {
		if _, err := egress.New(egress.Rules{Allowed: []string{entry}}); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", entry)) {
			t.Errorf("%q: got %v, want a refusal by name", entry, err)
		}
	}
}

func FuzzParseDomains(f *testing.F) {
	f.Add("*.Bücher.example:80", "http://a.bücher.example/")
	f.Fuzz(func(t *testing.T, entry, address string) {
		list, err := egress.ParseDomains([]string{entry})
		if err != nil {
			return
		}
		again, err := egress.ParseDomains([]string{list[0].String()})
		if err != nil || again[0].Name != list[0].Name {
			t.Fatalf("%q became %v, and that %v, %v", entry, list, again, err)
		}
		if host, err := egress.HostOf(address); err == nil && list.Covers(host) && !strings.HasSuffix("."+host.Name, "."+list[0].Name) {
			t.Fatalf("%q covers %q", entry, address)
		}
	})
}

// A network is an injected resolver and dialler. Whatever is dialled, the connection goes to one loopback server.
type network struct {
	mu               sync.Mutex
	dialled, reports []string
}

func start(t *testing.T, rules egress.Rules, server http.Handler, resolve func(host string) []string) (*network, *egress.Proxy) {
	t.Helper()
	site, n := httptest.NewServer(server), &network{}
	t.Cleanup(site.Close)
	p, err := egress.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	p.Resolve = func(_ context.Context, _, host string) (addresses []netip.Addr, _ error) {
		for _, text := range resolve(host) {
			addresses = append(addresses, netip.MustParseAddr(text))
		}
		return addresses, nil
	}
	p.Dial = func(ctx context.Context, _, address string) (net.Conn, error) {
		n.mu.Lock()
		n.dialled = append(n.dialled, address)
		n.mu.Unlock()
		return new(net.Dialer).DialContext(ctx, "tcp", site.Listener.Addr().String())
	}
	proxy, err := p.Start(t.Context(), func(host egress.Host, err error) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.reports = append(n.reports, fmt.Sprint(host, " ", errors.As(err, new(egress.Blocked))))
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	return n, proxy
}

// get asks the proxy for a host's root, plainly or through a tunnel, and returns the body or "dropped".
func get(t *testing.T, proxy *egress.Proxy, host string, tunnel bool) string {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(proxy.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	reader, target := bufio.NewReader(conn), "http://"+host+"/"
	if tunnel {
		fmt.Fprintf(conn, "CONNECT %s:80 HTTP/1.1\r\nHost: %[1]s:80\r\n\r\n", host)
		if _, err := reader.Discard(len("HTTP/1.1 200 OK\r\n\r\n")); err != nil {
			return "dropped"
		}
		target = "/"
	}
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n", target, host)
	response, err := http.ReadResponse(reader, nil)
	if err != nil {
		return "dropped"
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

var hello = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") })

func TestPrivateAddressesAreRefusedOnWhatIsDialled(t *testing.T) {
	private := strings.Fields("127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 0.0.0.0 ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::1")
	lookups := 0
	n, proxy := start(t, egress.Rules{DenyPrivate: true}, hello, func(host string) []string {
		var i int
		if _, err := fmt.Sscanf(host, "p%d.test", &i); err == nil {
			return []string{"203.0.113.7", private[i]}
		}
		if lookups++; lookups > 1 { // the name is rebound after its first look-up
			return private[:1]
		}
		return []string{"203.0.113.7"}
	})
	hosts := []string{"10.0.0.1", "[::1]"}
	for i := range private {
		hosts = append(hosts, fmt.Sprintf("p%d.test", i))
	}
	for _, host := range hosts {
		if got := get(t, proxy, host, false) + get(t, proxy, host, true); got != "droppeddropped" {
			t.Errorf("%s: got %s", host, got)
		}
	}
	if got := get(t, proxy, "rebound.test", true) + get(t, proxy, "rebound.test", true); got != "hellodropped" {
		t.Errorf("got %s", got)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.Equal(n.dialled, []string{"203.0.113.7:80"}) || !slices.Contains(n.reports, "p0.test true") {
		t.Errorf("dialled %v, reported %v", n.dialled, n.reports)
	}
}

func TestAnUpstreamProxyGetsWhatTheListAllows(t *testing.T) {
	upstream := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic a2ltOnB3" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		if r.Method != http.MethodConnect {
			_, _ = io.WriteString(w, "via "+r.RequestURI)
			return
		}
		conn, buffered, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
		_, _ = http.ReadRequest(buffered.Reader)
		_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\ntunnel to "+r.Host)
	})
	address := url.URL{Scheme: "http", User: url.UserPassword("kim", "pw"), Host: "upstream.test:3128"}
	n, proxy := start(t, egress.Rules{Allowed: []string{"a.test"}, Resources: []string{"cdn.test"}, Upstream: address.String()}, upstream, nil)
	got := []string{get(t, proxy, "a.test", false), get(t, proxy, "cdn.test", true), get(t, proxy, "b.test", false), get(t, proxy, "b.test", true)}
	n.mu.Lock()
	defer n.mu.Unlock()
	if want := []string{"via http://a.test/", "tunnel to cdn.test:80", "dropped", "dropped"}; !slices.Equal(got, want) ||
		!slices.Equal(slices.Compact(n.dialled), []string{"upstream.test:3128"}) {
		t.Errorf("got %q after dialling %v", got, n.dialled)
	}
}
