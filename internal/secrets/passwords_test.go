package secrets_test

import (
	"strings"
	"testing"

	"github.com/browser/browser/internal/secrets"
)

func TestPasswordsAreNamedInTheirOrder(t *testing.T) {
	var p secrets.Passwords
	got := strings.Join([]string{p.AddText("old one\r\nnew\n"), p.Add("old one"), p.Mask("a=old+one, renew, OLD"), p.Mask("new")}, "|")
	if want := "{{secret:PASSWORD}}\r\n{{secret:PASSWORD_2}}\n|{{secret:PASSWORD}}|a={{secret:PASSWORD}}, renew, OLD|{{secret:PASSWORD_2}}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeysMakeOnePasswordUntilAnotherActionOrField(t *testing.T) {
	var p secrets.Passwords
	var got []string
	for _, key := range [][2]string{{"e1", "h"}, {"", "u"}, {"e1", "s"}, {"", "h"}, {"e2", "a"}, {}, {"e2", "b"}} {
		if key[1] != "" {
			got = append(got, secrets.Split(p.AddKey(key[0], key[1]))[1])
		}
		p.EndAction()
	}
	if all := strings.Join(got, " "); all != "PASSWORD PASSWORD PASSWORD PASSWORD PASSWORD_2 PASSWORD_3" || p.Mask("a hush") != "a {{secret:PASSWORD}}" {
		t.Errorf("got %s, and %q", all, p.Mask("a hush"))
	}
}
