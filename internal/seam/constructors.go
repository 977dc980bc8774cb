package seam

import (
	"cmp"
	"context"

	"github.com/browser/browser/provider"
)

// Launch starts a browser whose NewContext reads all its options. The provider has the abilities that opts want.
func Launch(ctx context.Context, p provider.Provider, opts provider.LaunchOptions) (provider.Browser, error) {
	if _, ok := As[provider.Able](p); ok {
		return p.Launch(ctx, opts)
	}
	var b provider.Browser
	var err error
	if Wanted(opts) == nil {
		b, err = p.Launch(ctx, opts)
	} else {
		b, err = Construct(ctx, p, opts)
	}
	if _, isOwn := b.(*ownBrowser); err != nil || isOwn {
		return b, err
	}
	return undeclaredBrowser{b}, nil
}

// An undeclaredBrowser is that of a provider that knows nothing of [provider.ContextOptions.IgnoreHTTPSErrors].
type undeclaredBrowser struct{ provider.Browser }

func (b undeclaredBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	if !opts.IgnoreHTTPSErrors {
		return b.Browser.NewContext(ctx, opts)
	}
	insecure, ok := b.Browser.(provider.InsecureBrowser)
	if !ok {
		return nil, provider.BadCertificates
	}
	return insecure.NewInsecureContext(ctx, opts)
}

// Construct is Launch for a provider that has the constructor which opts call for:
// a [provider.Attacher], a [provider.ProfileOpener], or else a [provider.ArgsLauncher].
func Construct(ctx context.Context, p provider.Provider, opts provider.LaunchOptions) (provider.Browser, error) {
	local := cmp.Or(opts.Local, &provider.Local{})
	opts.Local = nil
	switch {
	case opts.Remote != nil && opts.Remote.Attach:
		return &ownBrowser{open: func(ctx context.Context, own provider.ContextOptions) (provider.Browser, provider.Context, error) {
			return p.(provider.Attacher).Attach(ctx, opts, own)
		}}, nil
	case local.Profile != "":
		return &ownBrowser{open: func(ctx context.Context, own provider.ContextOptions) (provider.Browser, provider.Context, error) {
			return p.(provider.ProfileOpener).OpenProfile(ctx, provider.ProfileOptions{
				Launch: opts, Args: local.Args, Dir: local.Profile, Context: own, IgnoreHTTPSErrors: own.IgnoreHTTPSErrors,
			})
		}}, nil
	}
	return p.(provider.ArgsLauncher).LaunchWithArgs(ctx, opts, local.Args)
}

// An ownBrowser starts only when its one context is asked for, since a profile takes its proxy at the start.
type ownBrowser struct {
	open    func(context.Context, provider.ContextOptions) (provider.Browser, provider.Context, error)
	running provider.Browser // nil until then
}

func (b *ownBrowser) NewContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	running, own, err := b.open(ctx, opts)
	if err != nil {
		return nil, err
	}
	b.running = running
	return own, nil
}

func (b *ownBrowser) Done() <-chan struct{} {
	if b.running == nil {
		return nil
	}
	return b.running.Done()
}

func (b *ownBrowser) Close() error {
	if b.running == nil {
		return nil
	}
	return b.running.Close()
}
