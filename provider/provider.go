// Package provider is the interface between package browser and a back end.
//
// A provider supplies primitives: isolated contexts, pages, a way to run the
// library's script in a frame, raw input, screenshots and one ordered stream of
// events. Snapshots, refs, waiting, policy, pooling and the text of errors are
// written once, above it. Package providertest checks an implementation.
//
// # Rules
//
//   - Every method is safe for concurrent use.
//   - A method returns when its context ends, even if the browser has not
//     answered. The context bounds that call only.
//   - A provider never retries input.
//   - A call on a page, context or browser that is gone returns an error that
//     wraps [ErrClosed].
//
// # Abilities
//
// These interfaces do not grow. Whatever else a provider may do is an [Ability]:
// an option that it reads, or an optional interface that it has. It declares its
// own by being [Able], and callers are told of the rest.
//
// # Wrappers
//
// A wrapper of a [Provider], a [Context] or a [Page] keeps the abilities of what it wraps
// if it has a method Unwrap that returns that, as a value of the same interface:
//
//	func (w wrapper) Unwrap() provider.Provider { return w.Provider }
//
// Every browser is then started by its Launch, and every context made by that browser's NewContext.
package provider

import (
	"context"
	"errors"
	"time"
)

var (
	// ErrClosed means that the page, context or browser no longer exists.
	ErrClosed = errors.New("closed")
	// ErrDocumentGone means that a frame was removed or shows another document.
	ErrDocumentGone = errors.New("the document is gone")
	// ErrNoHistory means that there is no entry to go back or forward to.
	ErrNoHistory = errors.New("no such history entry")
	// ErrNoSuchPages means that a document ends before the pages that are to be printed.
	ErrNoSuchPages = errors.New("the document has none of those pages")
	// ErrUnconfined means that a browser cannot be kept to its proxies.
	ErrUnconfined = errors.New("the browser can send traffic past a proxy")
	// ErrBusy means that a remote service has no room for another connection.
	ErrBusy = errors.New("the service is at capacity")
	// ErrStateLost means that a context has lost its cookies and its proxy; see [Checker].
	ErrStateLost = errors.New("the browser's network process died")
)

// A Provider starts browsers.
type Provider interface {
	// Name is the value of browser.Config.Provider that selects this provider.
	Name() string
	// Requirements lists what Launch needs on this machine. It has no side effects.
	Requirements(opts LaunchOptions) []Requirement
	// Launch starts a browser, or connects to one. The browser outlives ctx.
	Launch(ctx context.Context, opts LaunchOptions) (Browser, error)
}

// The Tools of the requirements that stand for a browser itself.
const (
	Chromium = "Chromium"
	Firefox  = "Firefox"
)

// A Requirement is a program that a provider cannot run without.
type Requirement struct {
	Tool string
	// Probe returns where the tool is, or why it cannot be used.
	Probe func() (string, error)
	// Remedy is the one thing to do when Probe fails.
	Remedy string
}

// LaunchOptions say which browser to start and how.
type LaunchOptions struct {
	Executable string // a path or a name on PATH; empty means search
	Channel    string // limits the search: "chromium", "chrome" or "msedge"
	Headed     bool
	NoSandbox  bool
	// Confined says that no traffic, not even WebRTC's, may go round a context's
	// proxy, and that a context which loses its proxy reaches nothing. If Launch
	// cannot be sure of that, it fails with [ErrUnconfined].
	Confined bool
	// Remote, if not nil, is a browser to connect to in place of starting one.
	Remote *Remote
	// Local may be nil, and is with any Remote but a WebDriver server.
	Local *Local
}

// Local says more of a browser that the provider starts.
type Local struct {
	// Args are further switches, which have been vetted.
	Args []string
	// Profile, if not empty, is the absolute path of a lasting profile. It exists, and the
	// caller holds its lock. NewContext is then called once, without State, and returns the profile's
	// own context; the start may wait for that call. Closing the browser writes the profile out.
	Profile string
}

