package browsertest_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/browser/browser"
	bt "github.com/browser/browser/browsertest"
)

var worldSheets = []sheet{
	{"history", `<title>Shop</title><a href=/other>Go</a><script>localStorage.visits = +(localStorage.visits ?? 0) + 1; onresize = () => say(innerWidth)</script>`, []trial{
		{func(p page) { p.Goto("/other"); p.Back(); p.ExpectTitle("Shop"); p.Forward(); p.ExpectURL("/other") }, "",
			`await page.goto('other'); await page.goBack(); await expect(page).toHaveTitle('Shop'); await page.goForward(); await expect(page).toHaveURL('other')`},
		{func(p page) { p.Reload(); p.ExpectStored("visits", "2") }, "", `await page.reload(); expect(await page.evaluate(() => localStorage.visits)).toBe('2')`},
		{func(p page) { p.ExpectStored("visits", "2") }, `the item is "1"`, ""},
		{func(p page) {
			p.Goto("/other?a")
			equal(p, strings.HasSuffix(p.URL(), "/other?a"), true)
			p.ExpectURL("/other")
		}, "the URL is", `await page.goto('other?a'); await expect(page).toHaveURL('other')`},
		{func(p page) { p.ExpectTitle("Sho") }, "the title is", `await expect(page).toHaveTitle('Sho')`},
		{func(p page) { p.Back() }, "no page to go back to", differs + `await page.goBack()`},
		{func(p page) { p.Do(browser.Step{Action: "resize", Width: 500, Height: 400}); said(p, "500") }, "", `await page.setViewportSize({width: 500, height: 400})` + theySaid("500")},
	}},
	{"tabs", `<title>Shop</title><a href=/other target=_blank>Help</a><button onclick="document.cookie = 'who=kim'">Sign in</button><button onclick="say('has ' + document.cookie)">Who</button>`, []trial{
		{func(p page) { p.Text("Help").Click(); p.ExpectTitle("Other"); p.SwitchTab(0); p.ExpectTitle("Shop") }, "", differs + `await page.getByText('Help').click(); await expect(page).toHaveTitle('Other')`},
		{func(p page) {
			p.Text("Help").Click()
			popup := p.Popup()
			p.ExpectTitle("Shop")
			popup.ExpectTitle("Other")
			p.Text("Help").Click()
			p.ExpectTitle("Shop")
			p.Popup().Close()
			popup.ExpectTitle("Other")
		}, "", `const opened = page.waitForEvent('popup'); await page.getByText('Help').click(); await expect(await opened).toHaveTitle('Other'); await expect(page).toHaveTitle('Shop')`},
		{func(p page) { p.Text("Who").Click(); p.Popup() }, "has opened no tab", ""},
		{func(p page) { tab := p.NewTab("/other"); tab.Close(); tab.Text("Help").ExpectVisible() }, "tab has closed", `const tab = await context.newPage(); await tab.close(); await expect(tab.getByText('Help')).toBeVisible()`},
		{func(p page) {
			p.Text("Sign in").Click()
			tab, stranger := p.NewTab("/"), p.NewUser("lee", nil)
			tab.Text("Who").Click()
			stranger.Text("Who").Click()
			said(p, "")
			said(tab, "has who=kim")
			said(stranger, "has")
		}, "", `await page.getByText('Sign in').click(); const tab = await context.newPage(); await tab.goto(page.url()); await tab.getByText('Who').click(); await expect(tab.locator('#out')).toHaveText('has who=kim')
			const stranger = await (await context.browser().newContext()).newPage(); await stranger.goto(page.url()); await stranger.getByText('Who').click(); await expect(stranger.locator('#out')).toHaveText('has')`},
		{func(p page) {
			_ = p.Session().SetCookies(context.Background(), browser.Cookie{Name: "who", Value: "lee", Domain: "127.0.0.1"})
			p.Text("Who").Click()
			said(p, "has who=lee")
		}, "", `await context.addCookies([{name: 'who', value: 'lee', url: page.url()}]); await page.getByText('Who').click()` + theySaid("has who=lee")},
		{func(p page) { p.Text("Sign in").Click(); p.ClearCookies(); p.Text("Who").Click(); said(p, "has") }, "",
			`await page.getByText('Sign in').click(); await context.clearCookies(); await page.getByText('Who').click()` + theySaid("has")},
	}},
	{"leaving", `<title>Draft</title><input aria-label=Text oninput="onbeforeunload = (e) => e.preventDefault()"><a href=/other>Go</a>`, []trial{
		{func(p page) {
			p.Label("Text").Fill("Dear")
			p.Stay(func() { p.Text("Go").Click() })
			p.Stay(p.Reload)
			p.Stay(func() { p.Goto("/other") })
			p.Label("Text").ExpectValue("Dear")
			p.Text("Go").Click()
			p.ExpectTitle("Other")
		}, "", `await page.getByLabel('Text').fill('Dear'); page.on('dialog', (d) => d.dismiss()); await page.getByText('Go').click({noWaitAfter: true}); await expect(page).toHaveTitle('Draft')`},
		{func(p page) { p.Stay(func() { p.Text("Go").Click() }) }, "has not asked", ""},
	}},
	{"network", `<button onclick="fetch('/api').then((r) => r.text()).then((text) => say(text.slice(-4)), () => say('down'))">Load</button>
		<button onclick="fetch('/broken')">Break</button><button onclick="new EventSource('/feed').onmessage = (e) => say(e.data)">Listen</button>`, []trial{
		{func(p page) { p.Stub("GET /api", html("fake")); p.Text("Load").Click(); said(p, "fake") }, "", `await page.route('**/api', (r) => r.fulfill({body: 'fake'})); await page.getByText('Load').click()` + theySaid("fake")},
		{func(p page) {
			p.Text("Break").Click()
			responses, _ := p.Session().Responses(context.Background(), "/broken")
			equal(p, responses[0].Status, http.StatusNotFound)
		}, "", `const response = page.waitForResponse('**/broken'); await page.getByText('Break').click(); expect((await response).status()).toBe(404)`},
		{func(p page) { p.Stub("/api", bt.Abort()); p.Text("Load").Click(); said(p, "down") }, "", `await page.route('**/api', (r) => r.abort()); await page.getByText('Load').click()` + theySaid("down")},
		{func(p page) {
			_, _ = p.Session().SetOffline(context.Background(), true)
			p.Text("Load").Click()
			said(p, "down")
		}, "", `await context.setOffline(true); await page.getByText('Load').click()` + theySaid("down")},
		{func(p page) {
			p.Stub("/feed", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.WriteString(w, "data: one\n\n")
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
			}))
			p.Text("Listen").Click()
			p.WithTimeout(time.Second).CSS("#out").ExpectText("one")
		}, "the stub for /feed cannot stream", ""},
		{func(p page) { p.Text("Break").Click(); p.Text("Load").Click(); said(p, "never") }, "Notes before it:\n  table_world_test.go:", ""},
		{func(p page) { p.NewUser("lee", nil).Text("Break").Click(); said(p, "never") }, "On the page of: user 1\nFailed requests of lee:\n  404 fetch GET", ""},
		{func(p page) {
			p.Step("Pay", func() { p.Step("Card", func() {}); p.Step("Confirm", func() { said(p, "never") }) })
		}, "In the step: Pay > Confirm\n", `await test.step('Pay', () => expect(page.locator('#out')).toHaveText('never', {timeout: 100}))`},
	}},
	{"clock", `<button onclick="say([new Intl.DateTimeFormat().format(), new Intl.DateTimeFormat().formatToParts()[4].value].join(' '))">Now</button>
		<button onclick="say(String(Temporal.Now.plainDateISO()) + ' ' + (new Date(0).constructor.now() > 19e11))">Today</button>
		<button onclick="setTimeout(say, 60000, 'rang')">Alarm</button>`, []trial{
		{func(p page) { p.Text("Now").Click(); said(p, "4/9/2031 2031") }, "", `await page.getByText('Now').click()` + theySaid("4/9/2031 2031")},
		{func(p page) { p.Text("Today").Click(); said(p, "2031-04-09 true") }, "", `await page.getByText('Today').click(); await expect(page.locator('#out')).toContainText('2031-04-09')`},
		{func(p page) { p.Text("Alarm").Click(); p.Advance(time.Minute); said(p, "rang") }, "", `await page.getByText('Alarm').click(); await page.clock.runFor(60000)` + theySaid("rang")},
		{func(p page) {
			tab := p.NewTab("/")
			tab.Text("Alarm").Click()
			p.Advance(time.Minute)
			said(tab, "rang")
		}, "", ""},
		{func(p page) { p.Text("Alarm").Click(); p.Advance(time.Second); said(p, "rang") }, "the text is", `await page.getByText('Alarm').click(); await page.clock.runFor(1000)` + theySaid("rang")},
	}},
}
