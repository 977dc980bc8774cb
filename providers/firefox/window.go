package firefox

import (
	"context"

	"github.com/browser/browser/provider"
)

// A home is the window that Firefox starts with. Its blank tab keeps it open, so
// that tab after tab can use it, for about two thirds of what a new window costs.
type home struct {
	Context, ClientWindow string // of the blank tab; empty if we are guests, and the window a person's
	claimed               bool   // a tab is being opened in it
}

func (in *instance) findHome(ctx context.Context) error {
	if in.isGuest() {
		return nil
	}
	var tree struct{ Contexts []home }
	err := in.call(ctx, "browsingContext.getTree", params{"maxDepth": 0}, &tree)
	if len(tree.Contexts) > 0 {
		in.home = tree.Contexts[0]
	}
	return err
}

// homeIsFree is called with the lock held.
func (in *instance) homeIsFree() bool {
	for _, f := range in.frames {
		if !f.tab.hidden && f.tab.window == in.home.ClientWindow {
			return false
		}
	}
	return in.home.Context != "" && !in.home.claimed
}

// A birth is a tab that we are opening. Firefox says less of it if a process dies meanwhile.
type birth struct {
	hidden    bool   // it is for storage
	announced *tab   // nil until Firefox tells of it
	abandon   func() // ends the wait for an answer
}

// open gives each tab a window: one in the background of another would get no frames. A hidden one needs none, and must not take the focus.
func (c *userContext) open(ctx context.Context, hidden bool) (*tab, error) {
	c.opening.Lock()
	defer c.opening.Unlock()
	inner, abandon := context.WithCancel(ctx)
	defer abandon()
	born := &birth{hidden: hidden, abandon: abandon}
	c.mu.Lock()
	c.birth = born
	place := params{"type": "window", "userContext": c.id}
	atHome := !hidden && c.homeIsFree()
	if hidden {
		place["type"], place["background"] = "tab", true
	} else if atHome {
		c.home.claimed, place["type"], place["referenceContext"] = true, "tab", c.home.Context
	}
	c.mu.Unlock()
	var created struct{ Context string }
	err := c.moveFocus(ctx, func() error { return c.call(inner, "browsingContext.create", place, &created) })
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && born.announced == nil {
		untold := &event{Context: created.Context, UserContext: c.id}
		if atHome {
			untold.ClientWindow = c.home.ClientWindow
		}
		c.created(untold)
	}
	if c.birth = nil; atHome {
		c.home.claimed = false
	}
	switch f := c.frames[created.Context]; {
	case inner.Err() != nil && ctx.Err() == nil: // its crash has been told
		return born.announced, nil
	case err != nil && !hasCode(err, "no such user context"):
		return nil, err
	case f == nil:
		return nil, provider.ErrClosed
	default:
		return f.tab, nil
	}
}
