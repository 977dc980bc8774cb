package drive

import (
	"context"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// newContext makes a context, and tells of what the provider will leave out of it.
func (o *Options) newContext(ctx context.Context, b provider.Browser, wanted provider.ContextOptions) (provider.Context, error) {
	if wanted.IgnoreHTTPSErrors && o.lacks(provider.BadCertificates) {
		return nil, provider.BadCertificates
	}
	if wanted.Emulation.UserAgent != "" && o.lacks(provider.ClientHints) {
		o.Notes.Addf("the %s provider cannot %v, so a site that goes by those sees none", o.Provider, provider.ClientHints)
	}
	return b.NewContext(ctx, wanted)
}

// grant gives a new context its permissions and its location.
func (w *Window) grant(ctx context.Context) error {
	if at := w.opts.Location; at != nil {
		setter, err := need[provider.LocationSetter](w.opts, w.context, provider.Locations)
		if err != nil {
			return err
		}
		if err := setter.SetLocation(ctx, *at); err != nil {
			return err
		}
	}
	if len(w.opts.Permissions) == 0 {
		return nil
	}
	granter, err := need[provider.Granter](w.opts, w.context, provider.Permissions)
	if err != nil {
		return err
	}
	return granter.Grant(ctx, w.opts.Permissions)
}

// block keeps a new context from loading the kinds of resource that are not wanted.
func (w *Window) block(ctx context.Context) error {
	if len(w.opts.Blocked) == 0 {
		return nil
	}
	blocker, err := need[provider.Blocker](w.opts, w.context, provider.Blocking)
	if err != nil {
		return err
	}
	return blocker.Block(ctx, w.opts.Blocked)
}

func (w *Window) changeCookies(ctx context.Context, change func(context.Context, provider.CookieJar) error) error {
	jar, err := need[provider.CookieJar](w.opts, w.context, provider.CookieChanges)
	if err != nil {
		return err
	}
	t, err := w.strip.current(ctx)
	if err != nil {
		return err
	}
	return w.calls.command(ctx, t, func(ctx context.Context) error { return change(ctx, jar) })
}

// SetOffline returns the action that cuts the network off, or restores it. The page may react to that.
func SetOffline(offline bool) *Action {
	return &Action{manner: manner{needsAnswer: true}, Send: func(ctx context.Context, r *Run) error {
		return r.w.calls.command(ctx, r.tab, func(ctx context.Context) error { return r.w.setOffline(ctx, offline) })
	}}
}

func (w *Window) setOffline(ctx context.Context, offline bool) error {
	setter, err := need[provider.OfflineSetter](w.opts, w.context, provider.Offline)
	if err != nil {
		return err
	}
	w.opts.Offline = offline
	return setter.SetOffline(ctx, offline)
}

// Offline reports whether the network is cut off.
func (w *Window) Offline() bool { return w.opts.Offline }

// SetCookies adds cookies to the context.
func (w *Window) SetCookies(ctx context.Context, cookies []provider.Cookie) error {
	return w.changeCookies(ctx, func(ctx context.Context, jar provider.CookieJar) error { return jar.SetCookies(ctx, cookies) })
}

// ClearCookies removes them all.
func (w *Window) ClearCookies(ctx context.Context) error {
	if w.opts.Borrowed {
		return fault.InvalidArgument.Errorf("that would sign the attached browser's own user out of every site; set a cookie that has expired to remove that one")
	}
	w.unrestored = nil
	return w.changeCookies(ctx, func(ctx context.Context, jar provider.CookieJar) error { return jar.ClearCookies(ctx) })
}
