package settings

import (
	"strings"

	"github.com/spf13/pflag"
)

// Choices are the values of the flags that have a fixed few, for completion.
var Choices = map[string][]string{
	"provider": {"chromedp", "playwright"}, "channel": {"chromium", "chrome", "msedge"}, "device": {"desktop", "phone", "tablet"},
	"dialogs": {"ask", "accept", "dismiss"}, "log-level": {"debug", "info", "warn", "error"}, "tools": {"core", "all"},
	"extract-provider": {"openai", "deepseek", "ollama", "openai-compatible"},
}

// BrowserFlags adds the flags that say which browser to use.
func (s *Settings) BrowserFlags(f *pflag.FlagSet) {
	f.StringVar(&s.file, "config", "", "YAML `file` of settings; flags override it")
	f.StringVar(&s.Provider, "provider", s.Provider, "chromedp or playwright")
	f.StringVar(&s.Executable, "executable", "", "`path` of the browser or of a script that starts it (default: the first found)")
	f.StringVar(&s.Channel, "channel", "", "search only for chromium, chrome or msedge")
	f.BoolVar(&s.Headless, "headless", s.Headless, "hide the browser's windows; --headless=false shows them")
	f.BoolVar(&s.NoSandbox, "no-sandbox", false, "turn Chromium's sandbox off")
	f.StringVar(&s.Remote.URL, "remote", "", "`URL` of a browser to connect to in place of starting one")
	f.BoolVar(&s.Remote.Playwright, "remote-playwright", false, "the remote URL is a Playwright server, not a CDP endpoint")
	f.StringVar(&s.Remote.TokenEnv, "remote-token-env", "", "environment `variable` with the remote's bearer token")
	f.Var(headers(&s.Remote.Headers), "remote-header", "header for the remote connection; may be repeated")
	f.BoolVar(&s.Remote.PerSession, "remote-per-session", false, "open one remote connection for each session")
	f.StringVar(&s.LogLevel, "log-level", "", "log to stderr at debug, info, warn or error (default: silent)")
}

// PageFlags adds the flags of the commands that load pages.
func (s *Settings) PageFlags(f *pflag.FlagSet) {
	f.StringSliceVar((*[]string)(&s.AllowedDomains), "allowed-domains", nil, "the only `hosts`, with their subdomains, that any request may go to")
	f.StringSliceVar((*[]string)(&s.ResourceDomains), "resource-domains", nil, "further `hosts` for scripts, images, frames and fetches; * for any")
	f.BoolVar(&s.DenyPrivateAddresses, "deny-private-addresses", false, "refuse loopback, private and link-local addresses")
	f.StringVar(&s.Proxy, "proxy", "", "`URL` of an upstream http, https or socks5 proxy")
	f.Var(&pairs{form: "NAME=VARIABLE[@HOST,...]", separator: "=", add: func(name, value string) {
		variable, hosts, tied := strings.Cut(value, "@")
		secret := Secret{Env: variable}
		if tied {
			secret.Domains = strings.Split(hosts, ",")
		}
		put(&s.Secrets, name, secret)
	}}, "secret", "make {{secret:NAME}} enter an environment variable's value; may be repeated")
	f.DurationVar(&s.NavigationTimeout, "navigation-timeout", 0, "limit on loading a page (default 30s; 15s for observations)")
	f.DurationVar(&s.ActionTimeout, "action-timeout", 0, "limit on waiting for an element to be usable (default 5s)")
	f.StringVar(&s.Dialogs, "dialogs", "", "ask, accept or dismiss confirm and prompt dialogs (default ask)")

	f.Var(&s.Viewport, "viewport", "size of the page (default 1280x800)")
	f.StringVar(&s.Device, "device", "", "desktop, phone or tablet")
	f.Float64Var(&s.Scale, "scale", 0, "device pixels to a CSS pixel (default 1)")
	f.StringVar(&s.UserAgent, "user-agent", "", "the User-Agent that pages see")
	f.StringVar(&s.Locale, "locale", "", "language `tag`, such as de-DE")
	f.StringVar(&s.TimeZone, "time-zone", "", "IANA `name`, such as Europe/Berlin")
	f.BoolVar(&s.Dark, "dark", false, "prefer a dark colour scheme")
	f.BoolVar(&s.ReducedMotion, "reduced-motion", false, "prefer reduced motion")
	f.Var(headers(&s.Headers), "header", "header for every request; may be repeated")
	f.StringVar(&s.BasicAuth.Origin, "basic-auth-origin", "", "the `origin` whose HTTP authentication to answer")
	f.StringVar(&s.BasicAuth.Username, "basic-auth-username", "", "the user `name` for it")
	f.StringVar(&s.BasicAuth.PasswordEnv, "basic-auth-password-env", "", "environment `variable` with the password for it")
	f.StringVar(&s.State, "state", "", "`file` of login state to start from, in Playwright's storage-state format")
	f.StringVar(&s.Trace, "trace", "", "HTML `file` to record each step in")
	s.OutFlag(f)
}

