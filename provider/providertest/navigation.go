package providertest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// failsInNetwork checks that the network's own error is behind that of a navigation.
func (t *trial) failsInNetwork(url string, want provider.NetworkError) {
	t.Helper()
	var got provider.NetworkError
	_, err := t.s.Navigate(t.ctx, url)
	errors.As(err, &got)
	t.equal(got, want)
}

var navigationRules = []rule{
	{"only http and https can be opened", func(t *trial) {
		for _, url := range []string{"file:///etc/hostname", "javascript:1", "data:text/html,x", "chrome://version", "help"} {
			t.fails(browser.ErrURLNotAllowed, "http")(t.s.Navigate(t.ctx, url))
		}
	}},
	{"an HTTP error is a page with a note", func(t *trial) {
		for _, path := range []string{"/status/404?body=Gone", "/status/500", "/status/401"} {
			t.see(t.s.Navigate(t.ctx, t.site.URL+path))
			t.shows("URL: "+t.site.URL+path, "Note: HTTP status "+path[8:11])
			t.equal(fmt.Sprint(t.view.Status), path[8:11])
		}
		t.see(t.s.Navigate(t.ctx, t.site.Handle("/private", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="x"`)
			http.Error(w, "no entry", http.StatusUnauthorized)
		})))
		t.shows("HTTP status 401")
	}},
	{"a failed navigation names its cause, and the next works", func(t *trial) {
		t.fails(browser.ErrNavigationFailed, "ERR_UNSAFE_PORT")(t.s.Navigate(t.ctx, "http://127.0.0.1:1/"))
		t.failsInNetwork("http://127.0.0.1:1/", "ERR_UNSAFE_PORT")
		t.open("Alive")
		t.fails(browser.ErrNavigationFailed)(t.s.Navigate(t.ctx, t.site.URL+"/status/204"))
		t.look()
		t.shows("Alive")
	}},
	{"a navigation is bounded by its timeout and its context", func(t *trial) {
		t.newSession("brief", &browser.SessionOptions{NavigationTimeout: 2 * time.Second})
		t.open("Before")
		t.fails(browser.ErrNavigationTimeout)(t.s.Navigate(t.ctx, t.site.URL+"/hang"))
		brief, cancel := context.WithTimeout(t.ctx, 200*time.Millisecond)
		defer cancel()
		t.fails(browser.ErrCanceled, "deadline")(t.s.Navigate(brief, t.site.URL+"/hang"))
		t.look()
		t.shows("Before")
		stuck := t.site.Add("/stuck", `Partly<img src=/hang>`)
		t.fails(browser.ErrNavigationTimeout, "load")(t.s.Navigate(t.ctx, stuck))
		t.see(t.s.Navigate(t.ctx, stuck, browser.DOMContentLoaded))
		t.shows("Partly")
		t.hides("pending")
	}},
	{"network idle waits for what nothing else would", func(t *trial) {
		t.see(t.s.Navigate(t.ctx, t.site.Add("/", `<script>fetch('/slow?ms=400', {keepalive: true}).then(() => document.title = 'Idle')</script>`), browser.NetworkIdle))
		t.equal(t.view.Title, "Idle")
	}},
	{"a link that never answers leaves the session usable", func(t *trial) {
		t.open(`<a href=/hang>Away</a>`)
		t.click("Away")
		t.shows("still pending", "/hang")
		t.open("Again")
		t.shows("Again")
	}},
	{"history moves across documents and within one", func(t *trial) {
		t.open(`<button onclick="history.pushState(0, '', '/pushed'); onpopstate = () => setTimeout(() => say('popped'), 99)">Push</button>`)
		t.fails(browser.ErrNavigationFailed, "back")(t.s.Back(t.ctx))
		t.click("Push")
		t.shows("/pushed")
		t.see(t.s.Back(t.ctx))
		t.said("popped")
		t.see(t.s.Navigate(t.ctx, t.site.Other+"/slow?ms=99&body=Second"))
		t.see(t.s.Back(t.ctx))
		t.shows("Push")
		t.see(t.s.Forward(t.ctx))
		t.shows(`"Second"`)
		t.fails(browser.ErrNavigationFailed, "forward")(t.s.Forward(t.ctx))
	}},
}

var tabRules = []rule{
	{"a tab that an action opens becomes the current one", func(t *trial) {
		t.site.Add("/help", `<button onclick="window.close()">Done</button><script>fetch('/slow?ms=200').then(() => document.title = 'Help')</script>`)
		t.open(`<a href="{{other}}/help" target=_blank>Link</a><button onclick="setTimeout(() => window.open('/help'), 99)">Popup</button><a href=/help>Plain</a>`)
		link, popup, plain := t.ref("Link"), t.ref("Popup"), t.ref("Plain")
		t.click("Link")
		t.shows("Title: Help", "Note: a new tab opened and is now the current one (tab 1)")
		t.fails(browser.ErrRefNotFound, "tab 0")(t.s.Click(t.ctx, link))
		t.see(t.s.CloseTab(t.ctx, 1))
		t.see(t.s.Click(t.ctx, popup))
		t.shows("Title: Help")
		t.click("Done")
		t.shows("Popup", "closed itself")
		t.see(t.s.Click(t.ctx, plain, browser.MiddleButton()))
		t.shows("Title: Help", "tab 1")
	}},
	{"a popup that its opener writes is read", func(t *trial) {
		t.open(`<button onclick="window.open().document.write('<button>Written</button>')">Open</button>`)
		t.click("Open")
		t.shows("Written")
	}},
	{"tabs are listed, switched and closed", func(t *trial) {
		t.open("First")
		t.see(t.s.OpenTab(t.ctx, t.site.Add("/two", "Second")))
		tabs, err := t.s.Tabs(t.ctx)
		t.ok(err)
		t.equal(fmt.Sprint(tabs), fmt.Sprintf("[{%s/ Case false} {%[1]s/two Case true}]", t.site.URL))
		t.see(t.s.SwitchTab(t.ctx, 0))
		t.shows("First")
		t.fails(browser.ErrInvalidArgument, "0 to 1")(t.s.SwitchTab(t.ctx, 2))
		t.see(t.s.CloseTab(t.ctx, 0))
		t.shows("Second")
		t.see(t.s.CloseTab(t.ctx, 0))
		t.equal(t.view.String(), "URL: about:blank\nTitle: \nRefs: 0")
	}},
}

var dialogRules = []rule{
	{"alerts and beforeunload are accepted and noted", func(t *trial) {
		t.open(`<button onclick="alert('Saved\n- x'); say('after'); onbeforeunload = (e) => e.preventDefault()">Go</button>`)
		t.click("Go")
		t.said("after")
		t.shows(`Note: alert dialog "Saved\n- x" was accepted`)
		t.see(t.s.Navigate(t.ctx, t.site.Add("/next", "Left")))
		t.shows("Left", "beforeunload")
	}},
	{"confirm and prompt wait for an answer", func(t *trial) {
		t.open(`<button onclick="const a = confirm('Sure?'), b = prompt('Name?', 'x'); setTimeout(() => say(a + b), 99)">Go</button>`)
		t.fails(browser.ErrInvalidArgument, "no dialog")(t.s.AnswerDialog(t.ctx, true, ""))
		t.click("Go")
		t.shows(`confirm dialog "Sure?" is open`)
		t.fails(browser.ErrDialogOpen)(t.s.Screenshot(t.ctx, nil))
		t.look()
		t.see(t.s.AnswerDialog(t.ctx, true, ""))
		t.shows(`prompt dialog "Name?"`)
		t.see(t.s.AnswerDialog(t.ctx, true, "Kim"))
		t.said("trueKim")
	}},
	{"any other action dismisses a dialog", func(t *trial) {
		t.open(`<button onclick="window.answer = confirm('Sure?')">Ask</button><button onclick="say(answer)">Tell</button>`)
		tell := t.ref("Tell")
		t.click("Ask")
		t.see(t.s.Click(t.ctx, tell))
		t.said("false")
		t.shows("was dismissed")
	}},
	{"a dialog during the load is reported", func(t *trial) {
		t.see(t.s.Navigate(t.ctx, t.site.Add("/", `<script>document.write(confirm('Adult?'))</script>`)))
		t.shows("Adult?")
		t.see(t.s.AnswerDialog(t.ctx, true, ""))
		t.shows(`text "true"`)
	}},
}
