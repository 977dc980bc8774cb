package drive

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

const (
	// linger is how long the camera runs after its last picture was taken, for the viewer to ask for the next.
	linger = 2 * time.Second
	// shotGap is the least time between two screenshots, and before a failed screencast is tried again.
	shotGap = 100 * time.Millisecond
	// shotPatience is how long a page that is loading, busy or behind a dialog gets for one.
	shotPatience = 3 * time.Second
)

// A Frame is a picture of the current tab, as a JPEG or a PNG.
type Frame struct{ Image []byte }

// A camera films the current tab while somebody wants its pictures. It takes no part in the window's calls.
type camera struct {
	opts       *Options
	state      *tabs.State
	background *background

	mu       sync.Mutex
	running  bool
	waiting  int
	lastWant time.Time
	latest   *Frame
	changed  chan struct{} // closed and replaced with latest
}

// NextFrame returns the latest picture once that is another than last, which may be nil. A
// slow caller misses those in between. It may be called at any time, and fails when the window closes.
func (w *Window) NextFrame(ctx context.Context, last *Frame) (*Frame, error) {
	c := w.camera
	c.want(1)
	defer c.want(-1)
	for {
		c.mu.Lock()
		latest, changed := c.latest, c.changed
		c.mu.Unlock()
		if latest != nil && latest != last {
			return latest, nil
		}
		select {
		case <-changed:
		case <-c.background.alive.Done():
			return nil, provider.ErrClosed
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *camera) want(more int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting, c.lastWant = c.waiting+more, time.Now(); !c.running {
		c.running = true
		c.background.start(c.run)
	}
}

func (c *camera) isWanted() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.waiting > 0 || time.Since(c.lastWant) < linger
}

// goesOn is isWanted that also stops the camera, with no gap for a viewer to come in between.
func (c *camera) goesOn() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running = c.waiting > 0 || time.Since(c.lastWant) < linger; !c.running {
		c.latest = nil
	}
	return c.running
}

// run films one tab after another.
func (c *camera) run(ctx context.Context) {
	for ctx.Err() == nil && c.goesOn() {
		t := c.state.Current()
		take, cut := context.WithCancel(ctx)
		var filming sync.WaitGroup
		if t != nil {
			filming.Go(func() { c.film(take, t.Page) })
		}
		for left := false; !left && ctx.Err() == nil && c.isWanted(); {
			left = await(ctx, c.state, linger, func() bool { return c.state.Current() != t })
		}
		cut()
		filming.Wait()
	}
}

// film ignores errors. A page between documents gives some, and the viewer hears in other ways of one that has gone.
func (c *camera) film(ctx context.Context, page provider.Page) {
	caster, lacking := need[provider.Screencaster](c.opts, page, provider.Screencasts)
	for gap := time.Duration(0); Pause(ctx, gap) == nil && ctx.Err() == nil; {
		if gap = shotGap; lacking == nil {
			_ = caster.Screencast(ctx, c.show)
			continue
		}
		began := time.Now()
		brief, cancel := context.WithTimeout(ctx, shotPatience)
		if image, err := page.Screenshot(brief, nil); err == nil {
			c.show(image)
			gap = max(gap, 2*time.Since(began)) // two thirds of the browser's time stay the agent's
		}
		cancel()
	}
}

func (c *camera) show(image []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest == nil || !bytes.Equal(c.latest.Image, image) {
		close(c.changed)
		c.latest, c.changed = &Frame{image}, make(chan struct{})
	}
}
