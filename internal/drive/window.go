// Package drive operates the tabs of one browser context, over the primitives
// of package provider. [Window.Run] runs every action, and a [Reader] reads the page.
//
// A window serves one call at a time. The provider's events and the live view arrive on
// other goroutines, and reach only parts that have a lock of their own: the state of
// the tabs, the notes, the logs, the downloads and the camera.
package drive

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/browser/browser/internal/downloads"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

// Options configure a [Window]. Every field is set, but for Gaps, OnConsole and Answer.
type Options struct {
	// Provider is its name, for errors.
	Provider string
	// Gaps are what it is known not to do.
	Gaps seam.Refusals
	// Context is completed by Open with the scripts, the policy and the listener.
	Context provider.ContextOptions
	// Borrowed says that the tabs are a person's, so that only the caller's own word closes one.
	Borrowed bool
	// Diff says that views are compared, which is worth reading the pixels of a canvas for.
	Diff bool
	// NoUploads says that no folder is allowed for them.
	NoUploads bool

	NavigationTimeout, ActionTimeout time.Duration

	// These are given to the context once it is made. Each may be zero.
	Permissions []string
	Location    *provider.Location
	Databases   Databases
	Blocked     []string
	Offline     bool // follows SetOffline

	Policy           *egress.Policy
	Secrets          *secrets.Vault // which hides Passwords too
	Passwords        *secrets.Passwords
	DownloadDir      string
	MaxDownloadBytes int64
	// Answer, if not nil, is the answer to every confirm and prompt dialog.
	Answer    *bool
	OnConsole func(logs.Message)
	Log       *slog.Logger

	// These outlive a window, so that refs are never reused, and no note or lesson is lost.
	Table  *refs.Table
	Notes  *notes.List
	Memory *settle.Memory
	// Clipboard is shared by the windows of one browser.
	Clipboard *Clipboard
}

// freezeLimit is how long a page may keep a call waiting before it counts as frozen.
func (o *Options) freezeLimit() time.Duration { return max(2*o.ActionTimeout, 5*time.Second) }

func (o *Options) lacks(ability provider.Ability) bool { return o.Gaps[ability] != nil }

// need returns a context or a page as the optional interface of an ability, whose lack is else the error.
func need[T, V any](o *Options, v V, ability provider.Ability) (T, error) {
	able, ok := seam.As[T](v)
	if !ok || o.lacks(ability) {
		return able, cmp.Or[error](o.Gaps[ability], ability)
	}
	return able, nil
}

// A Window is the tabs of one context. It only joins its parts.
type Window struct {
	opts    *Options
	context provider.Context
	proxy   *egress.Proxy // nil without a policy
	// unrestored are the cookies of the login state that the provider could not take. They stay a part of it.
	unrestored []provider.Cookie
	lastTap    time.Time
	hand       hand
	typing     typing
	mouse      Mouse
	list       atomic.Pointer[list]
	// beforeInput is how many requests had been logged when the latest action began that was no mere wait.
	beforeInput int

	state     *tabs.State
	events    *listener
	strip     *strip
	calls     *supervisor
	documents *documents
	camera    *camera
}

