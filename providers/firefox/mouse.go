package firefox

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/browser/browser/provider"
)

// doubleClickTime is longer than the time in which Firefox takes two clicks on one spot for a double one.
const doubleClickTime = time.Second

// A pointer is the mouse or the finger of a tab.
type pointer struct {
	at    provider.Point
	route route // its entries only; nil until it has moved
	held  bool  // its route stays, as a browser's does
}

// aim puts a pointer at a point, and returns the entries of its route.
func (t *tab) aim(ctx context.Context, p *pointer, at provider.Point) (route, error) {
	t.c.mu.Lock()
	way, held := p.route, p.held && t.c.frames[p.route.last().id] != nil
	t.c.mu.Unlock()
	if !held {
		found, err := t.routeTo(ctx, &at)
		if err != nil {
			return nil, err
		}
		way = found.entries()
	}
	if end := way.last(); held && len(way) > 1 {
		if there := end.Into.Point(at); there.X < 0 || there.Y < 0 || there.X > end.Width || there.Y > end.Height {
			return nil, provider.DragsOutOfFrames // Firefox takes no point outside the viewport
		}
	}
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	p.at, p.route = at, way
	return way, nil
}

// grip presses or releases a pointer, and returns the frame that it is in.
func (t *tab) grip(p *pointer, down bool) *frame {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	if p.held = down && p.route != nil; p.route == nil || t.c.frames[p.route.last().id] == nil {
		return t.own
	}
	return p.route.last().frame
}

// place returns where a point of the tab is in the frame. A frame's border is taken for its edge.
func (s stop) place(at provider.Point) provider.Point {
	if at = s.Into.Point(at); s.parent != nil {
		at = provider.Point{X: min(at.X, s.Width-1), Y: min(at.Y, s.Height-1)}
	}
	return provider.Point{X: max(0, at.X), Y: max(0, at.Y)}
}

func move(to provider.Point) params {
	return params{"type": "pointerMove", "x": to.X, "y": to.Y, "duration": 0}
}

// approach moves the mouse over the frames around a point, which see it on the way in, and returns the one that it is for.
func (t *tab) approach(ctx context.Context, at provider.Point) (stop, error) {
	way, err := t.aim(ctx, &t.mouse, at)
	if err != nil {
		return stop{}, err
	}
	for _, outer := range way[:len(way)-1] {
		if err := outer.moveMouse(ctx, at); err != nil && !errors.Is(err, provider.ErrDocumentGone) {
			return stop{}, err
		}
	}
	return way.last(), nil
}

// leaveMouse notes where the frame's mouse is, and reports whether it was there already.
func (f *frame) leaveMouse(at provider.Point) (already bool) {
	f.tab.c.mu.Lock()
	defer f.tab.c.mu.Unlock()
	already, f.mouse = f.mouse == at, at
	return already
}

func (s stop) moveMouse(ctx context.Context, to provider.Point) error {
	// Firefox drops a move to where the mouse is, and a page that was busy needs to hear it again.
	if to = s.place(to); s.leaveMouse(to) {
		return s.perform(ctx, source("pointer", move(provider.Point{X: math.Abs(to.X - 1), Y: to.Y}), move(to)))
	}
	return s.perform(ctx, source("pointer", move(to)))
}

func (t *tab) MoveMouse(ctx context.Context, to provider.Point) error {
	end, err := t.approach(ctx, to)
	if err != nil {
		return err
	}
	return end.moveMouse(ctx, to)
}

func (t *tab) HoldMouse(ctx context.Context, down bool) error {
	return t.grip(&t.mouse, down).perform(ctx, source("pointer", params{"type": map[bool]string{true: "pointerDown", false: "pointerUp"}[down], "button": 0}))
}

func (t *tab) Click(ctx context.Context, at provider.Point, button provider.Button, count int) error {
	return t.ClickHolding(ctx, at, button, count, nil)
}

func (t *tab) ClickHolding(ctx context.Context, at provider.Point, button provider.Button, count int, modifiers []string) error {
	end, err := t.approach(ctx, at)
	if err != nil {
		return err
	}
	at = end.place(at)
	t.c.mu.Lock()
	recent := time.Since(end.lastClick) < doubleClickTime
	end.lastClick = time.Now()
	t.c.mu.Unlock()
	if end.leaveMouse(at) && recent {
		if err := end.endClickSeries(ctx); err != nil {
			return err
		}
	}
	number := slices.Index([]provider.Button{provider.Left, provider.Middle, provider.Right}, button)
	actions := []params{move(at)}
	for range count {
		actions = append(actions, params{"type": "pointerDown", "button": number}, params{"type": "pointerUp", "button": number})
	}
	if len(modifiers) == 0 {
		return end.perform(ctx, source("pointer", actions...))
	}
	// The actions of several sources run in step.
	pauses := func(n int) []params { return slices.Repeat([]params{{"type": "pause"}}, n) }
	down, up := keyActions(modifiers)
	return end.perform(ctx, source("key", slices.Concat(down, pauses(len(actions)), up)...), source("pointer", append(pauses(len(down)), actions...)...))
}

// endClickSeries keeps the next click from being a double one. The command for that would let go of held keys too.
func (f *frame) endClickSeries(ctx context.Context) error {
	if len(f.tab.heldKeys()) == 0 {
		return f.tab.call(ctx, "input.releaseActions", params{"context": f.id}, nil)
	}
	select {
	case <-time.After(doubleClickTime):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// Wheel passes on to the outer frames what the inner ones have no use for.
func (t *tab) Wheel(ctx context.Context, by provider.Point) error {
	t.c.mu.Lock()
	at := t.mouse.at
	t.c.mu.Unlock()
	way, err := t.routeTo(ctx, &at)
	for _, s := range slices.Backward(way.entries()) {
		if took, err := s.turnWheel(ctx, s.place(at), by); took || err != nil {
			return err
		}
	}
	return err
}

func (f *frame) turnWheel(ctx context.Context, at, by provider.Point) (took bool, err error) {
	turn := source("wheel", params{"type": "scroll", "x": math.Floor(at.X), "y": math.Floor(at.Y), "deltaX": math.Round(by.X), "deltaY": math.Round(by.Y)})
	if f.parent == nil {
		return true, f.perform(ctx, turn)
	}
	_, err = f.tab.run(ctx, f.id, params{"functionDeclaration": "() => {" + routeScript + "\nglobalThis.wheel = watchWheel() }"})
	if err = errors.Join(err, f.perform(ctx, turn)); err != nil {
		return false, err
	}
	answer, err := f.tab.run(ctx, f.id, params{"expression": "wheel.took()"})
	return string(answer.Value) == "true", err
}

func (t *tab) Touch(ctx context.Context, at provider.Point) error {
	t.c.mu.Lock()
	down := t.finger.held
	t.c.mu.Unlock()
	way, err := t.aim(ctx, &t.finger, at)
	if err != nil {
		return err
	}
	actions := []params{move(way.last().place(at))}
	if !down {
		actions = append(actions, params{"type": "pointerDown", "button": 0})
	}
	return t.grip(&t.finger, true).perform(ctx, touches(actions...))
}

func (t *tab) Lift(ctx context.Context) error {
	return t.grip(&t.finger, false).perform(ctx, touches(params{"type": "pointerUp", "button": 0}))
}

func touches(actions ...params) params {
	return params{"type": "pointer", "id": "finger", "parameters": params{"pointerType": "touch"}, "actions": actions}
}
