package devtools

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/provider"
)

// Cookies returns a context's cookies, each with the whole key of its partition.
func Cookies(ctx context.Context, root Session, id cdp.BrowserContextID) (cookies []provider.Cookie, err error) {
	found, err := Call(ctx, root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: id})
	for _, from := range found.Cookies {
		cookie := provider.Cookie{
			Name: from.Name, Value: from.Value, Domain: from.Domain, Path: from.Path,
			HTTPOnly: from.HTTPOnly, Secure: from.Secure, SameSite: cmp.Or(string(from.SameSite), "Lax"),
		}
		if !from.Session {
			cookie.Expires = time.UnixMilli(int64(from.Expires * 1000))
		}
		if key := from.PartitionKey; key != nil {
			cookie.PartitionKey, cookie.FirstParty = key.TopLevelSite, !key.HasCrossSiteAncestor
		}
		cookies = append(cookies, cookie)
	}
	return cookies, err
}

// SetCookies gives a context cookies. If the browser refuses one, the error names it.
func SetCookies(ctx context.Context, root Session, id cdp.BrowserContextID, cookies []provider.Cookie) error {
	params := storage.SetCookiesParams{BrowserContextID: id}
	for _, cookie := range cookies {
		params.Cookies = append(params.Cookies, cookieParam(cookie))
	}
	err := Do(ctx, root, storage.SetCookies, params)
	switch {
	case err == nil || ctx.Err() != nil || errors.Is(err, provider.ErrClosed) || len(cookies) == 0:
		return err
	case len(cookies) == 1:
		return fault.InvalidArgument.Errorf("the browser refuses the cookie %q of %q; "+
			"check its characters and size, and that it is secure if it is partitioned or its name starts with __Host- or __Secure-",
			line.Clip(cookies[0].Name, 100), line.Clip(cookies[0].Domain, 100))
	}
	// The browser refuses the whole list and does not say for which, so halve it.
	half := len(cookies) / 2
	if err := SetCookies(ctx, root, id, cookies[:half]); err != nil {
		return err
	}
	return SetCookies(ctx, root, id, cookies[half:])
}

// ClearCookies removes all of a context's.
func ClearCookies(ctx context.Context, root Session, id cdp.BrowserContextID) error {
	return Do(ctx, root, storage.ClearCookies, storage.ClearCookiesParams{BrowserContextID: id})
}

func cookieParam(from provider.Cookie) *network.CookieParam {
	cookie := &network.CookieParam{
		Name: from.Name, Value: from.Value, Domain: from.Domain, Path: from.Path,
		HTTPOnly: from.HTTPOnly, Secure: from.Secure, SameSite: network.CookieSameSite(from.SameSite),
	}
	if !from.Expires.IsZero() {
		cookie.Expires = cdp.TimeSinceEpoch(float64(from.Expires.UnixMilli()) / 1000)
	}
	if from.PartitionKey != "" {
		cookie.PartitionKey = &network.CookiePartitionKey{TopLevelSite: from.PartitionKey, HasCrossSiteAncestor: !from.FirstParty}
	}
	return cookie
}
