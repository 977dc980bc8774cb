package chromium

import (
	"os"
	"strings"

	"github.com/browser/browser/provider"
)

// ConfiningFlags keep traffic from going round a context's proxy.
var ConfiningFlags = []string{
	// UDP. The headless shell and the full browser spell the first switch differently.
	"--force-webrtc-ip-handling-policy=disable_non_proxied_udp", "--webrtc-ip-handling-policy=disable_non_proxied_udp", "--disable-quic",
	// When the network process restarts, a context forgets its proxy and falls
	// back to the browser's. Nothing can listen on port 0.
	"--proxy-server=127.0.0.1:0", "--proxy-bypass-list=<-loopback>",
}

// Flags is the one list of switches that both providers start Chromium with,
// because a page can see the difference between their defaults. It has no
// profile folder and no debugging transport.
func Flags(opts provider.LaunchOptions) []string {
	flags := []string{
		"--no-startup-window", "--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen",
		"--password-store=basic", "--use-mock-keychain", "--disable-infobars", "--disable-dev-shm-usage",

		// On Windows, Edge and an elevated browser would start themselves again, without our pipes.
		"--edge-skip-compat-layer-relaunch", "--do-not-de-elevate",

		// No traffic or work of the browser's own.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
		"--disable-client-side-phishing-detection", "--disable-domain-reliability", "--disable-field-trial-config",
		"--disable-auto-reload", "--metrics-recording-only", "--no-service-autorun",

		// Every tab behaves as if someone were looking at it.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-hang-monitor", "--disable-popup-blocking",
		"--disable-prompt-on-repost", "--allow-pre-commit-input",

		// The same page and pixels from every build.
		"--disable-back-forward-cache", "--disable-smooth-scrolling", "--force-color-profile=srgb",
		"--enable-features=CDPScreenshotNewSurface",

		"--disable-features=" + strings.Join([]string{
			"AimEnabled", "AutofillServerCommunication", "DestroyProfileOnBrowserClose", "DialMediaRouteProvider",
			"GlobalMediaControls", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying",
			"OptimizationHints", "Translate",
			"msEdgeUpdateLaunchServicesPreferredVersion", // Edge would make itself the copy that macOS opens
			"msForceBrowserSignIn",                       // and would sign in with the system's account
			"IsolateSandboxedIframes",                    // such a frame runs before our scripts can be put in it
			"PaintHolding",                               // drops input until the new page has been drawn
			"RenderDocument",                             // builds a new compositor for each page of a site
			"ThirdPartyStoragePartitioning",              // the storage-state format has no place for partitions
			"WebUIOmniboxAimPopup",                       // with the next, 40 MB a context in full Chromium
			"WebUIOmniboxPopup",
		}, ","),
	}
	// On Linux, a middle click would paste what any session has selected.
	blink := "--blink-settings=selectionClipboardBufferAvailable=false"
	if !opts.Headed {
		flags = append(flags, "--headless", "--hide-scrollbars", "--mute-audio")
		// Otherwise the headless shell prints every console message of every page.
		flags = append(flags, "--enable-logging=stderr", "--log-level=2")
		// Without a mouse, (hover: hover) is false and sites serve their touch layout.
		blink += ",primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
	}
	flags = append(flags, blink)
	if opts.Confined {
		flags = append(flags, ConfiningFlags...)
	}
	// Chromium refuses to start its sandbox as root.
	if opts.NoSandbox || os.Geteuid() == 0 && opts.Remote == nil {
		flags = append(flags, "--no-sandbox")
	}
	return flags
}