// Remote is the address of a browser that runs elsewhere.
type Remote struct {
	URL string
	// Playwright says that URL is a Playwright server and not a CDP endpoint.
	Playwright bool
	Headers    map[string]string
	// WebDriver says that URL is a WebDriver server, which starts the browser as the other options say,
	// and with any further Capabilities. Its session is deleted when the browser is closed or fails to start.
	WebDriver    bool
	Capabilities map[string]any
	// Attach says that NewContext is called once, and returns the browser's own context, having
	// announced the web pages that AllowPage allows. Of its options, only that, the listener, the
	// scripts and the viewport's size apply. Closing leaves the tabs and the settings as they are.
	Attach bool
}

// A Browser is one running browser.
type Browser interface {
	// NewContext returns a context that has no pages and shares no state with any other.
	NewContext(ctx context.Context, opts ContextOptions) (Context, error)
	// Done is closed when the browser has exited, its connection is lost, or it
	// has long stopped answering. It must still be closed.
	Done() <-chan struct{}
	// Close ends the browser, or the connection to a remote one, and returns
	// when its processes and temporary files are gone. It may be called twice.
	Close() error
}

// ContextOptions hold for every page, frame and popup of a context, from
// before its first script runs.
type ContextOptions struct {
	// OnEvent receives the context's events in the order in which they happened.
	// It is never nil, returns at once and does not call the provider.
	OnEvent func(Event)

	// Script is a JavaScript expression; see [Page.Script].
	Script string
	// PageScripts run in order, in the page's own world, at the start of every document.
	PageScripts []string

	// Proxy is the URL of an HTTP proxy for all traffic, loopback included.
	Proxy string
	// AllowPage, if not nil, is asked before a tab requests a document, and
	// again at each redirect. On false no request is sent, the tab stays as it
	// is, and a popup that has shown nothing yet is closed.
	AllowPage func(url string) bool
	// Stub, if not nil, sees every request, and answers it unless it returns nil.
	// It may block.
	Stub func(Request) *Response

	Emulation   Emulation
	Headers     map[string]string
	Credentials *Credentials
	State       *State
	// IgnoreHTTPSErrors accepts any certificate. Other contexts go on checking theirs.
	IgnoreHTTPSErrors bool
}

// Emulation is the device and user that pages see. Empty strings leave the
// browser's own values.
type Emulation struct {
	Width, Height int     // of the viewport and the screen, in CSS pixels; positive
	Scale         float64 // device pixels to a CSS pixel; positive
	Mobile        bool    // honour the viewport meta tag, and report a touch screen
	UserAgent     string
	Locale        string
	TimeZone      string
	Dark          bool
	ReducedMotion bool
}

// Credentials answer the HTTP authentication challenges of one origin.
type Credentials struct {
	Origin, Username, Password string
}

// A Request is what [ContextOptions.Stub] sees.
type Request struct {
	Method, URL string
	Headers     map[string]string
	Body        []byte
}

// A Response is a stub's answer.
type Response struct {
	Status  int
	Headers map[string]string
	Body    []byte
	// Fail asks for a network error in place of the answer.
	Fail bool
}

// A Context is an isolated set of pages with its own cookies, storage and cache.
type Context interface {
	// NewPage opens a blank page, which [PageOpened] has announced by the time it returns.
	NewPage(ctx context.Context) (Page, error)
	// State returns the cookies, and the local storage of each origin visited.
	State(ctx context.Context) (*State, error)
	// Close closes the pages without running their beforeunload handlers.
	Close(ctx context.Context) error
}

// State is what keeps a user logged in.
type State struct {
	Cookies []Cookie
	// LocalStorage maps an origin to its items.
	LocalStorage map[string]map[string]string
}

// A Cookie is one cookie of a [State].
type Cookie struct {
	Name, Value      string
	Domain, Path     string    // Domain starts with a dot if it covers subdomains
	Expires          time.Time // zero for a session cookie
	HTTPOnly, Secure bool
	SameSite         string // "Strict", "Lax" or "None"
	PartitionKey     string // the top-level site of a partitioned cookie
	// FirstParty says that the partition is that of the top-level site's own pages,
	// and not that of the frames below another site's.
	FirstParty bool
}
