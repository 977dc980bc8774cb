// Package drive operates the tabs of one browser context: it navigates, aims
// and acts, waits for the effect, and reads the page. It is written once, over
// the primitives of package provider.
package drive

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// Options configure a [Window]. Every field is set, except the optional OnConsole and Answer.
type Options struct {
	// Context is completed by Open with the scripts, the policy and the listener.
	Context provider.ContextOptions

	NavigationTimeout, ActionTimeout time.Duration

	Policy           *egress.Policy
	Secrets          *secrets.Vault
	DownloadDir      string
	MaxDownloadBytes int64
	// Answer, if not nil, is the answer to every confirm and prompt dialog.
	Answer    *bool
	OnConsole func(Message)
	Log       *slog.Logger

	// These outlive a window, so that refs are never reused and no note is lost.
	Table *refs.Table
	Notes *Notes
	// Clipboard is shared by the windows of one browser.
	Clipboard *Clipboard
}

// A Window is the tabs of one context. Its methods are called one at a time.
type Window struct {
	Options
	context provider.Context
	proxy   *egress.Proxy // nil without a policy

	// Work that events start: answering dialogs, saving downloads.
	alive      context.Context
	stop       context.CancelFunc
	background sync.WaitGroup

	mu              sync.Mutex
	changed         chan struct{} // closed and replaced when an event changes what follows
	tabs            []*tab
	current         *tab // nil if there is none
	opening         bool // a tab of our own is on its way, which a flood of popups must not keep out
	visits          int  // counts changes of current
	documents       map[int]*document
	lastDocument    int
	action          action
	dialogs         []openDialog
	downloads       int // under way
	downloadedBytes int64
	lastCopy        int64
	console         ring[Message]
	requests        requestLog
}

// An action is what has happened since the current action began.
type action struct {
	began         time.Time
	running       bool
	dismissing    bool      // dialogs are in the action's way, and not its effect
	dialogs       int       // answered without the caller
	interrupts    int       // scripts that had to be stopped
	popupAt       time.Time // when a tab was asked for that has not come yet
	popupURL      string
	scriptAt      time.Time // when a script or style sheet last arrived
	downloaded    bool
	blocked       error            // why a tab was kept from a page
	unreached     map[string]error // what the proxy says about each host that failed
	chooser       *provider.FileChooser
	uploading     bool
	sharedWorkers []string // whose scripts' requests never report their end
}

// Open makes a context in a browser.
func Open(ctx context.Context, b provider.Browser, opts Options) (*Window, error) {
	w := &Window{Options: opts, changed: make(chan struct{}), documents: map[int]*document{}}
	w.alive, w.stop = context.WithCancel(context.WithoutCancel(ctx))
	w.Table.Retain(func(int) bool { return false })

	w.Context.OnEvent, w.Context.Script, w.Context.PageScripts = w.handle, inpage.Source(), []string{inpage.ConsoleThrottle, inpage.Hook}
	if w.Policy.LimitsPages() {
		w.Context.AllowPage = w.allowPage
	}
	var err error
	if w.Policy.NeedsProxy() {
		if w.proxy, err = w.Policy.Start(ctx, w.proxyFailed); err != nil {
			return nil, errors.Join(err, w.Close(ctx))
		}
		w.Context.Proxy = w.proxy.URL
		w.Context.PageScripts = append(w.Context.PageScripts, inpage.NoWebRTC)
	}
	if w.context, err = b.NewContext(ctx, w.Context); err != nil {
		return nil, errors.Join(err, w.Close(ctx))
	}
	return w, nil
}

// Close closes the context. With a ctx that has ended it only frees what is ours.
func (w *Window) Close(ctx context.Context) (err error) {
	w.mu.Lock()
	w.stop()
	w.mu.Unlock()
	if w.context != nil {
		err = w.context.Close(ctx)
	}
	if w.proxy != nil {
		w.proxy.Close()
	}
	w.background.Wait()
	return err
}

// State returns the cookies and local storage.
func (w *Window) State(ctx context.Context) (*provider.State, error) {
	ctx, cancel := context.WithTimeout(ctx, w.NavigationTimeout)
	defer cancel()
	return w.context.State(ctx)
}

// locked runs f under the lock, and wakes whoever waits for a change.
func (w *Window) locked(f func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	f()
	w.wake()
}

// wake tells whoever waits for a change. The lock is held.
func (w *Window) wake() {
	close(w.changed)
	w.changed = make(chan struct{})
}

// read returns a value that is computed under the lock.
func read[T any](w *Window, f func() T) T {
	w.mu.Lock()
	defer w.mu.Unlock()
	return f()
}

// await waits at most patience for a condition, which is tested under the lock.
func (w *Window) await(ctx context.Context, patience time.Duration, condition func() bool) {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		w.mu.Lock()
		holds, changed := condition(), w.changed
		w.mu.Unlock()
		if holds {
			return
		}
		select {
		case <-changed:
		case <-timer.C:
			return
		case <-ctx.Done():
			return
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// spawn runs work that an event calls for. The lock is held.
func (w *Window) spawn(limit time.Duration, work func(context.Context)) {
	if w.alive.Err() != nil {
		return
	}
	w.background.Go(func() {
		ctx, cancel := context.WithTimeout(w.alive, limit)
		defer cancel()
		work(ctx)
	})
}
