package browser

import (
	"cmp"
	"maps"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/language"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/record"
	"github.com/browser/browser/internal/session"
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
	// NoViews spares each action the reading of the page, for a program that reads it in its own way.
	// The action still waits for its effects. Its snapshot has the URL, title, status, notes and
	// effects, and no lines. Targets and [Session.Snapshot] work as ever.
	NoViews bool
	// Block names the kinds of resource that are not loaded: "image", "font", "media", "stylesheet" or "script".
	Block []string

	// Trace is the path of an HTML page to write or add to, with each call's snapshot,
	// screenshot and time. Secrets are not hidden in screenshots.
	Trace string
	// Record is the path of a file in which the session writes itself. A _test.go file gets a
	// browsertest test, and is refused if it is not an unedited recording. A .json file gets steps
	// for [ReadSteps]; if it has some already, they go to the next free name, and a note says so.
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
	// that request, and is logged and noted. The page gets a body only when it has ended, so a stub cannot stream.
	Stub func(*http.Request) *http.Response
}

// BasicAuth answers the HTTP authentication challenges of one origin.
type BasicAuth struct {
	Origin             string // "https://example.com"
	Username, Password string
}

// A Geolocation is a place on Earth, in degrees north and east.
type Geolocation struct {
	Latitude, Longitude float64
}

// locationAccuracy, in metres, is that of a phone under an open sky.
const locationAccuracy = 10

var permissionNames = []string{
	"accelerometer", "background-sync", "camera", "clipboard-read", "clipboard-write", "geolocation", "gyroscope", "idle-detection",
	"local-fonts", "magnetometer", "microphone", "midi", "midi-sysex", "notifications", "payment-handler", "persistent-storage", "screen-wake-lock",
}

var blockable = []string{"image", "font", "media", "stylesheet", "script"}

func androidAgent(form string) string {
	return "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 " + form + "Safari/537.36"
}

var devices = map[string]provider.Emulation{
	"desktop": {Scale: 1},
	"phone":   {Width: 390, Height: 844, Scale: 3, Mobile: true, UserAgent: androidAgent("Mobile ")},
	"tablet":  {Width: 820, Height: 1180, Scale: 2, Mobile: true, UserAgent: androidAgent("")},
}

// Validate returns the error that [Browser.Session] would give for a wrong option. The options may be nil.
func (o *SessionOptions) Validate() error {
	_, err := o.resolve(Config{}.withDefaults())
	return err
}

// resolve checks the options, which may be nil, and returns them as the engine takes them.
func (o *SessionOptions) resolve(cfg Config) (to session.Options, err error) {
	o = cmp.Or(o, &SessionOptions{})
	if err := o.checkOwnContext(cfg); err != nil {
		return to, err
	}
	to = session.Options{NavigationTimeout: cmp.Or(o.NavigationTimeout, cfg.NavigationTimeout), Trace: o.Trace, Record: o.Record, Stub: o.Stub}
	to.NoViews, to.Blocked = o.NoViews, slices.Clone(o.Block)
	for _, kind := range o.Block {
		if !slices.Contains(blockable, kind) {
			return to, fault.InvalidArgument.Errorf("Block has %.60q, which is none of %s", kind, strings.Join(blockable, ", "))
		}
	}
	to.Recorded = record.SessionOptions{
		Device: o.Device, Viewport: record.Size(o.Viewport), Scale: o.Scale, UserAgent: o.UserAgent, Locale: o.Locale, TimeZone: o.TimeZone,
		Dark: o.Dark, ReducedMotion: o.ReducedMotion, IgnoreHTTPSErrors: o.IgnoreHTTPSErrors,
	}
	if report := o.OnConsole; report != nil {
		to.OnConsole = func(m logs.Message) { report(ConsoleMessage(m)) }
	}
	if report := o.OnClose; report != nil {
		to.OnClose = func(login *drive.Login) { report(stateOf(login)) }
	}
	if to.Context, err = o.contextOptions(cfg.Viewport); err != nil {
		return to, err
	}
	if to.Permissions, to.Location, err = o.grants(); err != nil {
		return to, err
	}
	to.Databases, err = o.State.databases()
	return to, err
}

// checkOwnContext refuses the options that a browser's own context cannot take.
func (o *SessionOptions) checkOwnContext(cfg Config) error {
	if cfg.Profile != "" && o.State != nil {
		return fault.InvalidArgument.Errorf("State would overwrite the logins of the profile; leave one of them out")
	}
	if !cfg.attaches() {
		return nil
	}
	// Listing what does apply keeps a later option from being ignored.
	rest := *o
	rest.Viewport, rest.NavigationTimeout, rest.NoViews, rest.Trace, rest.Record, rest.OnConsole, rest.OnClose = Size{}, 0, false, "", "", nil, nil
	for value, i := reflect.ValueOf(rest), 0; i < value.NumField(); i++ {
		field := value.Field(i)
		if empty := field.IsZero() || (field.Kind() == reflect.Map || field.Kind() == reflect.Slice) && field.Len() == 0; !empty {
			return fault.InvalidArgument.Errorf("%s does not apply with Remote.Attach, which leaves the browser as it is", value.Type().Field(i).Name)
		}
	}
	return nil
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
	opts.Headers, opts.IgnoreHTTPSErrors = maps.Clone(o.Headers), o.IgnoreHTTPSErrors
	if auth := o.BasicAuth; auth != nil {
		origin, ok := egress.OriginOf(auth.Origin)
		if !ok {
			return opts, fault.InvalidArgument.Errorf("BasicAuth.Origin must be the site that the password is for, such as https://example.com")
		}
		opts.Credentials = &provider.Credentials{Origin: origin, Username: auth.Username, Password: auth.Password}
	}
	if o.Record != "" && !strings.HasSuffix(o.Record, "_test.go") && !strings.HasSuffix(o.Record, ".json") {
		return opts, fault.InvalidArgument.Errorf("the file to record in must be named like errand.json or errand_test.go, and %q is not", o.Record)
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

// grants returns the permissions, with the one that a location implies, and that location or nil.
func (o *SessionOptions) grants() (permissions []string, at *provider.Location, err error) {
	for _, name := range o.Permissions {
		if !slices.Contains(permissionNames, name) {
			return nil, nil, fault.InvalidArgument.Errorf("the permission %.60q is none of %s", name, strings.Join(permissionNames, ", "))
		}
	}
	permissions = slices.Clone(o.Permissions)
	if g := o.Geolocation; g != nil {
		if onEarth := math.Abs(g.Latitude) <= 90 && math.Abs(g.Longitude) <= 180; !onEarth {
			return nil, nil, fault.InvalidArgument.Errorf("the geolocation %v,%v needs a latitude from -90 to 90 and a longitude from -180 to 180", g.Latitude, g.Longitude)
		}
		at = &provider.Location{Latitude: g.Latitude, Longitude: g.Longitude, Accuracy: locationAccuracy}
		permissions = append(permissions, "geolocation")
	}
	slices.Sort(permissions)
	return slices.Compact(permissions), at, nil
}
