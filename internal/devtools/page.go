package devtools

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/browser/browser/provider"
)

// A Page implements provider.Scripter and the history half of
// provider.Navigator over the sessions of a tab and its cross-site frames.
type Page struct {
	source  string
	staging string
	emit    func(provider.Detail)
	logged  atomic.Int64 // counts the messages with objects

	touching atomic.Bool
	keysDown sync.Map // by name

	frameSink atomic.Pointer[chan *page.EventScreencastFrame]

	ready     chan struct{}
	readyOnce sync.Once
	err       error // why the page cannot be used; read after ready

	mu     sync.Mutex
	main   provider.FrameID
	tab    Session
	frames map[provider.FrameID]*frame
	// realms are the IDs of the frames' own worlds. They come before or after the frames do.
	realms map[provider.FrameID]string
}

type frame struct {
	session Session // nil while the frame moves to a process that we are not attached to
	world   *world  // replaced with each document
	heard   bool    // its session has reported a navigation
}

// NewPage returns a page whose methods wait until [Page.Ready] is called.
// The source is that of provider.ContextOptions.Script. Staging is a folder, yet
// to be made, for files that the browser must read itself; it is empty if the browser is remote.
func NewPage(source, staging string, emit func(provider.Detail)) *Page {
	return &Page{
		source: source, staging: staging, emit: emit, ready: make(chan struct{}),
		frames: map[provider.FrameID]*frame{}, realms: map[provider.FrameID]string{},
	}
}

// Setup is what a provider sends on each session whose events it gives to [Page.Handle].
func (p *Page) Setup() []Command {
	commands := []Command{
		With(runtime.Enable, cdp.Empty{}),
		With(log.Enable, cdp.Empty{}),
		With(page.Enable, page.EnableParams{}),
		With(page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}),
	}
	if p.source != "" {
		commands = append(commands, With(page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: starter + " = () => " + p.source, WorldName: worldName}))
	}
	return commands
}

// Bind names the tab's own session. A tab's target and its main frame have one ID.
func (p *Page) Bind(tab Session, targetID string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tab, p.main = tab, provider.FrameID(targetID)
	p.frames[p.main] = &frame{session: tab}
}

// Ready ends the set-up of the page. Only the first call counts.
func (p *Page) Ready(err error) {
	p.readyOnce.Do(func() {
		p.err = err
		close(p.ready)
	})
}

// Tab returns the tab's own session, once the page is ready.
func (p *Page) Tab(ctx context.Context) (Session, error) {
	select {
	case <-p.ready:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.tab, p.err
}

// HasFrame reports whether a frame belongs to the page.
func (p *Page) HasFrame(id cdp.FrameID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.frames[provider.FrameID(id)] != nil
}

// Frames implements provider.Scripter.
func (p *Page) Frames(ctx context.Context) ([]provider.FrameID, error) {
	if _, err := p.Tab(ctx); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(p.frames)), func(id provider.FrameID) bool { return id == p.main })
	return append([]provider.FrameID{p.main}, others...), nil
}

// Script implements provider.Scripter.
func (p *Page) Script(ctx context.Context, id provider.FrameID) (provider.Script, error) {
	w, err := p.world(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := w.start(ctx, p.source); err != nil {
		return nil, err
	}
	return w, nil
}

func (p *Page) world(ctx context.Context, id provider.FrameID) (*world, error) {
	if _, err := p.Tab(ctx); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	f := p.frames[id]
	if f == nil || f.session == nil {
		return nil, provider.ErrDocumentGone
	}
	if f.world == nil || f.world.gone.Load() {
		f.world = newWorld(f.session, id, id == p.main)
	}
	return f.world, nil
}

// Interrupt implements provider.Scripter.
func (p *Page) Interrupt(ctx context.Context, id provider.FrameID) error {
	w, err := p.world(ctx, id)
	if err != nil {
		return err
	}
	return Do(ctx, w.session, runtime.TerminateExecution, cdp.Empty{})
}

// Traverse implements provider.Navigator.
func (p *Page) Traverse(ctx context.Context, delta int) error {
	tab, err := p.Tab(ctx)
	if err != nil {
		return err
	}
	if delta == 0 {
		return Do(ctx, tab, page.Reload, page.ReloadParams{})
	}
	history, err := Call(ctx, tab, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	index := int(history.CurrentIndex) + delta
	// The blank page that a tab opens with is nowhere that its user has been.
	if index < 0 || index >= len(history.Entries) || index == 0 && history.Entries[0].URL == "about:blank" {
		return provider.ErrNoHistory
	}
	return Do(ctx, tab, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[index].ID})
}

// StopLoading implements provider.Navigator.
func (p *Page) StopLoading(ctx context.Context) error {
	tab, err := p.Tab(ctx)
	if err != nil {
		return err
	}
	return Do(ctx, tab, page.StopLoading, cdp.Empty{})
}
