package fake

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync/atomic"

	"github.com/browser/browser/provider"
)

var errEmpty = errors.New("a fake page has no content")

type browserContext struct {
	browser *browser
	opts    provider.ContextOptions
	pages   atomic.Int64
}

func (c *browserContext) NewPage(ctx context.Context) (provider.Page, error) {
	if err := c.browser.before(ctx, "NewPage"); err != nil {
		return nil, err
	}
	p := &page{context: c, id: provider.PageID(strconv.FormatInt(c.pages.Add(1), 10))}
	p.document.Store(&document{url: "about:blank"})
	p.emit(provider.PageOpened{Page: p})
	return p, nil
}

func (c *browserContext) State(context.Context) (*provider.State, error) {
	return cmp.Or(c.opts.State, &provider.State{}), nil
}

func (c *browserContext) Close(context.Context) error {
	p := c.browser.provider
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.contexts, c)
	return nil
}

type page struct {
	context  *browserContext
	id       provider.PageID
	document atomic.Pointer[document]
}

func (p *page) emit(detail provider.Detail) {
	p.context.opts.OnEvent(provider.Event{Page: p.id, Detail: detail})
}

func (p *page) Navigate(ctx context.Context, url string) error {
	if err := p.context.browser.before(ctx, "Navigate"); err != nil {
		return err
	}
	p.document.Store(&document{url: url})
	p.emit(provider.Navigation{Step: provider.Committed, Frame: "main", Main: true, URL: url})
	return nil
}

func (p *page) Press(ctx context.Context, _ ...string) error {
	return p.context.browser.before(ctx, "Press")
}

func (p *page) Close(context.Context) error {
	p.emit(provider.PageClosed{})
	return nil
}

func (p *page) Script(context.Context, provider.FrameID) (provider.Script, error) {
	return p.document.Load(), nil
}

func (p *page) ID() provider.PageID { return p.id }
func (*page) Frames(context.Context) ([]provider.FrameID, error) {
	return []provider.FrameID{"main"}, nil
}
func (*page) Traverse(context.Context, int) error                               { return provider.ErrNoHistory }
func (*page) Evaluate(context.Context, string) (json.RawMessage, error)         { return nil, errEmpty }
func (*page) Screenshot(context.Context, *provider.Rect) ([]byte, error)        { return nil, errEmpty }
func (*page) StopLoading(context.Context) error                                 { return nil }
func (*page) Interrupt(context.Context, provider.FrameID) error                 { return nil }
func (*page) Resize(context.Context, int, int) error                            { return nil }
func (*page) Activate(context.Context) error                                    { return nil }
func (*page) Click(context.Context, provider.Point, provider.Button, int) error { return nil }
func (*page) MoveMouse(context.Context, provider.Point) error                   { return nil }
func (*page) HoldMouse(context.Context, bool) error                             { return nil }
func (*page) Wheel(context.Context, provider.Point) error                       { return nil }
func (*page) InsertText(context.Context, string) error                          { return nil }

// A document answers as the library's script would in an empty page that has loaded.
type document struct{ url string }

func (d *document) Call(_ context.Context, method, _ string, _ ...provider.NodeID) (string, error) {
	var result any
	switch method {
	case "loaded":
		result = true
	case "snapshot", "pageFacts":
		result = map[string]any{"url": d.url, "elements": 1}
	case "arm", "probe":
	default:
		return "", errEmpty
	}
	encoded, err := json.Marshal(map[string]any{"result": result})
	return string(encoded), err
}

func (*document) Inspect(context.Context, string, string) ([]provider.Element, error) {
	return nil, nil
}

func (*document) Listeners(context.Context) (map[provider.NodeID][]string, error) {
	return map[provider.NodeID][]string{}, nil
}
