package providertest

import (
	"net/http"
	"time"

	"github.com/browser/browser"
)

// longLifeRules are about what a caller's own callbacks and waits may cost.
var longLifeRules = []rule{
	{"a stub that panics fails its request and no more", func(t *trial) {
		t.newSession("panicking", &browser.SessionOptions{Stub: func(r *http.Request) *http.Response {
			if r.URL.Path == "/api" {
				panic("no such row")
			}
			return nil
		}})
		t.open(`<script>fetch('/api').then((r) => r.ok, () => false).then(say)</script>`)
		t.said("false")
		t.shows("its stub panicked: no such row")
	}},
	{"a stuck OnConsole does not keep events from the page", func(t *trial) {
		stuck := make(chan struct{})
		defer close(stuck)
		t.newSession("stuck", &browser.SessionOptions{OnConsole: func(browser.ConsoleMessage) { <-stuck }})
		t.open(`<script>console.log(1); console.log(2); fetch('/slow?ms=99').then(() => say('loaded'))</script>`)
		t.said("loaded")
	}},
	{"a wait matches spaces as given, and across links", func(t *trial) {
		t.open(`<p>A notable <a href=/>day</a>, at last</p>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "notable  Day, at"}))
		t.fails(browser.ErrActionTimeout)(t.s.Wait(t.ctx, browser.WaitOptions{Text: "not able", Time: 100 * time.Millisecond}))
		t.fails(browser.ErrActionTimeout)(t.s.Wait(t.ctx, browser.WaitOptions{Text: "atlast", Time: 100 * time.Millisecond}))
	}},
	{"a dialog does not pass for the text that is waited for", func(t *trial) {
		t.open(`<script>setTimeout(() => confirm('Stay signed in?'), 1100)</script>`)
		t.fails(browser.ErrDialogOpen)(t.s.Wait(t.ctx, browser.WaitOptions{Text: "Exported"}))
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "Stay signed in"}))
	}},
}
