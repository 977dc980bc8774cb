package drive

import (
	"context"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// grant gives a new context its permissions and its location.
func (w *Window) grant(ctx context.Context) error {
	if at := w.opts.Location; at != nil {
		setter, ok := w.context.(provider.LocationSetter)
		if !ok {
			return w.opts.unsupported(provider.Locations)
		}
		if err := setter.SetLocation(ctx, *at); err != nil {
			return err
		}
	}
	if len(w.opts.Permissions) == 0 {
		return nil
	}
	granter, ok := w.context.(provider.Granter)
	if !ok {
		return w.opts.unsupported(provider.Permissions)
	}
	return granter.Grant(ctx, w.opts.Permissions)
}

func (o *Options) unsupported(gap provider.Gap) error {
	return fault.Unsupported.Errorf("the %s provider cannot %w", o.Provider, gap)
}
