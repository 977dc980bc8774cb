package chromium

import (
	"slices"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// reserved are the switches that would take the browser or its profile out of
// our hands, each with the reason. A name also covers those that it is the first words of.
var reserved = [][2]string{
	{"user-data-dir", "set profile instead"},
	{"profile-directory", "set profile instead"},
	{"incognito", "sessions are isolated unless profile is set"},
	{"guest", "sessions are isolated unless profile is set"},
	{"password-store", "a profile would lose its cookies"},
	{"disable-cookie-encryption", "a profile would lose its cookies"},
	{"remote-debugging", "only this program may drive the browser"},
	{"remote-allow-origins", "only this program may drive the browser"},
	{"headless", "set headless instead"},
	{"app", "it opens a page outside any session"},
	{"restore-last-session", "it opens pages outside any session"},
}

// unconfining are the switches that let traffic or a page past a policy, as names in reserved are.
var unconfining = []string{
	"proxy", "no-proxy-server", "winhttp-proxy-resolver", "host-rules", "host-resolver-rules",
	"testing-fixed-http-port", "testing-fixed-https-port", "enable-quic", "origin-to-force-quic-on",
	"webrtc-ip-handling-policy", "force-webrtc-ip-handling-policy",
	"load-extension", "load-and-launch-app", "disable-extensions-except", "disable-web-security",
}

// CheckArgs returns an error for the first of a user's switches that cannot be
// passed on. Errors leave values out, which may hold credentials.
func CheckArgs(args []string, hasPolicy bool) error {
	for _, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		// Chromium also takes other prefixes, spaces and, on Windows, capitals, which would slip past the lists.
		name, isSwitch := strings.CutPrefix(flag, "--")
		if !isSwitch || name == "" || name[0] == '-' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return fault.InvalidArgument.Errorf("Args has %q, which is not --name or --name=value with the name in lower case", flag)
		}
		covers := func(listed string) bool { return strings.HasPrefix(name+"-", listed+"-") }
		for _, entry := range reserved {
			if covers(entry[0]) {
				return fault.InvalidArgument.Errorf("Args cannot have %s: %s", flag, entry[1])
			}
		}
		if hasPolicy && slices.ContainsFunc(unconfining, covers) {
			return fault.PolicyUnenforceable.Errorf("the switch %s in Args would defeat the network policy; leave one of them out", flag)
		}
	}
	return nil
}

// A Start is how a local browser starts, beyond what its launch options say.
type Start struct {
	Args    []string // the user's
	Profile string   // a lasting one; if empty, the scratch folder's
	Proxy   string   // of the lasting profile, which can only get one at the start
}

// OnProfile returns how to start a browser on a lasting profile. It prefers the full browser
// to the headless shell, which may be of another version and does not lock a profile.
func OnProfile(opts provider.ProfileOptions) (provider.LaunchOptions, Start) {
	launch, full := opts.Launch, opts.Launch
	full.Headed = true
	if path, err := Find(full); err == nil {
		launch.Executable = path
	}
	return launch, Start{Args: opts.Args, Profile: opts.Dir, Proxy: opts.Context.Proxy}
}

// flags returns ours and the user's.
func (s Start) flags(opts provider.LaunchOptions) []string {
	flags := Flags(opts)
	// Of a repeated switch Chromium takes the last, so these lists must join ours.
	lists := []string{"--enable-features", "--disable-features", "--blink-settings"}
	for _, arg := range s.Args {
		name, value, _ := strings.Cut(arg, "=")
		at := slices.IndexFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, name+"=") })
		if at >= 0 && slices.Contains(lists, name) {
			flags[at] += "," + value
		} else {
			flags = append(flags, arg)
		}
	}
	return flags
}

// ForDriver returns the switches of a browser that a WebDriver server starts, and whose first window it waits for.
func (s Start) ForDriver(opts provider.LaunchOptions) []string {
	return slices.DeleteFunc(s.flags(opts), func(flag string) bool { return flag == "--no-startup-window" })
}

// CommandLine returns every switch of a browser that is driven over pipes.
func (s Start) CommandLine(opts provider.LaunchOptions, scratch *Scratch) []string {
	flags := s.flags(opts)
	if s.Proxy != "" {
		flags = append(flags, "--proxy-server="+s.Proxy, "--proxy-bypass-list=<-loopback>")
	}
	if s.Profile == "" {
		return append(flags, "--remote-debugging-pipe", "--user-data-dir="+scratch.Profile())
	}
	// The folder is named because the last one used may be another, and the shell knows only this one.
	return append(flags, "--remote-debugging-pipe", "--user-data-dir="+s.Profile, "--profile-directory=Default", "--hide-crash-restore-bubble")
}
