package devtools

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
)

// Grant gives every origin of a context permissions. It sets them one by one,
// because Browser.grantPermissions would deny all the others.
func Grant(ctx context.Context, root Session, id cdp.BrowserContextID, permissions []string) error {
	for _, name := range permissions {
		permission := &browser.PermissionDescriptor{Name: name}
		if name == "midi-sysex" {
			permission.Name, permission.Sysex = "midi", true
		}
		if err := Do(ctx, root, browser.SetPermission, browser.SetPermissionParams{
			Permission: permission, Setting: browser.PermissionSettingGranted, BrowserContextID: id,
		}); err != nil {
			return fmt.Errorf("granting %s: %w", name, err)
		}
	}
	return nil
}
