package providertest

import (
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

func grants(names string) func(*trial) {
	return func(t *trial) {
		lacking := `Promise.all('` + names + `'.split(' ').map(async (name) =>
			(await navigator.permissions.query(name === 'midi-sysex' ? {name: 'midi', sysex: true} : {name})).state === 'granted' ? [] : name)).then((all) => all.flat())`
		t.newSession("trusting", &browser.SessionOptions{Permissions: strings.Fields(names)})
		t.open(``)
		t.equal(t.eval(lacking), "[]")
		t.newSession("other", nil)
		t.open(``)
		t.contains(t.eval(lacking), "geolocation", "notifications")
	}
}

var permissionRules = []rule{
	{"permissions are granted to the session that asks", grants("geolocation notifications")},
	{"every permission is granted", func(t *trial) {
		t.lacks(provider.EveryPermission) // asking for one then ends the rule
		grants("accelerometer background-sync camera clipboard-read clipboard-write geolocation gyroscope idle-detection " +
			"local-fonts magnetometer microphone midi midi-sysex notifications payment-handler persistent-storage screen-wake-lock")(t)
	}},
	{"a location holds in frames and popups", func(t *trial) {
		t.newSession("placed", &browser.SessionOptions{Geolocation: &browser.Geolocation{Latitude: -33.9}})
		const where = `<p id=at></p><script>navigator.geolocation.getCurrentPosition(({coords}) =>
			at.textContent = [location.hostname + location.pathname, coords.latitude, coords.longitude].join(' '))</script>`
		t.site.Add("/where", where)
		t.open(where + `<a href=/where target=_blank>New</a><iframe allow=geolocation src="{{other}}/where"></iframe>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "127.0.0.1/ -33.9 0"}))
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "localhost/where -33.9 0"}))
		t.click("New")
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "127.0.0.1/where -33.9 0"}))
	}},
}
