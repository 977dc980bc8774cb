package browser_test

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/provider/fake"
)

func TestOpenChoosesAProvider(t *testing.T) {
	lacking := func(name, tool string) provider.Provider {
		return &fake.Provider{Named: name, Needs: []provider.Requirement{
			{Tool: tool, Probe: func() (string, error) { return "", errors.New("absent") }, Remedy: "fetch it"},
		}}
	}
	a, b, noNode, noBrowser := &fake.Provider{Named: "a"}, &fake.Provider{Named: "b"}, lacking("c", "Node.js"), lacking("d", provider.Chromium)
	broken := &fake.Provider{Before: func(context.Context, string) error { return errors.New("exit\nstatus 1") }}
	for _, c := range []struct {
		choice    string
		providers []provider.Provider
		kind      error
		says      string
	}{
		{"", nil, browser.ErrNoProvider, "give Open a provider"},
		{"", []provider.Provider{noNode, noBrowser}, browser.ErrNoProvider, "fetch it"},
		{"", []provider.Provider{a, b}, browser.ErrAmbiguousProvider, "a, b"},
		{"x", []provider.Provider{a, b}, browser.ErrProviderMissing, "a, b"},
		{"c", []provider.Provider{a, noNode}, browser.ErrProviderUnavailable, "Node.js: absent; fetch it"},
		{"", []provider.Provider{noBrowser}, browser.ErrNoBrowser, "fetch it"},
		{"", []provider.Provider{broken}, browser.ErrLaunchFailed, "exit status 1"},
	} {
		wantError(t, errOf(browser.Open(t.Context(), browser.Config{Provider: c.choice}, c.providers...)), c.kind, c.says)
	}

	defer must(browser.Open(t.Context(), browser.Config{}, noNode, a))(t).Close()
	if running, _ := a.Open(); running != 1 {
		t.Error("the only usable provider was not launched")
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	for says, cfg := range map[string]browser.Config{
		"ActionTimeout":   {ActionTimeout: -time.Second},
		"MaxSessions":     {MaxSessions: -1},
		"firefox":         {Channel: "firefox"},
		"maybe":           {Dialogs: "maybe"},
		"viewport":        {Viewport: browser.Size{Width: 99_999}},
		"a.com/path":      {AllowedDomains: []string{"a.com/path"}},
		"ResourceDomains": {ResourceDomains: []string{"a*b"}},
		"Proxy":           {Proxy: "proxy:3128"},
		"Remote.URL":      {Remote: &browser.Remote{URL: "localhost:9222"}},
		`"pin"`:           {Secrets: map[string]browser.Secret{"pin": {}}},
	} {
		wantError(t, cfg.Validate(), browser.ErrInvalidArgument, says)
	}
	for says, opts := range map[string]browser.SessionOptions{
		"watch":     {Device: "watch"},
		"Scale":     {Scale: 9},
		"Locale":    {Locale: "not a tag"},
		"Mars/City": {TimeZone: "Mars/City"},
		"header":    {Headers: map[string]string{"A": "b\r\nC: d"}},
		"Origin":    {BasicAuth: &browser.BasicAuth{Username: "kim"}},
		"sameSite":  {State: &browser.State{Cookies: []browser.Cookie{{Domain: "a", SameSite: "lax-ish"}}}},
	} {
		wantError(t, opts.Validate(), browser.ErrInvalidArgument, says)
	}
	if err := (*browser.SessionOptions)(nil).Validate(); err != nil {
		t.Error(err)
	}
}

func TestAPolicyThatCannotHoldRefusesToStart(t *testing.T) {
	// The fake sends nothing through any proxy, as a browser on another machine would not.
	p := &fake.Provider{}
	wantError(t, errOf(browser.Open(t.Context(), browser.Config{AllowedDomains: []string{"example.com"}}, p)), browser.ErrPolicyUnenforceable, "proxy")
	if running, _ := p.Open(); running != 0 {
		t.Error("the browser was left running")
	}
	wantError(t, browser.Config{DenyPrivateAddresses: true, Proxy: "http://127.0.0.1:1"}.Validate(), browser.ErrPolicyUnenforceable)
}

func TestImportsRunOneWay(t *testing.T) {
	for from, banned := range map[string][]string{
		".":                    {"chromedp/", "playwright"},
		"./providers/chromedp": {"playwright", "firefox", "modelcontextprotocol", "openai"},
		"./providers/firefox":  {"chromedp/", "playwright", "modelcontextprotocol", "openai"},
		"./tools":              {"chromedp/", "playwright", "modelcontextprotocol", "openai"},
		"./live":               {"chromedp/", "playwright", "modelcontextprotocol", "openai"},
		"./provider/fake":      {"browser/internal", "browser\n"},
	} {
		deps := string(must(exec.CommandContext(t.Context(), "go", "list", "-deps", from).Output())(t))
		for _, name := range banned {
			if strings.Contains(deps, name) {
				t.Errorf("%s links %s", from, name)
			}
		}
	}
}
