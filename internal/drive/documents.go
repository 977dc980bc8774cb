package drive

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

const (
	// frameLimit is how many frames one snapshot reads, and how many more an action watches.
	frameLimit = 100
	// commitLag is the time that the event of a new document gets to follow the failure of a call to the old one.
	commitLag = 5 * time.Millisecond
)

// documents finds the [Document] that a frame shows. The state says which are
// still shown. Frames are read in parallel, hence the lock.
type documents struct {
	opts  *Options
	state *tabs.State
	strip *strip
	calls *supervisor

	mu    sync.Mutex
	known map[int]*Document // by ID; some may have gone
}

// in returns the document that a frame shows now.
func (all *documents) in(ctx context.Context, t *tabs.Tab, frame provider.FrameID) (*Document, error) {
	var script provider.Script
	if err := all.calls.script(ctx, t, frame, func(ctx context.Context) error {
		id, err := frameID(ctx, t, frame)
		if err == nil {
			script, err = t.Page.Script(ctx, id)
		}
		return err
	}); err != nil {
		return nil, err
	}
	id := t.Document(frame, script)
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.known[id] == nil {
		maps.DeleteFunc(all.known, func(_ int, d *Document) bool { return !d.isShown() })
		all.known[id] = &Document{Client: inpage.NewClient(supervisedScript{script, all.calls, t, frame}), all: all, id: id, tab: t, frame: frame}
	}
	return all.known[id], nil
}

func frameID(ctx context.Context, t *tabs.Tab, frame provider.FrameID) (provider.FrameID, error) {
	if frame != tabs.MainFrame {
		return frame, nil
	}
	frames, err := t.Page.Frames(ctx)
	if err != nil {
		return "", err
	}
	return frames[0], nil
}

// byID returns a document that is still shown, or nil.
func (all *documents) byID(id int) *Document {
	all.mu.Lock()
	defer all.mu.Unlock()
	if d := all.known[id]; d != nil && d.isShown() {
		return d
	}
	return nil
}

// shownIn returns the documents of a tab that have been read or armed.
func (all *documents) shownIn(t *tabs.Tab) []*Document {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(all.known)), func(d *Document) bool { return d.tab != t || !d.isShown() })
}

// embedded returns the documents of a tab whose place in another a snapshot has seen.
func (all *documents) embedded(t *tabs.Tab) (found []*Document) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, d := range all.known {
		if d.tab == t && d.parent != nil && d.isShown() {
			found = append(found, d)
		}
	}
	return found
}

// childFrames lists the frames of a tab, other than its own, that an action
// watches: those that the caller has seen, and so many more.
func (all *documents) childFrames(ctx context.Context, t *tabs.Tab) ([]provider.FrameID, error) {
	var frames []provider.FrameID
	if err := all.calls.command(ctx, t, func(ctx context.Context) (err error) {
		frames, err = t.Page.Frames(ctx)
		return err
	}); err != nil {
		return nil, err
	}
	t.KeepFrames(frames)
	seen, room := map[provider.FrameID]bool{}, frameLimit
	for _, d := range all.embedded(t) {
		seen[d.frame] = true
	}
	return slices.DeleteFunc(frames[1:], func(frame provider.FrameID) bool {
		if seen[frame] {
			return false
		}
		room--
		return room < 0
	}), nil
}

// withMain calls f with the current tab's document, and again for a while if that is replaced meanwhile.
func (all *documents) withMain(ctx context.Context, patience time.Duration, f func(*Document) error) error {
	for deadline := time.Now().Add(patience); ; {
		t, err := all.strip.current(ctx)
		if err != nil {
			return err
		}
		d, err := all.in(ctx, t, tabs.MainFrame)
		if err == nil {
			err = all.strip.keepToPolicy(ctx, t)
		}
		if err == nil {
			err = f(d)
		}
		if !isPassing(err) {
			return err
		}
		if time.Now().After(deadline) {
			return errNavigating
		}
		if err := Pause(ctx, commitLag); err != nil {
			return err
		}
		all.calls.awaitDocument(ctx, t, time.Until(deadline))
	}
}

// Pause waits for a time, or until ctx ends.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
