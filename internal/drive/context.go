package drive

import (
	"context"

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
