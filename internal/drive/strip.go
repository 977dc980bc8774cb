package drive

import (
	"context"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// A strip opens, stops and closes tabs.
type strip struct {
	opts    *Options
	state   *tabs.State
	context provider.Context
	opened  []*tabs.Tab // by us, among borrowed ones
}

// current returns a working tab. It opens a blank one if it must.
func (s *strip) current(ctx context.Context) (*tabs.Tab, error) {
	t := s.state.Current()
	switch {
	case t == nil:
		return s.open(ctx)
	case t.Facts().Crashed:
		return s.replace(ctx, t, "crashed")
	}
	return t, nil
}

// at returns the tab that the caller knows by a number.
func (s *strip) at(index int) (*tabs.Tab, error) {
	all := s.state.All()
	if index < 0 || index >= len(all) {
		return nil, fault.InvalidArgument.Errorf("there is no tab %d; the tabs are numbered 0 to %d, and tabs lists them", index, len(all)-1)
	}
	return all[index], nil
}

// open opens a blank tab, which becomes the current one.
func (s *strip) open(ctx context.Context) (*tabs.Tab, error) {
	ctx, cancel := context.WithTimeout(ctx, max(s.opts.NavigationTimeout, s.opts.freezeLimit()))
	defer cancel()
	s.state.Reserve()
	page, err := s.context.NewPage(ctx)
	if err != nil {
		s.state.Claim(nil)
		return nil, err
	}
	if t := s.state.Claim(page); t != nil {
		if s.opts.Borrowed {
			s.opened = append(s.opened, t)
		}
		return t, nil
	}
	return nil, provider.ErrClosed
}

// replace renews a tab that is past saving.
func (s *strip) replace(ctx context.Context, old *tabs.Tab, why string) (*tabs.Tab, error) {
	s.opts.Notes.Addf("the tab at %s %s and was replaced by a blank one; its page, history and refs are lost, cookies are kept",
		s.opts.Notes.Quote(old.Facts().URL), why)
	return s.renew(ctx, old)
}

// renew puts a blank tab in the place of another.
func (s *strip) renew(ctx context.Context, old *tabs.Tab) (*tabs.Tab, error) {
	index := old.Index()
	if s.opts.Borrowed {
		old.Forget()
	} else {
		s.close(ctx, old)
	}
	t, err := s.open(ctx)
	if err == nil {
		t.MoveBack(index)
	}
	return t, err
}

func (s *strip) close(ctx context.Context, t *tabs.Tab) {
	t.Forget()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.opts.ActionTimeout)
	defer cancel()
	_ = t.Page.Close(ctx) // at worst it closes with the context
}

// closeUnused closes the tabs that we opened in a person's browser and that show nothing.
func (s *strip) closeUnused(ctx context.Context) {
	for _, t := range s.opened {
		// A browser may exit with its last tab.
		if facts := t.Facts(); facts.URL == tabs.Blank && !facts.Closed && len(s.state.All()) > 1 {
			s.close(ctx, t)
		}
	}
}

func (s *strip) stopLoading(ctx context.Context, t *tabs.Tab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recovery)
	defer cancel()
	_ = t.Page.StopLoading(ctx) // what matters is whether the next call gets through
	t.EndNavigation()
}

// keepToPolicy closes a tab that reached a forbidden page without a request,
// as it can from a prefetch or a service worker.
func (s *strip) keepToPolicy(ctx context.Context, t *tabs.Tab) error {
	url := t.Facts().URL
	why := "is not in AllowedDomains"
	if s.opts.Policy.Bars(url) {
		why = "is the live view's" // and was there before its first link
	} else if !tabs.IsWeb(url) || !s.opts.Policy.LimitsPages() || s.opts.Policy.CheckPage(url) == nil {
		return nil
	}
	if _, err := s.replace(ctx, t, why+" ("+string(fault.URLNotAllowed)+")"); err != nil {
		return err
	}
	return errTabClosed
}
