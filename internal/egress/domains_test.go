package egress_test

import (
	"fmt"
	"strings"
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
	for _, entry := range []string{"", "*", "a.*.com", "a.com/path", "kim@a.com", "a.com:0", "a.com:http", "a b", "a,b", "0x7f.1", "2130706433", "a..b", "ftp://a.com", "10.0.0.0/8", "\x80.com"} {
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
