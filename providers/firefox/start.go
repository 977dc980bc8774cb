package firefox

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/webdriver"
	"github.com/browser/browser/provider"
)

// This file has the three ways to a Firefox: starting one, a WebDriver server, and one that runs.

// oldestVersion is the one that the provider has been run with. Older ones lack commands that it uses.
const oldestVersion = 153

// reservedSwitches would take Firefox or its profile out of our hands. A name also covers those that it is the first words of.
var reservedSwitches = []string{
	"p", "profile", "profilemanager", "createprofile", "migration", "private", "safe-mode",
	"marionette", "remote", "start-debugger-server", "jsdebugger", "url", "search", "screenshot", "new-tab", "new-window",
}

var errTaken = fault.BrowserBusy.Errorf("Firefox takes one client at a time, and keeps the place of one that was killed; " +
	"close the other, or restart that Firefox")

// A setup is what Firefox takes only as it starts.
type setup struct {
	look
	// These are for a lasting profile, whose context is Firefox's own.
	proxy    string
	insecure bool
}

func (s setup) capabilities() params {
	return params{"acceptInsecureCerts": s.insecure, "unhandledPromptBehavior": params{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"}}
}

func localOf(opts provider.LaunchOptions) *provider.Local {
	return cmp.Or(opts.Local, &provider.Local{})
}

// switches returns those that do not depend on who starts it.
func switches(opts provider.LaunchOptions) ([]string, error) {
	args := append([]string{}, localOf(opts).Args...)
	for _, arg := range args {
		flag, _, _ := strings.Cut(arg, "=")
		for _, name := range reservedSwitches {
			if strings.HasPrefix(flag+"-", "--"+name+"-") {
				return nil, fault.InvalidArgument.Errorf("Args cannot have %s: it would take Firefox or its profile out of the library's hands", flag)
			}
		}
	}
	if !opts.Headed {
		args = append(args, "--headless")
	}
	return args, nil
}

// connect gives the instance a connection that has a session.
func (in *instance) connect(ctx context.Context, opts provider.LaunchOptions, s setup) (err error) {
	var version string
	switch {
	case opts.Remote == nil:
		if in.process, err = startProcess(ctx, opts, s); err == nil {
			version, err = in.begin(ctx, provider.Remote{URL: in.process.url}, s)
		}
	case opts.Remote.WebDriver:
		version, err = in.hire(ctx, opts, s)
	default:
		version, err = in.begin(ctx, *opts.Remote, s)
	}
	if major, _ := strconv.Atoi(strings.Split(version, ".")[0]); err == nil && major < oldestVersion {
		return fault.LaunchFailed.Errorf("this is Firefox %s, and the oldest that works is %d", version, oldestVersion)
	}
	return err
}

func (in *instance) begin(ctx context.Context, to provider.Remote, s setup) (version string, err error) {
	// Firefox announces its address without the path.
	if u, err := url.Parse(to.URL); err == nil && strings.Trim(u.Path, "/") == "" {
		u.Path = "/session"
		to.URL = u.String()
	}
	if in.conn, err = dial(ctx, to, in.handle); err != nil {
		return "", err
	}
	var session struct {
		Capabilities struct{ BrowserVersion string }
	}
	err = in.call(ctx, "session.new", params{"capabilities": params{"alwaysMatch": s.capabilities()}}, &session)
	if hasCode(err, "session not created") && strings.Contains(err.Error(), "Maximum number") {
		return "", errTaken
	}
	return session.Capabilities.BrowserVersion, err
}

func (in *instance) hire(ctx context.Context, opts provider.LaunchOptions, s setup) (version string, err error) {
	args, err := switches(opts)
	if err = cmp.Or(err, checkChannel(opts)); err != nil {
		return "", err
	}
	options := params{"args": args, "prefs": preferences(s, opts.Confined), "env": environment}
	if opts.Executable != "" {
		options["binary"] = opts.Executable
	}
	wanted := s.capabilities()
	wanted["browserName"], wanted["webSocketUrl"], wanted["moz:firefoxOptions"] = "firefox", true, options
	if in.hired, err = webdriver.Open(ctx, opts.Remote, wanted); err != nil {
		return "", err
	}
	socket, err := in.hired.BiDi()
	if err == nil {
		in.conn, err = dial(ctx, *socket, in.handle)
	}
	return in.hired.BrowserVersion(), err
}

func checkChannel(opts provider.LaunchOptions) error {
	if opts.Channel != "" {
		return fmt.Errorf("the channel %q is one of Chromium's", opts.Channel)
	}
	return nil
}
