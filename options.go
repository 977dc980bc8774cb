package browser

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/harness"
	"github.com/browser/browser/provider"
)

// SessionOptions describe the device and the user of a session.
type SessionOptions struct {
	// Device sets the viewport, scale, touch screen and user agent together:
	// "desktop" (the default), "phone" or "tablet". The next three override it.
	Device string
	// Viewport's zero sides are those of the device, or of [Config.Viewport].
	Viewport Size
	// Scale is the number of device pixels to a CSS pixel, at most 4.
	Scale     float64
	UserAgent string

	Locale        string // a language tag: "de-DE"
	TimeZone      string // an IANA name: "Europe/Berlin"
	Dark          bool   // prefers-color-scheme: dark
	ReducedMotion bool   // prefers-reduced-motion: reduce

	// Permissions are granted to every page, by their names in the Permissions API: "camera", "notifications".
	Permissions []string
	// Geolocation is where pages are told that the user is. It implies its permission.
	Geolocation *Geolocation

	// Headers are added to every request, whatever its host.
	Headers   map[string]string
	BasicAuth *BasicAuth
	// IgnoreHTTPSErrors accepts any certificate, such as a test server's own.
	// Whoever is on the network path can then read and change the traffic.
	IgnoreHTTPSErrors bool
	// State is the login state to start from.
	State *State

	// NavigationTimeout, if not zero, replaces [Config.NavigationTimeout].
	NavigationTimeout time.Duration

	// Trace is the path of an HTML page to write or add to, with each call's snapshot,
	// screenshot and time. Secrets are not hidden in screenshots.
	Trace string
	// Record is the path of a _test.go file in which the session writes itself as a
	// browsertest test. A file that is not an unedited recording is refused.
	Record string
	// OnConsole is called with each console message and uncaught exception as it
	// happens, in order. A call of the session waits up to a second for it to catch
	// up, and other sessions not at all. It must not call the session.
	OnConsole func(ConsoleMessage)
	// OnClose is called with the login state whenever the session gives it up: on
	// Release and Close, when idle, and to make room. After a crash it gets nil.
	// It is not called for a session that has had no call, and must not call the session.
	OnClose func(*State)
	// Stub sees every request of the session's pages, and answers it in place of
	// the network unless it returns nil. Calls may be concurrent. A panic fails
	// that request, and is logged and noted.
	Stub func(*http.Request) *http.Response

	harness *harness.Options
}

// BasicAuth answers the HTTP authentication challenges of one origin.
type BasicAuth struct {
	Origin             string // "https://example.com"
	Username, Password string
}

func androidAgent(form string) string {
	return "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 " + form + "Safari/537.36"
}

var devices = map[string]provider.Emulation{
	"desktop": {Scale: 1},
	"phone":   {Width: 390, Height: 844, Scale: 3, Mobile: true, UserAgent: androidAgent("Mobile ")},
	"tablet":  {Width: 820, Height: 1180, Scale: 2, Mobile: true, UserAgent: androidAgent("")},
}

// Validate returns the error that [Browser.Session] would give for a wrong option.
func (o *SessionOptions) Validate() error {
	return o.apply(new(drive.Options), defaultViewport)
}

// apply checks the options, and sets those that describe a window's context.
func (o *SessionOptions) apply(to *drive.Options, viewport Size) (err error) {
	if to.Context, err = o.contextOptions(viewport); err != nil {
		return err
	}
	if to.Permissions, to.Location, err = o.grants(); err != nil {
		return err
	}
	to.Databases, err = o.State.databases()
	return err
}

func (o *SessionOptions) contextOptions(viewport Size) (opts provider.ContextOptions, err error) {
	if opts.Emulation, err = o.emulation(viewport); err != nil {
		return opts, err
	}
	if o.NavigationTimeout < 0 {
		return opts, fault.InvalidArgument.Errorf("NavigationTimeout cannot be negative")
	}
	for name, value := range o.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return opts, fault.InvalidArgument.Errorf("the header %q has a name or value that HTTP does not allow", name)
		}
	}
	opts.Headers = maps.Clone(o.Headers)
	if auth := o.BasicAuth; auth != nil {
		origin, ok := originOf(auth.Origin)
		if !ok {
			return opts, fault.InvalidArgument.Errorf("BasicAuth.Origin must be the site that the password is for, such as https://example.com")
		}
		opts.Credentials = &provider.Credentials{Origin: origin, Username: auth.Username, Password: auth.Password}
	}
	if o.Record != "" && !strings.HasSuffix(o.Record, "_test.go") {
		return opts, fault.InvalidArgument.Errorf("the file to record in must be named like errand_test.go, and %q is not", o.Record)
	}
	if o.Stub != nil {
		opts.Stub = stubOf(o.Stub)
	}
	if o.State != nil {
		opts.State, err = o.State.forProvider()
	}
	return opts, err
}

func (o *SessionOptions) emulation(viewport Size) (provider.Emulation, error) {
	wrong := fault.InvalidArgument.Errorf
	e, known := devices[cmp.Or(o.Device, "desktop")]
	if !known {
		return e, wrong("Device %q is none of %s", o.Device, strings.Join(slices.Sorted(maps.Keys(devices)), ", "))
	}
	e.Width, e.Height = cmp.Or(o.Viewport.Width, e.Width, viewport.Width), cmp.Or(o.Viewport.Height, e.Height, viewport.Height)
	e.Scale, e.UserAgent = cmp.Or(o.Scale, e.Scale), cmp.Or(o.UserAgent, e.UserAgent)
	e.TimeZone, e.Dark, e.ReducedMotion = o.TimeZone, o.Dark, o.ReducedMotion
	if usable := e.Scale >= 0.5 && e.Scale <= 4; !usable {
		return e, wrong("Scale %v is not from 0.5 to 4", e.Scale)
	}
	if o.Locale != "" {
		tag, err := language.Parse(o.Locale)
		if err != nil {
			return e, wrong("Locale %q is not a language tag such as de-DE", o.Locale)
		}
		e.Locale = tag.String()
	}
	if _, err := time.LoadLocation(o.TimeZone); err != nil || o.TimeZone == "Local" {
		return e, wrong("TimeZone %q is not an IANA name such as Europe/Berlin", o.TimeZone)
	}
	return e, Size{e.Width, e.Height}.check()
}

// originOf returns the origin of a URL as a browser writes it.
func originOf(address string) (string, bool) {
	host, err := egress.HostOf(address)
	if err != nil {
		return "", false
	}
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	origin := url.URL{Scheme: scheme, Host: host.Name}
	if strings.Contains(host.Name, ":") {
		origin.Host = "[" + host.Name + "]"
	}
	if host.Port != map[string]string{"http": "80", "https": "443"}[scheme] {
		origin.Host += ":" + host.Port
	}
	return origin.String(), true
}
