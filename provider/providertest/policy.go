package providertest

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/browser/browser"
)

// untouched checks that the site was asked for nothing as localhost, even a moment later.
func (t *trial) untouched() {
	t.Helper()
	t.see(t.s.Wait(t.ctx, browser.WaitOptions{Time: 400 * time.Millisecond}))
	t.equal(fmt.Sprint(t.site.Requests("localhost")), "[]")
}

// tabsStayOnTheList holds whether or not the other site may serve resources.
func tabsStayOnTheList(t *trial) {
	t.open(`<a href="{{other}}/link">Link</a> <a href="/redirect?to={{other}}/hop" target=_blank>Hop</a><form action="{{other}}/form" method=post><button>Form</button></form>
		<button onclick="window.open('{{other}}/popup')">Popup</button><button onclick="setTimeout(() => location = '{{other}}/script', 50)">Script</button>`)
	t.fails(browser.ErrURLNotAllowed, "localhost", "AllowedDomains")(t.s.Navigate(t.ctx, t.site.Other))
	t.fails(browser.ErrURLNotAllowed, "localhost")(t.s.Navigate(t.ctx, t.site.URL+"/redirect?to="+t.site.Other))
	t.look()
	for _, name := range []string{"Link", "Hop", "Form", "Popup", "Script"} {
		t.click(name)
		t.shows("URL: "+t.site.URL+"/\n", "Note: a navigation was blocked: URL_NOT_ALLOWED")
	}
	t.untouched()
}

var allowlistRules = []rule{
	{"no tab leaves the list", tabsStayOnTheList},
	{"no request leaves the list", func(t *trial) {
		for _, kind := range []string{"worker", "shared", "service"} {
			t.site.Add("/"+kind+".js", `fetch('/ran-`+kind+`'); fetch('{{other}}/`+kind+`')`)
		}
		t.open(`<img src="{{other}}/img"><img src="/redirect?to={{other}}/hop"><iframe src="{{other}}/frame"></iframe><link rel=prefetch href="{{other}}/prefetch">
			<link rel=stylesheet href="{{other}}/css"><script type=speculationrules>{"prefetch": [{"urls": ["{{other}}/rules"]}]}</script><script>
			fetch('{{other}}/fetch').catch(() => say('refused')); navigator.sendBeacon('{{other}}/beacon'); new EventSource('{{other}}/events');
			new WebSocket('{{other}}/socket'); new Worker('/worker.js'); new SharedWorker('/shared.js'); navigator.serviceWorker.register('/service.js')</script>`)
		t.said("refused")
		t.shows("was blocked", "ResourceDomains")
		t.hides("pending")
		t.untouched()
		t.contains(fmt.Sprint(t.site.Requests("127.0.0.1")), "/ran-worker", "/ran-shared", "/ran-service")
	}},
	{"HTTPS is tunnelled to the list only", func(t *trial) {
		var hellos atomic.Value
		hellos.Store("")
		server := httptest.NewUnstartedServer(http.NotFoundHandler())
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.TLS = &tls.Config{MinVersion: tls.VersionTLS12, GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			hellos.Store(fmt.Sprintf("%s<%s>", hellos.Load(), hello.ServerName))
			return nil, net.ErrClosed
		}}
		server.StartTLS()
		defer server.Close()
		other := strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
		t.open(`<script>Promise.allSettled([fetch('` + server.URL + `'), fetch('` + other + `')]).then(() => say('tried'))</script>`)
		t.said("tried")
		t.contains(fmt.Sprint(hellos.Load()), "<>") // an address has no server name
		t.equal(strings.Contains(fmt.Sprint(hellos.Load()), "localhost"), false)
	}},
	{"WebRTC is gone from every window", func(t *trial) {
		t.open(`<body><script>const frame = (options) => { document.body.append(Object.assign(document.createElement('iframe'), options)); return frames[frames.length - 1] };
			const popup = window.open(), popupHas = popup.RTCPeerConnection; popup.close();
			const seen = [window.RTCPeerConnection, window.webkitRTCPeerConnection, frame({}).RTCPeerConnection, frame({src: '/slow'}).RTCPeerConnection, popupHas].map((c) => typeof c);
			onmessage = (e) => say([...seen, e.data].join());
			frame({sandbox: 'allow-scripts', srcdoc: '<script>parent.postMessage(typeof RTCPeerConnection, "*")<\/script>'})</script>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said", Time: 5 * time.Second}))
		t.said(strings.Repeat("undefined,", 5) + "undefined")
	}},
	{"requests on the list pass unchanged", func(t *trial) {
		t.site.Handle("/a|b", func(w http.ResponseWriter, r *http.Request) {
			sent, _ := io.ReadAll(r.Body)
			_, _ = fmt.Fprintf(w, "%s %s", r.URL.RawQuery, sent)
		})
		t.open(`<script>fetch('/a|b?x=1;y=%', {method: 'POST', body: 'tea'}).then((r) => r.text()).then(say)</script>`)
		t.said("x=1;y=% tea")
		closed := httptest.NewServer(nil)
		closed.Close()
		t.fails(browser.ErrNavigationFailed, "refused")(t.s.Navigate(t.ctx, closed.URL))
		t.failsInNetwork(closed.URL, "ERR_CONNECTION_REFUSED")
	}},
}

var resourceRules = []rule{
	{"no tab goes to a resource domain", tabsStayOnTheList},
	{"a resource domain serves scripts and frames", func(t *trial) {
		t.site.Add("/s.js", `onload = () => say('loaded')`)
		t.open(`<script src="{{other}}/s.js"></script><iframe src="{{other}}/slow?body=Framed"></iframe>`)
		t.said("loaded")
		t.shows("Framed")
	}},
}
