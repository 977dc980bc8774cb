package secrets_test

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode"

	nethtml "golang.org/x/net/html"

	"github.com/browser/browser/internal/secrets"
)

func FuzzMask(f *testing.F) {
	for _, value := range []string{"hunter2", `p@ss "wörd" <&>/\`, "two\nlines", "secret", "100%+"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		vault, err := secrets.New(map[string]secrets.Secret{"x": {Value: value}})
		if err != nil || strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' }) {
			return
		}
		quoted, _ := json.Marshal(value)
		for _, spelling := range []string{
			value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), string(quoted), base64.StdEncoding.EncodeToString([]byte(value)),
		} {
			if masked := vault.Mask(spelling); !strings.Contains(masked, "{{secret:x}}") {
				t.Fatalf("%q shows as %q", value, masked)
			}
		}
		if again := vault.Mask("{{secret:x}}"); again != "{{secret:x}}" {
			t.Fatalf("%q turns a placeholder into %q", value, again)
		}
	})
}

func TestTheLongerOfTwoSecretsIsMaskedWhole(t *testing.T) {
	vault, _ := secrets.New(map[string]secrets.Secret{"user": {Value: "kim"}, "pass": {Value: "kim-2031", Domains: []string{"a.test"}}})
	if got := vault.Mask("KIM, kim-2031"); got != "{{secret:user}}, {{secret:pass}}" {
		t.Error(got)
	}
	for origin, allowed := range map[string]bool{"https://login.a.test": true, "https://a.test.evil.test": false, "null": false} {
		if err := vault.Allow("{{secret:user}} {{ secret:pass }}", origin); (err == nil) != allowed {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

func TestAnExcerptNeverEndsInHalfASecret(t *testing.T) {
	value := "s3cr" + strings.Repeat("&t", 30)
	vault, err := secrets.New(map[string]secrets.Secret{"key": {Value: value}})
	if err != nil {
		t.Fatal(err)
	}
	for _, spelling := range []string{value, strings.ReplaceAll(value, "&", `\u0026`)} {
		for padding := 0; padding < 500; padding += 7 {
			text := strings.Repeat("-", padding) + strings.Repeat(spelling, 1+padding%20)
			got := vault.Excerpt(text, 200)
			if !strings.HasPrefix(vault.Mask(text), strings.TrimSuffix(got, "…")) || len([]rune(got)) > 200 {
				t.Fatalf("the excerpt of %q is %q", text, got)
			}
		}
	}
	if got := vault.Excerpt(strings.Repeat("-", 9999), 5); got != "----…" {
		t.Errorf("got %q", got)
	}
}

func TestASecretStaysHiddenWhenItIsCutEncodedOrSplit(t *testing.T) {
	long := "Qz7k" + strings.Repeat("abcdefghijklmnopqrstuvwxyz", 4)
	vault, _ := secrets.New(map[string]secrets.Secret{"long": {Value: long}, "word": {Value: "Qz7k/Grüße東9"}})
	for text, want := range map[string]string{
		"{key: " + long[:50] + "…" + long[59:] + "}": "{key: {{secret:long}}…{{secret:long}}}",
		"?p=Qz7k%2FGr%FC%DFe%26%2326481%3B9&q=1":     "?p={{secret:word}}&q=1",
		"?p=Qz7k%2FGr%A8%B9%DFe%93%8C9":              "?p={{secret:word}}",
		"Qz7k_Grüße東9.txt":                           "{{secret:word}}.txt",
		"Qz7k…":                                      "Qz7k…",
	} {
		if got := vault.Mask(text); got != want {
			t.Errorf("%q shows as %q", text, got)
		}
	}
	if got := vault.MaskWords([]string{"Grüße東9", "Hello"}, "Hello Qz7k/Grüße東9"); got[0] != "{{secret:word}}" || got[1] != "Hello" {
		t.Errorf("got %q", got)
	}
	tree, _ := nethtml.Parse(strings.NewReader("<h1>Key</h1><p><b>Qz7k</b>/Grüße東9</p>"))
	var page strings.Builder
	vault.MaskHTML(tree)
	if err := nethtml.Render(&page, tree); err != nil || !strings.Contains(page.String(), "<h1>Key</h1><p>{{secret:word}}</p>") {
		t.Errorf("got %s, %v", &page, err)
	}
}
