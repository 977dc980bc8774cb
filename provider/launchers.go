package provider

import "context"

// This file has the optional interfaces of a [Provider]. Only package browser asserts them.

// The gaps in how a provider reaches a browser. Package providertest has no
// rules for them, so a [Declarer] does not list them.
const (
	BrowserArgs Gap = "pass switches to the browser"
	Profiles    Gap = "use a lasting profile"
	Attaching   Gap = "attach to a running browser's tabs"
)

// An ArgsLauncher is a [Provider] without the gap [BrowserArgs].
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

// A ProfileOpener is a [Provider] without the gap [Profiles].
type ProfileOpener interface {
	// OpenProfile starts a browser and returns the profile's own context. No other
	// is asked for. Closing the browser writes the profile out, and never deletes it.
	OpenProfile(ctx context.Context, opts ProfileOptions) (Browser, Context, error)
}

// An Attacher is a [Provider] without the gap [Attaching].
type Attacher interface {
	// Attach connects to launch.Remote and returns the browser's own context, having
	// announced its web pages. Of opts, only the listener, the scripts and the
	// viewport's size apply. Closing either leaves the tabs and the settings as they are.
	Attach(ctx context.Context, launch LaunchOptions, opts ContextOptions) (Browser, Context, error)
}
