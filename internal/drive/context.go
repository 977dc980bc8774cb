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

// changeContext calls f with the context as the optional interface of an ability.
func changeContext[T any](ctx context.Context, w *Window, ability provider.Ability, f func(context.Context, T) error) error {
	able, err := need[T](w.opts, w.context, ability)
	if err != nil {
		return err
	}
	t, err := w.strip.current(ctx)
	if err != nil {
		return err
	}
	return w.calls.command(ctx, t, func(ctx context.Context) error { return f(ctx, able) })
}

// SetOffline returns the action that cuts the network off, or restores it. The page may react to that.
func SetOffline(offline bool) *Action {
	return &Action{manner: manner{needsAnswer: true}, Send: func(ctx context.Context, r *Run) error {
		return changeContext(ctx, r.w, provider.Offline, func(ctx context.Context, setter provider.OfflineSetter) error { return setter.SetOffline(ctx, offline) })
	}}
}

// SetCookies adds cookies to the context.
func (w *Window) SetCookies(ctx context.Context, cookies []provider.Cookie) error {
	return changeContext(ctx, w, provider.CookieChanges, func(ctx context.Context, jar provider.CookieJar) error { return jar.SetCookies(ctx, cookies) })
}

// ClearCookies removes them all.
func (w *Window) ClearCookies(ctx context.Context) error {
	if w.opts.Borrowed {
		return fault.InvalidArgument.Errorf("that would sign the attached browser's own user out of every site; set a cookie that has expired to remove that one")
	}
	w.unrestored = nil
	return changeContext(ctx, w, provider.CookieChanges, func(ctx context.Context, jar provider.CookieJar) error { return jar.ClearCookies(ctx) })
}
