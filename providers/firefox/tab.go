package firefox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/browser/browser/provider"
)

// A tab is a top-level browsing context.
type tab struct {
	c      *userContext
	id     string
	hidden bool
	window string
	own    *frame
	closed chan struct{}

	// Guarded by the instance's lock.
	frames        []*frame // its own first
	shown         bool     // it has had a web page
	stopped       chan provider.NetworkError
	challenged    string // the request that has last been given the credentials
	mouse, finger pointer
	keysDown      map[heldKey]bool
}

// A frame is any browsing context.
type frame struct {
	tab       *tab
	id        string
	parent    *frame
	world     *world // replaced with each document
	documents int    // how many it has left
	// The navigation that is under way, and where it goes.
	navigation, destination string
	arrival                 string // the navigation that brought its document
	// Firefox has a mouse for each frame that gets input.
	mouse     provider.Point
	lastClick time.Time
}

// emit is called with the instance's lock held, which keeps events in order.
func (t *tab) emit(detail provider.Detail) {
	if !t.hidden {
		t.c.opts.OnEvent(provider.Event{Page: provider.PageID(t.id), Detail: detail})
	}
}

func (t *tab) isClosed() bool {
	select {
	case <-t.closed:
		return true
	default:
		return false
	}
}

// call runs a command on the tab. Firefox never answers some once the tab has closed.
func (t *tab) call(ctx context.Context, method string, arguments params, result any) error {
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-t.closed:
			cancel()
		case <-inner.Done():
		}
	}()
	err := t.c.call(inner, method, arguments, result)
	if err != nil && (t.isClosed() || hasCode(err, "no such frame") && arguments["context"] == t.id) {
		return fmt.Errorf("the tab is %w", provider.ErrClosed)
	}
	return err
}

// callIn is [tab.call] for a command that needs a frame's document.
func (t *tab) callIn(ctx context.Context, frame, method string, arguments params, result any) error {
	// shown counts the frame's documents, and is negative between them.
	shown := func() int {
		t.c.mu.Lock()
		defer t.c.mu.Unlock()
		if f := t.c.frames[frame]; f != nil && f.navigation == "" {
			return f.documents
		}
		return -1
	}
	before := shown()
	err := t.call(ctx, method, arguments, result)
	// Firefox's own code can trip over a document that goes. Otherwise an unknown error is a failure.
	if hasCode(err, "no such frame", "no such handle") || hasCode(err, "unknown error") && (before < 0 || shown() != before) {
		return fmt.Errorf("%w: %w", provider.ErrDocumentGone, err)
	}
	return err
}

func (t *tab) do(ctx context.Context, method string, arguments params) error {
	arguments["context"] = t.id
	return t.call(ctx, method, arguments, nil)
}

func (t *tab) ID() provider.PageID { return provider.PageID(t.id) }

func (t *tab) Frames(context.Context) ([]provider.FrameID, error) {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	if t.isClosed() {
		return nil, provider.ErrClosed
	}
	ids := make([]provider.FrameID, len(t.frames))
	for i, f := range t.frames {
		ids[i] = provider.FrameID(f.id)
	}
	return ids, nil
}

// Navigate goes by events too: the command has no answer for a download or a request that was stopped.
func (t *tab) Navigate(ctx context.Context, url string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopped, answered := make(chan provider.NetworkError, 1), make(chan error, 1)
	t.c.mu.Lock()
	t.stopped = stopped
	t.c.mu.Unlock()
	go func() { answered <- t.do(ctx, "browsingContext.navigate", params{"url": url, "wait": "none"}) }()
	select {
	case failure := <-stopped:
		return failure
	case err := <-answered:
		var failure *protocolError
		if errors.As(err, &failure) {
			return networkError(failure.message)
		}
		return err
	}
}

func (t *tab) Traverse(ctx context.Context, delta int) error {
	method, arguments := "browsingContext.traverseHistory", params{"delta": delta}
	if delta == 0 {
		method, arguments = "browsingContext.reload", params{"wait": "none"}
	}
	// The answer waits for the page, and a refusal comes at once.
	short, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	switch err := t.do(short, method, arguments); {
	case hasCode(err, "no such history entry"):
		return provider.ErrNoHistory
	case errors.Is(err, provider.ErrClosed):
		return err
	}
	return ctx.Err()
}

func (t *tab) StopLoading(ctx context.Context) error {
	_, err := t.run(ctx, t.id, params{"functionDeclaration": "() => window.stop()"})
	return err
}

func (*tab) Interrupt(context.Context, provider.FrameID) error { return provider.Interrupting }

func (t *tab) Screenshot(ctx context.Context, clip *provider.Rect) ([]byte, error) {
	arguments := params{"context": t.id}
	if clip != nil {
		// The command reaches nothing to the left of where a document starts.
		overflows, err := t.run(ctx, t.id, params{"functionDeclaration": `() => {
			const { scrollWidth, clientWidth } = document.documentElement;
			return scrollWidth > clientWidth && getComputedStyle(document.body ?? document.documentElement).direction === 'rtl' }`})
		if err == nil && string(overflows.Value) == "true" {
			return nil, provider.RightToLeftOverflow
		}
		arguments["origin"], arguments["clip"] = "document", params{"type": "box", "x": clip.X, "y": clip.Y, "width": clip.Width, "height": clip.Height}
	}
	var picture struct{ Data []byte }
	err := t.call(ctx, "browsingContext.captureScreenshot", arguments, &picture)
	return picture.Data, err
}

func (t *tab) Resize(ctx context.Context, width, height int) error {
	return t.do(ctx, "browsingContext.setViewport", params{"viewport": params{"width": width, "height": height}})
}

func (t *tab) Close(ctx context.Context) error {
	if err := t.do(ctx, "browsingContext.close", params{}); !errors.Is(err, provider.ErrClosed) {
		return err
	}
	return nil
}

// removeFrame forgets a frame and those in it. The caller holds the lock.
func (t *tab) removeFrame(gone *frame) {
	t.removeChildren(gone)
	t.frames = slices.DeleteFunc(t.frames, func(f *frame) bool { return f == gone })
	delete(t.c.frames, gone.id)
	gone.leaveDocument()
}

func (t *tab) removeChildren(parent *frame) {
	for _, f := range slices.Clone(t.frames) {
		if f.parent == parent {
			t.removeFrame(f)
			t.emit(f.step(provider.Stopped, ""))
		}
	}
}

func (f *frame) leaveDocument() {
	if f.documents++; f.world != nil {
		f.world.leave()
		f.world = nil
	}
}

func (f *frame) step(step provider.NavigationStep, url string) provider.Navigation {
	return provider.Navigation{Step: step, Frame: provider.FrameID(f.id), Main: f.parent == nil, URL: url}
}
