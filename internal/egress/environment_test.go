package egress_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/internal/egress"
)

func TestTheEnvironmentChoosesTheUpstreamProxy(t *testing.T) {
	const both = "http_proxy=kim:pw@plain.test:3128 HTTPS_PROXY=http://kim:pw@secure.test"
	for name, c := range map[string]struct {
		variables, server, host string
		tunnel                  bool
		rules                   egress.Rules
		dialled                 string
		dropped                 bool
	}{
		"http":                      {variables: both, host: "a.test", dialled: "plain.test:3128"},
		"https":                     {variables: both, host: "a.test:443", tunnel: true, dialled: "secure.test:80"},
		"a plain WebSocket":         {variables: both, host: "a.test", tunnel: true, dialled: "plain.test:3128"},
		"a proxy behind TLS":        {variables: "http_proxy=https://kim:pw@example.com", server: "https", host: "a.test", dialled: "example.com:443"},
		"all_proxy":                 {variables: "ALL_PROXY=socks5h://kim:pw@socks.test", server: "socks5", host: "a.test", tunnel: true, dialled: "socks.test:1080"},
		"no_proxy":                  {variables: both + " NO_PROXY=a.test", host: "www.a.test", dialled: "www.a.test:80"},
		"this machine":              {variables: both, host: "app.localhost", dialled: "localhost:80"},
		"a denied host":             {variables: both, host: "b.test", dropped: true},
		"a wrong password":          {variables: "http_proxy=kim:wrong@plain.test:3128", host: "a.test", dialled: "plain.test:3128", dropped: true},
		"an unknown kind of proxy":  {variables: "http_proxy=socks4://old.test:1080", host: "a.test", dropped: true},
		"the setting comes first":   {variables: both + " NO_PROXY=*", host: "a.test", rules: egress.Rules{Upstream: "http://kim:pw@set.test:1"}, dialled: "set.test:1"},
		"addresses must be checked": {variables: both, host: "a.test", rules: egress.Rules{DenyPrivate: true}, dialled: "203.0.113.7:80"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"http_proxy", "https_proxy", "all_proxy", "no_proxy"} {
				t.Setenv(variable, "")
				t.Setenv(strings.ToUpper(variable), "")
			}
			for assignment := range strings.FieldsSeq(c.variables) {
				variable, value, _ := strings.Cut(assignment, "=")
				t.Setenv(variable, value)
			}
			c.rules.Allowed, c.rules.Environment = []string{"a.test", "localhost"}, true
			n, proxy := start(t, c.rules, upstream(c.server), func(string) []string { return []string{"203.0.113.7"} })
			got := get(t, proxy, c.host, c.tunnel)
			n.mu.Lock()
			defer n.mu.Unlock()
			if (got == "dropped") != c.dropped || !slices.Equal(n.dialled, strings.Fields(c.dialled)) {
				t.Errorf("got %q after dialling %v", got, n.dialled)
			}
		})
	}
}
