package address_test

import (
	"testing"

	"github.com/browser/browser/internal/address"
)

func TestCutPassword(t *testing.T) {
	for url, want := range map[string]string{
		"https://kim:hush@a.test/": "hush", " HTTP://:h@s:h@a.test:80": "h@s:h", "//kim:two words@a.test": "two words", "kim:hush@a.test": "hush",
		"kim:h:sh@a.test": "h:sh", "https://kim@b.test:hush@a.test": "hush",
		"https://kim@a.test:80/": "", "https://a.test:80/@kim": "", "https://a.test?to=mailto:kim@a.test": "", "/a:b@c": "", "": "",
	} {
		if before, got, after := address.CutPassword(url); got != want || before+got+after != url {
			t.Errorf("%q gave %q, %q and %q, want the password %q", url, before, got, after, want)
		}
	}
}

func TestWithoutPasswords(t *testing.T) {
	const rest = ` -> mailto:kim@a.test "http://a.test:80" kim@a.test http://a.test:80/@kim`
	if got := address.WithoutPasswords(`"http://kim:h%40sh@a.test/" (ws://:a@b@c.test)` + rest); got != `"http://kim:@a.test/" (ws://:@c.test)`+rest {
		t.Error(got)
	}
}
