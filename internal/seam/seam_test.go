package seam_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/seam"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/providers/firefox"
)

// An undeclared provider has every constructor, and lists how it was asked.
type undeclared struct {
	fake.Provider
	asked []string
}

func (*undeclared) Gaps() []provider.Gap { return []provider.Gap{provider.Printing} }

func (p *undeclared) LaunchWithArgs(ctx context.Context, opts provider.LaunchOptions, args []string) (provider.Browser, error) {
	p.asked = append(p.asked, fmt.Sprint("args ", args))
	b, err := p.Launch(ctx, opts)
	return insecureBrowser{b, p}, err
}

func (p *undeclared) OpenProfile(ctx context.Context, opts provider.ProfileOptions) (provider.Browser, provider.Context, error) {
	return p.own(ctx, fmt.Sprint("profile ", opts.Dir != "", opts.Args, opts.IgnoreHTTPSErrors), opts.Context)
}

func (p *undeclared) Attach(ctx context.Context, launch provider.LaunchOptions, opts provider.ContextOptions) (provider.Browser, provider.Context, error) {
	return p.own(ctx, "attach "+launch.Remote.URL, opts)
}

func (p *undeclared) own(ctx context.Context, how string, opts provider.ContextOptions) (provider.Browser, provider.Context, error) {
	p.asked = append(p.asked, how)
	b, _ := p.Launch(ctx, provider.LaunchOptions{})
	c, err := b.NewContext(ctx, opts)
	return b, c, err
}

type insecureBrowser struct {
	provider.Browser
	p *undeclared
}

func (b insecureBrowser) NewInsecureContext(ctx context.Context, opts provider.ContextOptions) (provider.Context, error) {
	b.p.asked = append(b.p.asked, "insecure")
	return b.NewContext(ctx, opts)
}

type able struct {
	fake.Provider
	abilities []provider.Ability
}

func (p *able) Abilities(provider.LaunchOptions) []provider.Ability { return p.abilities }

type wrapper struct{ provider.Provider }

func (w wrapper) Unwrap() provider.Provider { return w.Provider }

func open(t *testing.T, p provider.Provider, cfg browser.Config, insecure bool) error {
	t.Helper()
	b, err := browser.Open(t.Context(), cfg, p)
	if err != nil {
		return err
	}
	_, err = b.Session(t.Context(), "a", &browser.SessionOptions{IgnoreHTTPSErrors: insecure})
	return errors.Join(err, b.Close())
}

func TestAnUndeclaredProviderIsAskedThroughItsConstructors(t *testing.T) {
	p, args := &undeclared{}, []string{"--mute-audio"}
	err := errors.Join(
		open(t, p, browser.Config{Args: args}, true),
		open(t, p, browser.Config{Args: args, Profile: t.TempDir()}, true),
		open(t, p, browser.Config{Remote: &browser.Remote{URL: "ws://127.0.0.1:9", Attach: true}}, false),
	)
	if want := []string{"args [--mute-audio]", "insecure", "profile true [--mute-audio] true", "attach ws://127.0.0.1:9"}; err != nil || !slices.Equal(p.asked, want) {
		t.Errorf("got %q and the error %v, want %q", p.asked, err, want)
	}
	if running, _ := p.Open(); running != 0 {
		t.Errorf("%d browsers are left", running)
	}
}

func TestAnOptionThatAProviderWouldIgnoreIsRefused(t *testing.T) {
	for _, p := range []provider.Provider{&fake.Provider{}, &able{}, wrapper{&able{}}, wrapper{&undeclared{}}} {
		for gap, err := range map[provider.Gap]error{
			provider.BrowserArgs:     open(t, p, browser.Config{Args: []string{"--mute-audio"}}, false),
			provider.Profiles:        open(t, p, browser.Config{Profile: t.TempDir()}, false),
			provider.Attaching:       open(t, p, browser.Config{Remote: &browser.Remote{URL: "ws://127.0.0.1:9", Attach: true}}, false),
			provider.BadCertificates: open(t, p, browser.Config{}, true),
		} {
			if !errors.Is(err, browser.ErrUnsupported) || !errors.Is(err, gap) {
				t.Errorf("%T cannot %s, and gave the error %v", p, gap, err)
			}
		}
	}
}

func TestGapsAreFoundThroughWrappers(t *testing.T) {
	for p, want := range map[provider.Provider][]provider.Gap{
		wrapper{wrapper{&able{abilities: provider.Abilities(provider.Downloads)}}}: {provider.Downloads},
		&undeclared{}:          {provider.WebDriverServers, provider.Printing},
		wrapper{&undeclared{}}: {provider.WebDriverServers, provider.Printing, provider.BrowserArgs, provider.Profiles, provider.Attaching},
	} {
		if got := seam.Gaps(p, provider.LaunchOptions{}); !slices.Equal(got, want) {
			t.Errorf("%T: got %q, want %q", p, got, want)
		}
	}
}

func TestARefusalSaysIfOnlyARemoteBrowserHasTheGap(t *testing.T) {
	refusals := seam.RefusalsOf(firefox.Provider(), provider.LaunchOptions{Remote: &provider.Remote{}})
	if got := fmt.Sprint(refusals[provider.Downloads], "; ", refusals[provider.FileDrops], "; ", refusals[provider.Printing]); got != "download in a remote browser; drop files on a page; <nil>" {
		t.Error(got)
	}
}
