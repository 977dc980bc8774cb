package playwright

import (
	"context"
	"errors"
	"strings"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

func (t *tab) Click(ctx context.Context, at provider.Point, button provider.Button, count int) error {
	return do(ctx, func() error {
		return t.page.Mouse().Click(at.X, at.Y, pw.MouseClickOptions{Button: (*pw.MouseButton)(&button), ClickCount: &count})
	})
}

func (t *tab) ClickHolding(ctx context.Context, at provider.Point, button provider.Button, count int, keys []string) error {
	return do(ctx, func() (err error) {
		// The keys come up even if the caller has given up meanwhile.
		for _, key := range keys {
			err = errors.Join(err, t.page.Keyboard().Down(key))
			defer t.page.Keyboard().Up(key) //nolint:errcheck // it fails only with the page
		}
		return errors.Join(err, t.Click(context.WithoutCancel(ctx), at, button, count))
	})
}

func (t *tab) MoveMouse(ctx context.Context, to provider.Point) error {
	return do(ctx, func() error { return t.page.Mouse().Move(to.X, to.Y) })
}

func (t *tab) HoldMouse(ctx context.Context, down bool) error {
	return t.HoldButton(ctx, provider.Left, down, 1)
}

func (t *tab) HoldButton(ctx context.Context, button provider.Button, down bool, count int) error {
	options := pw.MouseDownOptions{Button: (*pw.MouseButton)(&button), ClickCount: &count}
	return do(ctx, func() error {
		if down {
			return t.page.Mouse().Down(options)
		}
		return t.page.Mouse().Up(pw.MouseUpOptions(options))
	})
}

func (t *tab) Wheel(ctx context.Context, by provider.Point) error {
	return do(ctx, func() error { return t.page.Mouse().Wheel(by.X, by.Y) })
}

func (t *tab) Press(ctx context.Context, keys ...string) error {
	return do(ctx, func() error { return t.page.Keyboard().Press(strings.Join(keys, "+")) })
}

// HoldKey gives a modifier to Playwright, whose mouse and keys must know of it.
func (t *tab) HoldKey(ctx context.Context, key string, down bool) error {
	if keys.Modifier(key) == "" {
		return t.Page.HoldKey(ctx, key, down)
	}
	t.TrackKey(key, down)
	return do(ctx, func() error {
		if down {
			return t.page.Keyboard().Down(key)
		}
		return t.page.Keyboard().Up(key)
	})
}

func (t *tab) InsertText(ctx context.Context, text string) error {
	return do(ctx, func() error { return t.page.Keyboard().InsertText(text) })
}
