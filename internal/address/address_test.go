package address_test

import (
	"cmp"
	"testing"

	"github.com/browser/browser/internal/address"
)

func TestComplete(t *testing.T) {
	// An empty result stands for the URL as it was given.
	for given, want := range map[string]string{
		"/help?a=%":      "https://shop.test:8443/help?a=%",
		"#top":           "https://shop.test:8443/a/b?q=1#top",
		"?q=2":           "https://shop.test:8443/a/b?q=2",
		"//cdn.test/x":   "https://cdn.test/x",
		" example.com ":  "https://example.com",
		"bücher.test/a":  "https://bücher.test/a",
		"localhost:3000": "http://localhost:3000",
		"app.localhost":  "http://app.localhost",
		"127.0.0.1:80/x": "http://127.0.0.1:80/x",
		"[::1]:8080":     "http://[::1]:8080",
		"ci.test:8080":   "http://ci.test:8080",
		"10.0.0.1:443":   "https://10.0.0.1:443",

		"help": "", "help.html": "", "../up": "", "javascript:1": "", "tel:12345": "", "data:text/html,x": "",
		"file:///etc/hostname": "", "http://a.test/": "", "kim@example.com": "", "two words.com": "", "": "",
	} {
		if got := address.Complete(given, "https://shop.test:8443/a/b?q=1#old"); got != cmp.Or(want, given) {
			t.Errorf("%q: got %q, want %q", given, got, cmp.Or(want, given))
		}
	}
	if got := address.Complete("/help", "about:blank"); got != "/help" {
		t.Errorf("on a blank page: got %q", got)
	}
}

func TestDomain(t *testing.T) {
	for host, want := range map[string]string{".Shop.example.co.uk": "example.co.uk", "a.github.io": "a.github.io", "localhost": "localhost", "10.0.0.1": "10.0.0.1", "[::1]": "::1"} {
		if got := address.Domain(host); got != want {
			t.Errorf("%s is of %s", host, got)
		}
	}
}

func TestIsForAnotherProgram(t *testing.T) {
	for url, want := range map[string]bool{
		"mailto:a@b.test": true, "web+pay:5": true, "https://a.test": false, "about:blank": false, "chrome-extension://viewer/1": false, "": false, ":": false,
	} {
		if address.IsForAnotherProgram(url) != want {
			t.Errorf("%q: want %v", url, want)
		}
	}
}
