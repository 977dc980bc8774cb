package chromedp

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

// setUp applies the context's options to a paused target of the tab, and lets
// it run. Some commands are answered only then, so all go out at once.
func (t *tab) setUp(s *session, targetType string) error {
	opts := t.opts
	commands := []devtools.Command{enableNetwork()}
	if len(opts.Headers) > 0 {
		headers := network.Headers{}
		for name, value := range opts.Headers {
			headers[name] = value
		}
		commands = append(commands, devtools.With(network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: headers}))
	}
	if targetType != "worker" {
		commands = append(commands, t.documentSetup()...)
		commands = append(commands, t.interceptionSetup()...)
		commands = append(commands, t.context.locationSetup()...)
	}
	if targetType != "worker" && !t.context.borrowed {
		commands = append(commands, emulationSetup(opts.Emulation)...)
	}
	if targetType == "page" && t.context.opts.IgnoreHTTPSErrors {
		commands = append(commands, devtools.With(security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}))
	}
	if targetType == "page" {
		commands = append(commands,
			metrics(opts.Emulation, opts.Emulation.Width, opts.Emulation.Height),
			devtools.With(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	}
	wait := s.sendAll(context.Background(), slices.Concat(commands, t.context.link.join(s), []devtools.Command{resume}))
	if s == t.session {
		close(t.resumed)
	}
	err := wait()
	// A process has one locale and time zone, and another of our tabs has set them.
	if err != nil && strings.Contains(err.Error(), "already in effect") {
		return nil
	}
	return err
}

func (t *tab) documentSetup() []devtools.Command {
	// For the stack of a console message, V8 would parse each function on it again.
	commands := append(t.Setup(), devtools.With(runtime.SetMaxCallStackSizeToCapture, runtime.SetMaxCallStackSizeToCaptureParams{Size: 0}))
	for _, source := range t.opts.PageScripts {
		commands = append(commands, devtools.With(page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: source, RunImmediately: devtools.True()}))
	}
	return commands
}

func emulationSetup(e provider.Emulation) []devtools.Command {
	var commands []devtools.Command
	scheme, motion := "light", "no-preference"
	if e.Dark {
		scheme = "dark"
	}
	if e.ReducedMotion {
		motion = "reduce"
	}
	commands = append(commands, devtools.With(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion}},
	}))
	if e.Mobile {
		commands = append(commands, devtools.With(emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true}))
	}
	if e.UserAgent != "" || e.Locale != "" {
		commands = append(commands, devtools.With(emulation.SetUserAgentOverride,
			emulation.SetUserAgentOverrideParams{UserAgent: e.UserAgent, AcceptLanguage: e.Locale, UserAgentMetadata: clientHints(e)}))
	}
	if e.Locale != "" {
		commands = append(commands, devtools.With(emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: e.Locale}))
	}
	if e.TimeZone != "" {
		commands = append(commands, devtools.With(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: e.TimeZone}))
	}
	return commands
}

// metrics sets the viewport and screen to the values that Playwright would.
func metrics(e provider.Emulation, width, height int) devtools.Command {
	orientation := &emulation.ScreenOrientation{Type: "landscapePrimary"}
	switch {
	case e.Mobile && width > height:
		orientation.Angle = 90
	case e.Mobile:
		orientation.Type = "portraitPrimary"
	}
	return devtools.With(emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(width), Height: int64(height), ScreenWidth: int64(width), ScreenHeight: int64(height),
		DeviceScaleFactor: e.Scale, Mobile: e.Mobile, ScreenOrientation: orientation,
	})
}
