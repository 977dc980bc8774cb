package playwright

import (
	"context"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/provider"
)

// Grant leaves the work to identify. Playwright's own way would deny every other permission.
func (c *browserContext) Grant(_ context.Context, permissions []string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.permissions = permissions
	return nil
}

func (c *browserContext) SetLocation(ctx context.Context, at provider.Location) error {
	return do(ctx, func() error {
		return c.context.SetGeolocation(&pw.Geolocation{Latitude: at.Latitude, Longitude: at.Longitude, Accuracy: &at.Accuracy})
	})
}