// Open makes a context in a browser.
func Open(ctx context.Context, b provider.Browser, opts Options) (*Window, error) {
	size := opts.Context.Emulation
	w := &Window{opts: &opts}
	w.state = tabs.New(tabs.Rules{
		Width: size.Width, Height: size.Height, Answer: opts.Answer, Notes: opts.Notes,
		CannotStop: opts.lacks(provider.Interrupting), NoUploads: opts.NoUploads, Unlimited: opts.Borrowed,
	})
	w.events = &listener{
		opts: w.opts, state: w.state, background: newBackground(ctx), clipboard: &clipboardUser{shared: opts.Clipboard},
		console: logs.NewConsole(opts.Secrets.InData().Excerpt), network: logs.NewNetwork(opts.Secrets.InData().Excerpt),
		downloads: downloads.New(opts.DownloadDir, opts.MaxDownloadBytes, opts.Notes),
	}
	w.camera = &camera{opts: w.opts, state: w.state, background: w.events.background, changed: make(chan struct{})}
	opts.Table.Retain(func(int) bool { return false })

	wanted := opts.Context
	wanted.OnEvent, wanted.Script, wanted.PageScripts = w.events.handle, inpage.Source, append([]string{inpage.ConsoleThrottle, inpage.Hook()}, wanted.PageScripts...)
	if opts.Policy.LimitsPages() {
		wanted.AllowPage = w.events.allowPage
	}
	var err error
	if opts.Policy.NeedsProxy() {
		if w.proxy, err = opts.Policy.Start(ctx, w.events.proxyFailed); err != nil {
			return nil, errors.Join(err, w.Close(ctx))
		}
		wanted.Proxy = w.proxy.URL
		wanted.PageScripts = append(wanted.PageScripts, inpage.NoWebRTC)
	}
	wanted.State = w.restorable(wanted.State)
	if w.context, err = opts.newContext(ctx, b, wanted); err != nil {
		return nil, errors.Join(err, w.Close(ctx))
	}
	w.events.open.Store(true)
	if err = cmp.Or(w.grant(ctx), w.block(ctx)); err == nil {
		err = w.restoreStorage(ctx)
	}
	if err == nil && opts.Offline {
		err = w.setOffline(ctx, true)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close(ctx))
	}
	w.strip = &strip{opts: w.opts, state: w.state, context: w.context}
	w.calls = &supervisor{freezeLimit: opts.freezeLimit(), cannotStop: opts.lacks(provider.Interrupting), state: w.state, strip: w.strip, obey: w.events.obey}
	w.documents = &documents{opts: w.opts, state: w.state, strip: w.strip, calls: w.calls, known: map[int]*Document{}}
	return w, nil
}

// Close closes the context. With a ctx that has ended it only lets go of what is held, and frees what is ours.
func (w *Window) Close(ctx context.Context) (err error) {
	// A borrowed tab lives on.
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), recovery)
	defer cancel()
	_ = w.letGo(brief, 0)
	w.events.background.stop()
	if w.opts.Borrowed && w.strip != nil {
		w.strip.closeUnused(ctx)
	}
	if w.context != nil {
		err = w.context.Close(ctx)
	}
	if w.proxy != nil {
		w.proxy.Close()
	}
	w.events.background.wait()
	w.events.closed.Store(true)
	return err
}

// BeginCall starts a caller's call: a freeze in the last one is not held against it.
func (w *Window) BeginCall() { w.state.ResetStrikes() }

// Reader returns the part of the window that reads pages.
func (w *Window) Reader() Reader {
	return Reader{opts: w.opts, state: w.state, strip: w.strip, calls: w.calls, documents: w.documents, hand: &w.hand}
}

// Console returns the log of messages.
func (w *Window) Console() *logs.Console { return w.events.console }

// Network returns the log of requests.
func (w *Window) Network() *logs.Network { return w.events.network }

// Lost reports whether the context is known to have lost its cookies and its proxy.
func (w *Window) Lost(ctx context.Context) bool {
	checker, ok := seam.As[provider.Checker](w.context)
	if !ok {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, recovery)
	defer cancel()
	return errors.Is(checker.Check(ctx), provider.ErrStateLost)
}

// LostUnnoticed is [Window.Lost] after a call that went well, whose request may still have
// died with the network process. It asks the browser only if some request has failed.
func (w *Window) LostUnnoticed(ctx context.Context) bool {
	return w.events.requestFailed.Swap(false) && w.Lost(ctx)
}

// CurrentPage returns the provider's page of the current tab. It opens one if it must.
func (w *Window) CurrentPage(ctx context.Context) (provider.Page, error) {
	t, err := w.strip.current(ctx)
	if err != nil {
		return nil, err
	}
	return t.Page, nil
}

// URL returns that of the current tab, or "" if there is none.
func (w *Window) URL() string {
	if t := w.state.Current(); t != nil {
		return t.Facts().URL
	}
	return ""
}

// Strip returns the tabs without asking them anything. The current one is nil if there is none.
func (w *Window) Strip() (all []*tabs.Tab, current *tabs.Tab) {
	return w.state.All(), w.state.Current()
}

// Dialog is [tabs.State.Dialog].
func (w *Window) Dialog() (tabs.Dialog, bool) { return w.state.Dialog() }

// SetStaying is [tabs.State.SetStaying].
func (w *Window) SetStaying(stay bool) { w.state.SetStaying(stay) }
