package chromedp

import (
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/emulation"

	"github.com/browser/browser/provider"
)

// platforms are tried in order, since Android also says Linux. A pattern's group is the version.
var platforms = []struct {
	pattern            *regexp.Regexp
	name, architecture string
}{
	{regexp.MustCompile(`Android (\d+(?:\.\d+){0,2})`), "Android", "arm"},
	{regexp.MustCompile(`(?:iPhone|iPad; CPU) OS (\d+(?:_\d+)?)`), "iOS", "arm"},
	{regexp.MustCompile(`Intel Mac OS X (\d+(?:_\d+){0,2})`), "macOS", "x86"},
	{regexp.MustCompile(`Mac OS X (\d+(?:_\d+){0,2})`), "macOS", "arm"},
	{regexp.MustCompile(`Windows\D+(\d+(?:\.\d+){0,2})`), "Windows", "x86"},
	{regexp.MustCompile(`(?i)linux()`), "Linux", "x86"},
}

// clientHints returns the values that Playwright gives a user agent. Without them, Chromium sends no hints at all.
func clientHints(e provider.Emulation) *emulation.UserAgentMetadata {
	if e.UserAgent == "" {
		return nil
	}
	hints := &emulation.UserAgentMetadata{Mobile: e.Mobile, Platform: "Windows", Architecture: "x86"}
	for _, platform := range platforms {
		if found := platform.pattern.FindStringSubmatch(e.UserAgent); found != nil {
			hints.Platform, hints.PlatformVersion, hints.Architecture = platform.name, found[1], platform.architecture
			break
		}
	}
	if strings.Contains(e.UserAgent, "ARM") {
		hints.Architecture = "arm"
	}
	return hints
}
