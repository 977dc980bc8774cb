package browser

import (
	"cmp"
	"log/slog"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/internal/webdriver"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// Config holds the settings of a [Browser]. The zero value is ready for use.
type Config struct {
	// Provider picks one of the providers given to [Open] by name.
	Provider string
	// Executable is the browser to start, or a script that starts it. By default
	// it is the first found of Chromium, Chrome and Edge.
	Executable string
	// Channel limits that search to "chromium", "chrome" or "msedge".
	Channel string
	// Headed shows the browser's windows.
	Headed bool
	// NoSandbox turns Chromium's sandbox off. As root it is off regardless.
	NoSandbox bool
	// Remote is a browser to connect to in place of starting one.
	Remote *Remote
	// Profile is a folder that keeps logins from one session to the next. It is made if
	// need be, and never deleted. It serves one session at a time; another gets [ErrBrowserBusy].
	Profile string
	// Args are further switches for the browser, each as "--name" or "--name=value".
	// One that would defeat the policy, or the library's control, is refused.
	Args []string

	// Viewport is the size of a session that sets none. The default is 1280 by 800.
	Viewport Size
	// LaunchTimeout bounds the start of a browser, or the wait for a remote one. The default is 30 s.
	LaunchTimeout time.Duration
	// NavigationTimeout bounds the loading of a page. The default is 30 s.
	NavigationTimeout time.Duration
	// ActionTimeout bounds the wait for an element to be usable, and ends when
	// the input is sent. The default is 5 s. A page that does not answer for
	// twice as long, and at least 5 s, has its script stopped.
	ActionTimeout time.Duration
	// MaxSessions is how many sessions may be open. At the limit, the least
	// recently used idle one is closed, or the caller waits. One that had a call
	// in the last 30 s is spared for up to 10 s. Zero is no limit.
	MaxSessions int
	// IdleTimeout closes a session that has had no call for so long. Zero is never.
	IdleTimeout time.Duration

	// Budget bounds a snapshot. Its zero fields mean 500 lines, 30,000
	// characters, names of 120 and texts of 300.
	Budget refs.Budget
	// Diff makes the text of an action's snapshot show only what changed, when that is shorter.
	Diff bool
	// Compact makes that text the form for a model that pays by the token: a table's row is one line, and
	// what a target reaches is said once. It implies Diff. A snapshot's Lines stay as they are.
	Compact bool
	// Dialogs says who answers confirm and prompt dialogs.
	Dialogs DialogPolicy

	// AllowedDomains limits every request to these hosts and their subdomains.
	// An entry with a port covers only that port. Empty allows any http(s) host.
	AllowedDomains []string
	// ResourceDomains are further hosts that may serve scripts, images, frames
	// and fetches, but never a tab's page. With "*", only navigation is limited.
	ResourceDomains []string
	// DenyPrivateAddresses refuses connections to loopback, private and link-local addresses.
	DenyPrivateAddresses bool
	// Proxy is the http, https or socks5 URL of an upstream proxy, with any credentials in it.
	// It replaces http_proxy, https_proxy and no_proxy, which apply otherwise, except with DenyPrivateAddresses.
	Proxy string
	// AllowEvaluate permits [Session.Evaluate].
	AllowEvaluate bool
	// Secrets are values that [Session.Fill] enters for "{{secret:NAME}}", and
	// that every text result shows as that placeholder.
	Secrets map[string]Secret
	// UploadDirs are the folders that uploads may come from. Empty allows none.
	UploadDirs []string
	// DownloadDir is where downloads are saved. The default is ".ai/playwright/downloads".
	DownloadDir string
	// MaxDownloadBytes is how much one session may download in all. The default is 1 GiB.
	MaxDownloadBytes int64

	// Logger receives what the library does. The default discards it.
	Logger *slog.Logger
}

// A Size is in CSS pixels.
type Size struct {
	Width, Height int
}

// A DialogPolicy says who answers confirm and prompt dialogs. Alerts and
// beforeunload dialogs are always accepted.
type DialogPolicy string

// The dialog policies. The default is AskDialogs.
const (
	AskDialogs     DialogPolicy = "ask" // wait for [Session.AnswerDialog]
	AcceptDialogs  DialogPolicy = "accept"
	DismissDialogs DialogPolicy = "dismiss"
)

// A Secret is a value that a model may use but not see.
type Secret struct {
	Value string
	// Domains, if not empty, are the only hosts whose fields may receive the value.
	Domains []string
	// TOTP says that Value is the seed of one-time codes, in base32 or as an otpauth: URL. The
	// placeholder enters the present code, or waits for the next if that is less than 5 s away.
	TOTP bool
}

// Remote is a browser that runs elsewhere.
type Remote struct {
	// URL is a CDP endpoint: a debugging port as http(s), or a ws(s) address. With Attach it may be empty,
	// for the person's everyday browser: that in the folder Config.Profile, or else in a usual one.
	URL string
	// Playwright says that URL is a Playwright server, which only that provider can use.
	Playwright bool
	// WebDriver says that URL is a WebDriver server, such as a Selenium Grid. It starts
	// the browser as Executable, Channel, Headed, NoSandbox and Args say.
	WebDriver bool
	// Capabilities are further ones for such a server. They are merged into the library's.
	Capabilities map[string]any
	// Headers go with the connection request.
	Headers map[string]string
	// Token is sent as "Authorization: Bearer".
	Token string
	// PerSession gives each session its own connection, so that a service or a
	// load balancer can spread them.
	PerSession bool
	// Attach gives one session at a time the browser's own tabs and logins, and
	// leaves them open at its end. Of a network policy, it takes only one that limits navigation.
	Attach bool
}

// Validate returns the error that [Open] would give for a wrong setting, and starts nothing.
func (c Config) Validate() error {
	_, err := c.resolve()
	return err
}

// Requirements lists the programs that a provider needs with these settings.
func (c Config) Requirements(p provider.Provider) []provider.Requirement {
	return p.Requirements(c.launchOptions())
}

// Gaps lists what a provider is known not to do with these settings.
func (c Config) Gaps(p provider.Provider) []provider.Gap { return seam.Gaps(p, c.launchOptions()) }

func (c Config) withDefaults() Config {
	c.Viewport = Size{cmp.Or(c.Viewport.Width, 1280), cmp.Or(c.Viewport.Height, 800)}
	c.LaunchTimeout = cmp.Or(c.LaunchTimeout, 30*time.Second)
	c.NavigationTimeout = cmp.Or(c.NavigationTimeout, 30*time.Second)
	c.ActionTimeout = cmp.Or(c.ActionTimeout, 5*time.Second)
	c.Budget = refs.Budget{
		Nodes: cmp.Or(c.Budget.Nodes, 500), Chars: cmp.Or(c.Budget.Chars, 30_000),
		Name: cmp.Or(c.Budget.Name, 120), Text: cmp.Or(c.Budget.Text, 300),
	}
	c.Dialogs = cmp.Or(c.Dialogs, AskDialogs)
	c.DownloadDir = cmp.Or(c.DownloadDir, ".ai/playwright/downloads")
	c.MaxDownloadBytes = cmp.Or(c.MaxDownloadBytes, 1<<30)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return c
}

// resolve checks the settings, and returns them as the engine takes them.
func (c Config) resolve() (to session.Config, err error) {
	c = c.withDefaults()
	if err := cmp.Or(c.checkValues(), c.Viewport.check(), c.Remote.check()); err != nil {
		return to, err
	}
	to = session.Config{
		Launch: c.launchOptions(), PerSession: c.Remote != nil && c.Remote.PerSession, LaunchTimeout: c.LaunchTimeout,
		ActionTimeout: c.ActionTimeout, IdleTimeout: c.IdleTimeout, MaxSessions: c.MaxSessions, Budget: c.Budget, Diff: c.Diff || c.Compact, Compact: c.Compact,
		AllowEvaluate: c.AllowEvaluate, UploadDirs: slices.Clone(c.UploadDirs), DownloadDir: c.DownloadDir, MaxDownloadBytes: c.MaxDownloadBytes,
		Logger: c.Logger,
	}
	if c.Dialogs != AskDialogs {
		accept := c.Dialogs == AcceptDialogs
		to.Answer = &accept
	}
	if to.Policy, err = egress.New(egress.Rules{
		Allowed: c.AllowedDomains, Resources: c.ResourceDomains, DenyPrivate: c.DenyPrivateAddresses, Upstream: c.Proxy,
		Environment: true,
	}); err != nil {
		return to, err
	}
	to.Launch.Confined = to.Policy.NeedsProxy()
	if err := c.checkStart(to.Policy); err != nil {
		return to, err
	}
	if c.Profile != "" {
		if to.Launch.Local.Profile, err = filepath.Abs(c.Profile); err != nil {
			return to, fault.InvalidArgument.Errorf("Profile: %w", err)
		}
	}
	named := map[string]secrets.Secret{}
	for name, secret := range c.Secrets {
		named[name] = secrets.Secret(secret)
	}
	to.Vault, err = secrets.New(named)
	return to, err
}

func (c Config) checkValues() error {
	wrong := fault.InvalidArgument.Errorf
	switch {
	case min(c.LaunchTimeout, c.NavigationTimeout, c.ActionTimeout, c.IdleTimeout) < 0:
		return wrong("LaunchTimeout, NavigationTimeout, ActionTimeout and IdleTimeout cannot be negative")
	case min(c.MaxSessions, c.Budget.Nodes, c.Budget.Chars, c.Budget.Name, c.Budget.Text) < 0 || c.MaxDownloadBytes < 0:
		return wrong("MaxSessions, MaxDownloadBytes and the fields of Budget cannot be negative")
	case c.Channel != "" && !slices.Contains(chromium.Channels, c.Channel):
		return wrong("Channel %q is none of %s", c.Channel, strings.Join(chromium.Channels, ", "))
	case c.Dialogs != AskDialogs && c.Dialogs != AcceptDialogs && c.Dialogs != DismissDialogs:
		return wrong("Dialogs %q is none of ask, accept, dismiss", c.Dialogs)
	case slices.Contains(c.UploadDirs, ""):
		return wrong("UploadDirs has an empty entry")
	}
	return nil
}

func (c Config) attaches() bool { return c.Remote != nil && c.Remote.Attach }

// checkStart vets Args, Profile and Remote.Attach against the other settings.
func (c Config) checkStart(policy *egress.Policy) error {
	hasPolicy := policy.LimitsPages() || policy.NeedsProxy()
	switch {
	case c.Remote != nil && (c.Profile != "" && c.Remote.URL != "" || len(c.Args) > 0 && !c.Remote.WebDriver):
		return fault.InvalidArgument.Errorf("a remote browser has its own profile and switches; leave out Profile and Args, or Remote")
	case c.attaches() && (c.Remote.Playwright || c.Remote.PerSession):
		return fault.InvalidArgument.Errorf("Remote.Attach is for one session in one running browser, so not for Remote.Playwright or Remote.PerSession")
	case c.attaches() && policy.NeedsProxy():
		return fault.PolicyUnenforceable.Errorf("an attached browser uses its own network, so only its navigation can be limited; " +
			"set ResourceDomains to \"*\" and leave out DenyPrivateAddresses and Proxy, or use a profile instead")
	}
	if c.Remote != nil {
		if err := webdriver.Check(c.Remote.Capabilities, hasPolicy); err != nil {
			return err
		}
	}
	return chromium.CheckArgs(c.Args, hasPolicy)
}

func (s Size) check() error { return action.Resize(s).Check() }

func (r *Remote) check() error {
	if r == nil {
		return nil
	}
	wrong := fault.InvalidArgument.Errorf
	switch u, err := url.Parse(r.URL); {
	case r.URL == "" && r.Attach && !r.WebDriver:
	case r.URL == "":
		return wrong("Remote.URL (--remote) is missing; it must start with http://, https://, ws:// or wss://")
	case err != nil && strings.Contains(r.URL, "@"):
		return wrong("Remote.URL cannot be read; write any sign in its password with a percent code, such as %%2F for /")
	case err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme):
		return wrong("Remote.URL must start with http://, https://, ws:// or wss://")
	case r.WebDriver && (r.Playwright || r.Attach || strings.HasPrefix(u.Scheme, "ws")):
		return wrong("a WebDriver server has an http:// or https:// URL, and is not for Remote.Playwright or Remote.Attach")
	case len(r.Capabilities) > 0 && !r.WebDriver:
		return wrong("Remote.Capabilities are for a WebDriver server; set Remote.WebDriver (--remote-webdriver)")
	}
	return nil
}

func (c Config) launchOptions() provider.LaunchOptions {
	opts := provider.LaunchOptions{Executable: c.Executable, Channel: c.Channel, Headed: c.Headed, NoSandbox: c.NoSandbox}
	if c.Profile != "" || len(c.Args) > 0 {
		opts.Local = &provider.Local{Args: slices.Clone(c.Args), Profile: c.Profile}
	}
	if r := c.Remote; r != nil {
		opts.Remote = &provider.Remote{
			URL: r.URL, Playwright: r.Playwright, Attach: r.Attach, Headers: map[string]string{}, WebDriver: r.WebDriver, Capabilities: maps.Clone(r.Capabilities),
		}
		maps.Copy(opts.Remote.Headers, r.Headers)
		if r.Token != "" {
			opts.Remote.Headers["Authorization"] = "Bearer " + r.Token
		}
	}
	return opts
}
