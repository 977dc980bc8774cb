package secrets_test

import (
	"encoding/json"
	"html"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/browser/browser/internal/secrets"
)

const first = "{{secret:PASSWORD}}"

func entered(password string, field secrets.Field) *secrets.Vault {
	var p secrets.Passwords
	p.Enter(password, field)
	return new(secrets.Vault).With(&p)
}

func TestPasswordsAreNamedInTheirOrderAndNotAsASecretIs(t *testing.T) {
	var p secrets.Passwords
	vault, _ := secrets.New(map[string]secrets.Secret{"password_2": {Value: "declared"}})
	vault.With(&p)
	if got, want := p.Name("old one\r\nnew{{secret:pin}}\n")+p.Name("old one"), first+"\r\n{{secret:PASSWORD_3}}{{secret:pin}}\n"+first; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeysMakeOnePasswordUntilAnotherActionOrField(t *testing.T) {
	var p secrets.Passwords
	var got []string
	for _, key := range [][2]string{{"e1", "h"}, {"", "u"}, {"e1", "s"}, {"", "h"}, {"e2", "a"}, {}, {"e2", "b"}} {
		if key[1] != "" {
			got = append(got, secrets.Split(p.EnterKey(key[0], key[1], secrets.Field{}))[1])
		}
		p.EndAction()
	}
	masked := new(secrets.Vault).With(&p).InData().Mask("p=hush&q=hu")
	if all := strings.Join(got, " "); all != "PASSWORD PASSWORD PASSWORD PASSWORD PASSWORD_2 PASSWORD_3" || masked != "p="+first+"&q=hu" {
		t.Errorf("got %s, and %q", all, masked)
	}
}

func TestAnOrdinaryPasswordLeavesAPagesTextAlone(t *testing.T) {
	for _, password := range []string{"admin", "password", "Administrator", "1", "2024", "12345678", "let me in", "пароль", "a1", "tea "} {
		vault := entered(password, secrets.Field{Name: "user[pw]"})
		escaped := url.QueryEscape(password)
		for _, text := range []string{password, `Role: "` + password + `"`, "/" + escaped + "/?tab=" + escaped} {
			if got := vault.Mask(text); got != text {
				t.Errorf("%q shows as %q", text, got)
			}
		}
		for _, text := range []string{"/" + escaped + "/", "Ask " + password + " first", "x=" + escaped + "s", escaped + "=x", `{"` + password + `": 0}`, `; name="` + password + `"`} {
			if got := vault.InData().Mask(text); got != text {
				t.Errorf("%q shows as %q in data", text, got)
			}
		}
		for _, text := range []string{"/in?user%5Bpw%5D=*&next=", "http://kim:*@a.test/", `<input name=pw value="*">`} {
			if got := vault.Mask(strings.Replace(text, "*", escaped, 1)); got != strings.Replace(text, "*", first, 1) {
				t.Errorf("%q shows as %q", password, got)
			}
		}
	}
	if got := entered("tester01", secrets.Field{Shown: true}).Mask("Hello, tester01"); got != "Hello, tester01" {
		t.Error(got)
	}
}

func TestAnyOtherPasswordIsHiddenInAnyText(t *testing.T) {
	for _, password := range []string{"hunter2", "p@ssword", "openSesame", "correct horse battery", "4111111111111111", "Grüße東9"} {
		if got := entered(password, secrets.Field{}).Mask("It is" + strings.ToUpper(password) + "."); got != "It is"+first+"." {
			t.Errorf("%q shows as %q", password, got)
		}
	}
}

func TestWhatAFieldComesToHoldIsHiddenToo(t *testing.T) {
	var p secrets.Passwords
	p.Enter("def\n", secrets.Field{Value: "abc"})
	p.Saw(secrets.Field{Value: "abcde"})
	if got := new(secrets.Vault).With(&p).InData().Mask("a=abcdef&b=abcde&c=def"); got != "a=(hidden)&b=(hidden)&c="+first {
		t.Error(got)
	}
}

func TestNoPasswordShowsInARequestOfAnyForm(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(3, 4)), []rune(`abcxyzABC0189 &"'<>\/=+%#é東😀`)
	inJSON := func(text string) string {
		quoted, _ := json.Marshal(text)
		return string(quoted[1 : len(quoted)-1])
	}
	plain := func(text string) string { return text }
	forms := map[string]func(string) string{
		"u=kim&w%5B%5D=§&go=": url.QueryEscape, "/in?w=§#top": url.QueryEscape, "§": plain,
		`{"u":{"w":"§"}}`: inJSON, `["kim","§"]`: inJSON, `<in><w>§</w></in>`: html.EscapeString, `<in w='§'/>`: html.EscapeString,
		`{"query":"mutation { in(w: \"§\") }"}`: func(text string) string { return inJSON(inJSON(text)) },
		`/q?v=%7B%22w%22%3A%22§%22%7D`:          url.QueryEscape,
		"name=\"w\"\r\n\r\n§\r\n--end":          plain,
	}
	for range 500 {
		password := "q"
		for range random.IntN(10) {
			password += string(alphabet[random.IntN(len(alphabet))])
		}
		password += "k"
		vault := entered(password, secrets.Field{}).InData()
		for form, escape := range forms {
			sent, want := strings.Replace(form, "§", escape(password), 1), strings.Replace(form, "§", first, 1)
			if got := vault.Mask(sent); got != want || vault.Mask(got) != got {
				t.Fatalf("%q in %q shows as %q", password, sent, got)
			}
		}
	}
}
