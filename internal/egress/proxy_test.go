package egress_test

import (
	"bufio"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser/internal/egress"
)

// A network is an injected resolver and dialler. Whatever is dialled, the connection goes to one loopback server.
type network struct {
	mu               sync.Mutex
	dialled, reports []string
}

func start(t *testing.T, rules egress.Rules, site *httptest.Server, resolve func(host string) []string) (*network, *egress.Proxy) {
	t.Helper()
	n := &network{}
	t.Cleanup(site.Close)
	p, err := egress.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	if site.TLS != nil {
		p.Roots = x509.NewCertPool()
		p.Roots.AddCert(site.Certificate())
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
		address := host
		if _, _, err := net.SplitHostPort(host); err != nil {
			address += ":80"
		}
		fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\nHost: %[1]s\r\n\r\n", address)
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
	n, proxy := start(t, egress.Rules{DenyPrivate: true}, httptest.NewServer(hello), func(host string) []string {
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
