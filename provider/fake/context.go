package fake

import (
	"cmp"
	"context"
	"strconv"
	"sync/atomic"

	"github.com/browser/browser/provider"
)

type browserContext struct {
	browser *browser
	opts    provider.ContextOptions
	pages   atomic.Int64
}

func (c *browserContext) NewPage(ctx context.Context) (provider.Page, error) {
	if err := c.browser.before(ctx, "NewPage"); err != nil {
		return nil, err
	}
	t := &tab{context: c, id: provider.PageID(strconv.FormatInt(c.pages.Add(1), 10))}
	t.history, t.shown = []string{blank}, t.load(blank)
	t.emit(provider.PageOpened{Page: t})
	return t, nil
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