// OutFlag adds the flag for the artifact folder.
func (s *Settings) OutFlag(f *pflag.FlagSet) {
	f.StringVar(&s.Out, "out", s.Out, "`folder` for artifacts")
}

// BudgetFlags adds the flags that bound a snapshot.
func (s *Settings) BudgetFlags(f *pflag.FlagSet) {
	f.IntVar(&s.Budget.Nodes, "budget-nodes", 0, "lines in a snapshot (default 500)")
	f.IntVar(&s.Budget.Chars, "budget-chars", 0, "characters in a snapshot (default 30000)")
	f.IntVar(&s.Budget.Name, "budget-name", 0, "characters in a name (default 120)")
	f.IntVar(&s.Budget.Text, "budget-text", 0, "characters in a text (default 300)")
}

// ToolFlags adds the flags of the MCP server.
func (s *Settings) ToolFlags(f *pflag.FlagSet) {
	f.StringVar(&s.Tools, "tools", s.Tools, "core or all")
	f.StringVar(&s.ToolPrefix, "tool-prefix", s.ToolPrefix, "start of every tool's name")
	f.BoolVar(&s.Diff, "diff", false, "make actions return only what changed, when that is shorter")
	f.BoolVar(&s.AllowEvaluate, "allow-evaluate", false, "let the model run JavaScript")
	f.StringArrayVar((*[]string)(&s.UploadDirs), "upload-dir", nil, "`folder` that uploads may come from; may be repeated")
	f.StringVar(&s.DownloadDir, "download-dir", "", "`folder` for downloads (default: downloads in the artifact folder)")
	f.Int64Var(&s.MaxDownloadBytes, "max-download-bytes", 0, "how much one session may download in all (default 1 GiB)")
	f.IntVar(&s.MaxSessions, "max-sessions", 0, "open sessions at a time (default: no limit; 8 with --http)")
	f.DurationVar(&s.IdleTimeout, "idle-timeout", 0, "close a session after so long without a call (default: never; 10m with --http)")
	f.StringVar(&s.Extract.Provider, "extract-provider", "", "openai, deepseek, ollama or openai-compatible, for the extract tool")
	f.StringVar(&s.Extract.Model, "extract-model", "", "the model's `name`")
	f.StringVar(&s.Extract.BaseURL, "extract-base-url", "", "`URL` of the model's endpoint")
	f.StringVar(&s.Extract.APIKeyEnv, "extract-api-key-env", "", "environment `variable` with the model's key")
	f.IntVar(&s.Extract.MaxChars, "extract-max-chars", 0, "characters of the page that the model gets (default 20000)")
	f.IntVar(&s.Extract.MaxTokens, "extract-max-tokens", 0, "tokens that the model may answer with (default 2000)")
}

func headers(into *map[string]string) pflag.Value {
	return &pairs{form: "NAME:VALUE", separator: ":", add: func(name, value string) { put(into, name, value) }}
}
