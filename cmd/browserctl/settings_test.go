package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/settings"
	"github.com/browser/browser/refs"
)

// load returns the settings that the mcp command would have.
func load(args ...string) (*app, error) {
	a := &app{settings: settings.Default()}
	cmd := a.mcp()
	a.settings.BrowserFlags(cmd.Flags())
	cmd.RunE, cmd.SilenceUsage, cmd.SilenceErrors = func(cmd *cobra.Command, args []string) error { return a.load(cmd, args) }, true, true
	cmd.SetArgs(append([]string{}, args...))
	return a, cmd.Execute()
}

func configFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return "--config=" + path
}

// What users have stored must open in every release, so the file never changes.
func TestAStoredConfigOpensWhole(t *testing.T) {
	t.Setenv("TEST_VALUE", "hush")
	a, err := load("--config", "testdata/config-v1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := browser.Config{
		Provider: "playwright", Executable: "/opt/chromium/chrome", Channel: "chrome", Headed: true, NoSandbox: true,
		Remote:            &browser.Remote{URL: "wss://browsers.example.com/", Playwright: true, Headers: map[string]string{"X-Team": "blue"}, Token: "hush", PerSession: true},
		NavigationTimeout: 20 * time.Second, ActionTimeout: 2 * time.Second, MaxSessions: 4, IdleTimeout: 5 * time.Minute,
		Budget: refs.Budget{Nodes: 100, Chars: 9000, Name: 60, Text: 90}, Diff: true, Dialogs: browser.AcceptDialogs,
		AllowedDomains: []string{"example.com", "example.org"}, ResourceDomains: []string{"cdn.example.net"}, Proxy: "http://proxy.example.com:3128",
		AllowEvaluate: true, Secrets: map[string]browser.Secret{"password": {Value: "hush", Domains: []string{"example.com"}}},
		UploadDirs: []string{"uploads"}, DownloadDir: "downloads", Logger: a.config.Logger,
	}
	if !reflect.DeepEqual(a.config, want) || a.config.Logger == nil {
		t.Errorf("got  %+v\nwant %+v", a.config, want)
	}
	s := a.session
	tools, err := a.settings.ToolOptions(s)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(s.Device, s.Viewport, s.Scale, s.UserAgent, s.Locale, s.TimeZone, s.Dark, s.ReducedMotion, s.Headers, *s.BasicAuth, len(s.State.Cookies), s.Trace,
		tools.Prefix, tools.CoreOnly, tools.Store, tools.Secrets, tools.Model != nil, tools.ExtractChars, tools.ExtractTokens)
	if got != "tablet {800 600} 2 Checker de-DE Europe/Berlin true true map[X-Test:1] {https://example.com tester hush} 3 trace.html web_ true artifacts [password] true 5000 500\n" {
		t.Error(got)
	}
}

func TestFlagsOverrideTheFile(t *testing.T) {
	file := configFile(t, "\ufeffallowedDomains: a.test, b.test\r\nresourceDomains: [c.test]\r\ndiff: true\r\nheaders: {A: file, B: file}\r\nviewport: {width: 500, height: 400}\r\nmaxSessions: 0\r\n")
	a, err := load("--resource-domains", "d.test,e.test", file, "--diff=false", "--header", "A: flag", "--http")
	got := fmt.Sprint(a.config.AllowedDomains, a.config.ResourceDomains, a.config.Diff, a.session.Headers, a.session.Viewport, a.config.MaxSessions, a.config.IdleTimeout)
	if err != nil || got != "[a.test b.test] [d.test e.test] false map[A:flag B:file] {500 400} 0 10m0s" {
		t.Error(got, err)
	}
}

func TestARemoteFlagsValueStaysOutOfItsError(t *testing.T) {
	_, err := load(`--remote-capabilities={"key":"hush`)
	if text := fmt.Sprint(settings.WithoutCredentials(err)); strings.Contains(text, "hush") || !strings.Contains(text, "JSON") {
		t.Errorf("the error is %s", text)
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	for says, arg := range map[string]string{
		`line 2: unknown key "allowedDomain"`: configFile(t, "diff: true\nallowedDomain: [a.test]"),
		`unknown key "engine"`:                configFile(t, "extract: {engine: x}"),
		`unknown key "widht"`:                 configFile(t, "viewport: {widht: 9}"),
		`unknown key "token"`:                 configFile(t, "remote: {token: x}"),
		"`5` into refs.Budget":                configFile(t, "budget: 5"),
		"already defined":                     configFile(t, "diff: true\ndiff: false"),
		"a duration such as 30s":              configFile(t, "actionTimeout: 5"),
		"more than one":                       configFile(t, "diff: true\n---\nallowedDomains: [a.test]"),
		"allowedDomains is set but":           configFile(t, "allowedDomains:\n#  - a.test"),
		"names no host":                       "--allowed-domains=",
		"NO_SUCH_VARIABLE":                    "--secret=pin=NO_SUCH_VARIABLE",
		"MaxDownloadBytes":                    configFile(t, "maxDownloadBytes: -1"),
		"missing.yaml":                        "--config=missing.yaml",
		"1280x800":                            "--viewport=wide",
	} {
		if _, err := load(arg); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}
