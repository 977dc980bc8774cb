package drive

import (
	"context"

	"github.com/browser/browser/provider"
)

// newContext makes the kind of context that the options ask for.
func (o *Options) newContext(ctx context.Context, b provider.Browser, wanted provider.ContextOptions) (provider.Context, error) {
	o.noteDroppedCookies(wanted.State)
	if !o.IgnoreHTTPSErrors {
		return b.NewContext(ctx, wanted)
	}
	insecure, ok := b.(provider.InsecureBrowser)
	if !ok {
		return nil, o.unsupported(provider.BadCertificates)
	}
	return insecure.NewInsecureContext(ctx, wanted)
}

// noteDroppedCookies tells of the cookies that a browser leaves out without an error.
func (o *Options) noteDroppedCookies(state *provider.State) {
	if state == nil {
		return
	}
	for _, c := range state.Cookies {
		if c.SameSite == "None" && !c.Secure {
			o.Notes.Addf("the cookie %s of the login state was not restored: with sameSite None it must be secure", o.Notes.Quote(c.Name))
		}
	}
}
