package firefox

import (
	"maps"
	"net/url"
	"strconv"
)

// A look is what Firefox can set only for a whole process.
type look struct{ dark, reducedMotion, mobile bool }

// preferences returns those of one start. Firefox adds its own for automation to them.
func preferences(s setup, confined bool) params {
	number := func(on bool) int {
		if on {
			return 1
		}
		return 0
	}
	all := params{
		// No background traffic.
		"app.normandy.enabled": false, "app.update.disabledForTesting": true, "browser.region.network.url": "", "browser.region.update.enabled": false,
		"browser.safebrowsing.downloads.enabled": false, "browser.safebrowsing.malware.enabled": false, "browser.safebrowsing.phishing.enabled": false,
		"browser.safebrowsing.blockedURIs.enabled": false, "browser.search.update": false, "browser.topsites.contile.enabled": false,
		"browser.translations.enable": false, "browser.ml.enable": false, "datareporting.healthreport.uploadEnabled": false,
		"datareporting.policy.dataSubmissionEnabled": false, "datareporting.usage.uploadEnabled": false, "dom.push.connection.enabled": false,
		"extensions.blocklist.enabled": false, "extensions.getAddons.cache.enabled": false, "extensions.systemAddon.update.enabled": false,
		"extensions.update.enabled": false, "media.gmp-manager.updateEnabled": false, "network.captive-portal-service.enabled": false,
		"network.connectivity-service.enabled": false, "services.settings.server": "data:,#remote-settings-dummy/v1", "toolkit.telemetry.enabled": false,
		"network.trr.mode": 5, "security.OCSP.enabled": 0,

		// Nothing of its own in front of a page.
		"browser.aboutwelcome.enabled": false, "browser.newtabpage.enabled": false, "browser.startup.page": 0, "browser.shell.checkDefaultBrowser": false,
		"browser.download.alwaysOpenPanel": false, "browser.download.always_ask_before_handling_new_types": false, "pdfjs.disabled": true,
		"browser.fixup.alternate.enabled": false, "browser.formfill.enable": false, "dom.security.https_first": false, "keyword.enabled": false,
		"signon.rememberSignons": false, "termsofuse.bypassNotification": true, "dom.disable_open_during_load": false,
		"dom.successive_dialog_time_limit": 0, "ui.useOverlayScrollbars": 1, "general.smoothScroll": false,
		"browser.chrome.site_icons": false, "devtools.jsonview.enabled": false, "dom.confirm_repost.testing.always_accept": true,
		// The dialog of print() would hold the page for good. A PDF can still be made.
		"print.enabled":           false,
		"permissions.default.geo": 2, "permissions.default.desktop-notification": 2, "permissions.default.camera": 2, "permissions.default.microphone": 2,

		"toolkit.legacyUserProfileCustomizations.stylesheets": true, // for profile.equip
		"places.database.growthIncrementKiB":                  0,    // else an empty history takes 10 MB
		"permissions.memory_only":                             true, // a lasting profile must not keep what one session was granted

		// A middle click would paste what another session has selected.
		"middlemouse.paste": false, "clipboard.autocopy": false,
		// A page that is left is gone, as in the other providers.
		"browser.sessionhistory.max_total_viewers": 0,
		// See route.go.
		"remote.events.async.mouse.enabled": false, "remote.events.async.wheel.enabled": false,
		// A frozen tab must not take another of its site with it.
		"dom.ipc.processCount": 1000, "dom.ipc.processCount.webIsolated": 1000,

		"layout.css.prefers-color-scheme.content-override": 1 - number(s.dark), "ui.prefersReducedMotion": number(s.reducedMotion),
		// A headless Firefox has no mouse, which pages would take for a touch screen.
		"ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6,
	}
	if s.mobile {
		maps.Copy(all, params{"dom.meta-viewport.enabled": true, "dom.w3c_touch_events.enabled": 1, "dom.w3c_touch_events.legacy_apis.enabled": true,
			"dom.maxtouchpoints.testing.value": 1, "ui.primaryPointerCapabilities": 1, "ui.allPointerCapabilities": 1})
	}
	if confined {
		// What has no context's proxy gets one that is not there.
		maps.Copy(all, throughProxy("127.0.0.1", 1))
		maps.Copy(all, params{
			"media.peerconnection.enabled": false, "network.webtransport.enabled": false, "network.http.http3.enable": false,
			"network.dns.disablePrefetch": true, "network.http.speculative-parallel-limit": 0,
		})
	}
	if proxy, err := url.Parse(s.proxy); err == nil && s.proxy != "" {
		port, _ := strconv.Atoi(proxy.Port()) // the library wrote it
		maps.Copy(all, throughProxy(proxy.Hostname(), port))
	}
	return all
}

func throughProxy(host string, port int) params {
	return params{
		"network.proxy.type": 1, "network.proxy.http": host, "network.proxy.http_port": port, "network.proxy.ssl": host, "network.proxy.ssl_port": port,
		"network.proxy.no_proxies_on": "", "network.proxy.allow_hijacking_localhost": true, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
	}
}
