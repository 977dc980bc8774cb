package provider

import "context"

// This file has the interfaces by which a provider that is not [Able] is asked.
// A wrapper cannot pass these constructors on without being left out of them, so
// a new provider is [Able], and reads the options that stand for them.

// A Declarer is a [Provider] that lists its gaps, but for those of the interfaces
// [ArgsLauncher], [ProfileOpener] and [Attacher]. Package providertest checks that it has those and no others.
type Declarer interface {
	Gaps() []Gap
}

// An InsecureBrowser is a [Browser] with the ability [BadCertificates].
type InsecureBrowser interface {
	// NewInsecureContext is [Browser.NewContext] with [ContextOptions.IgnoreHTTPSErrors].
	NewInsecureContext(ctx context.Context, opts ContextOptions) (Context, error)
}

// An ArgsLauncher is a [Provider] with the ability [BrowserArgs].
type ArgsLauncher interface {
	// LaunchWithArgs is [Provider.Launch] of a local browser with further switches, which have been vetted.
	LaunchWithArgs(ctx context.Context, opts LaunchOptions, args []string) (Browser, error)
}

// ProfileOptions describe a browser on a lasting profile, and its one context.
type ProfileOptions struct {
	Launch LaunchOptions // without Remote
	Args   []string      // as for [ArgsLauncher]
	// Dir is the absolute path of the profile. It exists, and the caller holds its lock.
	Dir               string
	Context           ContextOptions // without State
	IgnoreHTTPSErrors bool
}

// A ProfileOpener is a [Provider] with the ability [Profiles].
type ProfileOpener interface {
	// OpenProfile starts a browser and returns the profile's own context. No other
	// is asked for. Closing the browser writes the profile out, and never deletes it.
	OpenProfile(ctx context.Context, opts ProfileOptions) (Browser, Context, error)
}

// An Attacher is a [Provider] with the ability [Attaching].
type Attacher interface {
	// Attach connects to launch.Remote and returns the browser's own context, having
	// announced its web pages. Of opts, only the listener, the scripts and the
	// viewport's size apply. Closing either leaves the tabs and the settings as they are.
	Attach(ctx context.Context, launch LaunchOptions, opts ContextOptions) (Browser, Context, error)
}
