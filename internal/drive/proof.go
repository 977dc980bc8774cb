package drive

import (
	"context"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// ProveProxy returns an error unless a browser does send its traffic through a
// policy's proxy. One on another machine cannot, and one under an
// administrator's proxy settings will not.
func ProveProxy(ctx context.Context, b provider.Browser, policy *egress.Policy) error {
	if !policy.NeedsProxy() {
		return nil
	}
	proxy, err := policy.Start(ctx, func(egress.Host, error) {})
	if err != nil {
		return err
	}
	defer proxy.Close()
	trial, err := b.NewContext(ctx, provider.ContextOptions{
		OnEvent: func(provider.Event) {}, Proxy: proxy.URL, Emulation: provider.Emulation{Width: 800, Height: 600, Scale: 1},
	})
	if err != nil {
		return err
	}
	defer trial.Close(ctx)
	page, err := trial.NewPage(ctx)
	if err != nil {
		return err
	}
	if _ = page.Navigate(ctx, proxy.URL); proxy.Reached() || ctx.Err() != nil {
		return ctx.Err()
	}
	return fault.PolicyUnenforceable.Errorf("the browser does not use this program's proxy, which the network policy needs; " +
		"run the browser on this machine, or set ResourceDomains to \"*\" to limit navigation only")
}
