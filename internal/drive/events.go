package drive

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/downloads"
	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// closeLimit is long because a browser under a flood takes its time.
const closeLimit = time.Minute

// A listener hands what the provider and the proxy report to the parts that
// keep it, and carries out what the state orders. It never blocks.
type listener struct {
	opts       *Options
	state      *tabs.State
	console    *logs.Console
	network    *logs.Network
	downloads  *downloads.Folder
	clipboard  *clipboardUser
	background *background

	origins       originSet
	open          atomic.Bool // until then, a page that is refused is one that a person had open
	closed        atomic.Bool // a dead browser's last events must not become notes of the next window
	requestFailed atomic.Bool // since [Window.LostUnnoticed] last looked
	attended      atomic.Bool // what a person types may be in any message or request
}

// handle feeds the state last, because that wakes a call, which then reads the others.
func (l *listener) handle(e provider.Event) {
	if l.closed.Load() {
		return
	}
	logged := true
	switch detail := e.Detail.(type) {
	case provider.Console:
		switch {
		case logs.IsFavicon(detail.URL):
			return
		case detail.Text == inpage.CopySignal:
			l.clipboard.copied()
		case detail.Text == inpage.PrintSignal:
			l.opts.Notes.Addf("the page opened the print dialog, and nothing was printed; pdf prints the page")
		case detail.Text == inpage.PasskeySignal:
			l.opts.Notes.Addf("the page waits for a passkey or a security key, which only a person at the browser's own machine can give; look for another way")
		case strings.HasPrefix(detail.Text, inpage.ProgramSignal):
			l.noteOtherProgram(detail.Text[len(inpage.ProgramSignal):])
		case !l.attended.Load():
			l.logMessage(e.Page, detail)
		}
	case provider.RequestStarted:
		if !tabs.IsWeb(detail.URL) || logs.IsFavicon(detail.URL) {
			return
		}
		logged = !l.attended.Load()
	case provider.Content:
		l.network.Apply(detail)
		return
	case provider.Navigation:
		if detail.Step == provider.Committed && l.opts.Policy.Bars(detail.URL) {
			l.obey(l.state.Expel(e.Page, "opened the live view")...)
			return
		}
		if detail.Step == provider.Committed && !detail.ErrorPage {
			l.origins.add(detail.URL)
		}
		if detail.Step == provider.Committed && detail.Main {
			l.opts.Notes.DropConsoleErrors(string(e.Page))
		} else if detail.Step == provider.Requested {
			l.noteOtherProgram(detail.URL)
		}
	case provider.PopupRequested:
		l.noteOtherProgram(detail.URL)
	case provider.RequestEnded:
		if detail.Failure != "" {
			l.requestFailed.Store(true)
		}
	case provider.Download:
		detail.Name = l.opts.Secrets.Mask(detail.Name)
		l.background.start(l.downloads.Begin(detail))
	case provider.PageCrashed:
		l.opts.Log.Warn("tab crashed")
	}
	if logged {
		l.network.Apply(e.Detail)
	}
	l.obey(l.state.Apply(e, time.Now())...)
}

// noteOtherProgram tells of an address that is for one.
func (l *listener) noteOtherProgram(url string) {
	if address.IsForAnotherProgram(url) {
		l.opts.Notes.Addf("the page asks for another program to open %s, which is left to a person", l.opts.Notes.Quote(url))
	}
}

func (l *listener) logMessage(tab provider.PageID, from provider.Console) {
	m := l.console.Add(from)
	if m.Level == "error" {
		l.opts.Notes.AddConsoleError(string(tab), m.Text)
	}
	if l.opts.OnConsole != nil {
		l.opts.OnConsole(m)
	}
}

// obey carries orders out in the background. It ignores their errors: whatever
// call waits on the tab will tell.
func (l *listener) obey(orders ...tabs.Order) {
	within := func(limit time.Duration, work func(context.Context)) {
		l.background.start(func(ctx context.Context) {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			work(ctx)
		})
	}
	for _, order := range orders {
		switch order := order.(type) {
		case tabs.Close:
			if l.opts.Borrowed {
				continue
			}
			l.opts.Log.Warn("tab closed", "reason", order.Reason)
			within(closeLimit, func(ctx context.Context) { _ = order.Page.Close(ctx) })
		case tabs.Answer:
			within(l.opts.freezeLimit(), func(ctx context.Context) { l.answer(ctx, order) })
		case tabs.Stop:
			l.opts.Log.Warn("script stopped", "reason", order.Reason)
			within(recovery, func(ctx context.Context) {
				if id, err := frameID(ctx, order.Tab, order.Frame); err == nil {
					_ = order.Tab.Page.Interrupt(ctx, id)
				}
			})
		}
	}
}

func (l *listener) answer(ctx context.Context, order tabs.Answer) {
	t := order.Dialog.Tab
	if order.Dialog.Answer(ctx, order.Accept, order.Text) == nil || t == nil {
		return
	}
	// Mostly the dialog has closed with its page. But one that opens just as
	// the next page is ready can no longer be answered, and keeps that page out.
	if !await(ctx, l.state, recovery, func() bool { return !t.Facts().Navigation.Started }) {
		t.SetCrashed()
	}
}

// allowPage is the provider's question before a tab requests a document.
func (l *listener) allowPage(url string) bool {
	err := l.opts.Policy.CheckPage(url)
	if err != nil && l.open.Load() {
		l.opts.Log.Warn("page blocked", "error", l.opts.Secrets.Mask(err.Error()))
		l.opts.Notes.AddError("a navigation was blocked", err)
		l.state.PageBlocked(err)
	}
	return err == nil
}

// proxyFailed is the proxy's report on a host that it did not connect to.
func (l *listener) proxyFailed(host egress.Host, err error) {
	if errors.As(err, new(egress.Blocked)) {
		l.opts.Log.Warn("request blocked", "host", l.opts.Secrets.Mask(host.String()), "reason", err)
		l.opts.Notes.Addf("a request to %s was blocked: %v", host, err)
		err = fault.URLNotAllowed.Errorf("%s was blocked: %w", host, err)
	}
	l.state.HostUnreached(host.String(), err)
}

// await reports whether a condition on the state has come to hold within a time.
func await(ctx context.Context, state *tabs.State, patience time.Duration, condition func() bool) bool {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		changed := state.Changed()
		if condition() {
			return true
		}
		select {
		case <-changed:
		case <-timer.C:
			return false
		case <-ctx.Done():
			return false
		}
	}
}
