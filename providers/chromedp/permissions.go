package chromedp

import (
	"context"

	"github.com/chromedp/cdproto/emulation"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

func (c *browserContext) Grant(ctx context.Context, permissions []string) error {
	return devtools.Grant(ctx, c.browser.root, c.id, permissions)
}

func (c *browserContext) SetLocation(_ context.Context, at provider.Location) error {
	c.location.Store(&at)
	return nil
}

// locationSetup is what each target with a document needs to report the context's location.
func (c *browserContext) locationSetup() []devtools.Command {
	at := c.location.Load()
	if at == nil {
		return nil
	}
	return []devtools.Command{devtools.With(emulation.SetGeolocationOverride,
		emulation.SetGeolocationOverrideParams{Latitude: &at.Latitude, Longitude: &at.Longitude, Accuracy: &at.Accuracy})}
}
