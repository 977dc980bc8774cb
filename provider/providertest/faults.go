package providertest

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/browser/browser"
)

// survives checks that an action ended in a page or a coded error, and that the session goes on.
func (t *trial) survives(_ *browser.Snapshot, err error) {
	t.Helper()
	if err != nil && !errors.Is(err, browser.ErrPageUnresponsive) && !errors.Is(err, browser.ErrBrowserCrashed) {
		t.Fatal(err)
	}
	t.see(t.s.Navigate(t.ctx, t.site.Add("/next", "Alive")))
	t.shows("Alive")
}

// flood opens a page in a new session, and returns once a text shows in its view
// or its console. The script /flood.js logs each time that its last message has
// arrived, so that the outcome does not depend on the machine's speed.
func (t *trial) flood(html, until string) {
	t.Helper()
	var heard atomic.Bool
	arrived := make(chan struct{}, 1)
	t.newSession("flooded", &browser.SessionOptions{OnConsole: func(m browser.ConsoleMessage) {
		if strings.Contains(m.Text, until) {
			heard.Store(true)
		}
		select {
		case arrived <- struct{}{}:
		default:
		}
	}})
	t.site.Handle("/arrived", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-arrived:
		case <-r.Context().Done():
		}
	})
	t.site.Add("/flood.js", `setTimeout(async () => { for (;;) { console.log('x'.repeat(5e5)); await fetch('/arrived') } }, 1100)`)
	t.open(html)
	for began := time.Now(); !heard.Load() && !strings.Contains(t.view.String(), until); {
		if time.Since(began) > 3*time.Minute {
			t.Fatalf("no %q in the console or in\n%s", until, t.view)
		}
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Time: 200 * time.Millisecond}))
	}
}

var freezeRules = []rule{
	{"a script in a loop is stopped", func(t *trial) {
		t.open(`<button onclick="say('clicked'); for (;;);">Freeze</button>`)
		t.click("Freeze")
		t.said("clicked")
		t.shows("Note: PAGE_UNRESPONSIVE")
	}},
	{"a page that freezes again loses its tab and not its cookies", func(t *trial) {
		t.open(`<button onclick="document.cookie = 'a=1'; setInterval(() => { for (;;); })">Freeze</button>`)
		t.survives(t.s.Click(t.ctx, t.ref("Freeze")))
		t.shows("was replaced")
		t.equal(t.eval(`document.cookie`), `"a=1"`)
	}},
	{"a storm of dialogs is ended", func(t *trial) {
		for _, storm := range []string{`for (;;) alert(1)`, `for (;;) confirm(1)`, `setInterval(() => alert(1), 1)`, `setInterval(() => confirm(1), 1)`} {
			t.open(`<button onclick="` + storm + `">Storm</button>`)
			t.survives(t.s.Click(t.ctx, t.ref("Storm")))
		}
	}},
}

var floodRules = []rule{
	{"a flood on the console is bounded", func(t *trial) {
		t.open(`<button onclick="for (let i = 0; i < 2000; i++) console.error('x'.repeat(i == 1999 ? 99999 : 9))">Flood</button>`)
		t.click("Flood")
		messages, dropped, err := t.s.Console(t.ctx)
		t.ok(err)
		t.equal([3]int{len(messages), dropped, len([]rune(messages[len(messages)-1].Text))}, [3]int{500, 1500, 4000})
	}},
	{"a flood on the console that never ends is throttled", func(t *trial) {
		t.flood(`<script src=/flood.js></script><button onclick="say('alive')">Go</button>`, "messages were dropped")
		t.click("Go")
		t.said("alive")
	}},
	{"a flood that gets round the throttle loses its tab, and no other session's", func(t *trial) {
		t.open(`<button onclick="say('calm')">Go</button>`)
		bystander, calm := t.s, t.view
		t.flood(`<script>new Worker('/flood.js')</script>`, "flooded the console and was closed")
		t.survives(t.s.Snapshot(t.ctx, nil))
		t.see(bystander.Click(t.ctx, calm.Ref("button", "Go")))
		t.said("calm")
	}},
	{"a flood of frames is cut, and a ref leads on", func(t *trial) {
		t.open(strings.Repeat(`<iframe></iframe>`, 100) + `<iframe title=Last srcdoc="<button onclick=&quot;setTimeout(() => parent.eval('say(1)'), 99)&quot;>Far</button>"></iframe>`)
		t.shows("more than 100 frames", `iframe "Last" [truncated, ref=e1]`)
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{Ref: "e1"}))
		t.click("Far")
		t.said("1")
	}},
	{"a flood of tabs is bounded", func(t *trial) {
		t.open(`<button onclick="for (let i = 0; i < 2; i++) window.open()">Flood</button>`)
		for range 16 {
			t.see(t.s.SwitchTab(t.ctx, 0))
			t.click("Flood")
		}
		t.shows("which is the limit")
		tabs, err := t.s.Tabs(t.ctx)
		t.ok(err)
		t.equal(len(tabs), 32)
	}},
	{"a deep page is cut, and its ref leads on", func(t *trial) {
		t.open(`<body><script>let at = document.body; for (let i = 0; i < 600; i++) at = at.appendChild(document.createElement('div')); at.textContent = 'Bottom'</script>`)
		t.shows("(truncated)", "group [truncated, ref=e1]")
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{Ref: "e1"}))
		t.shows("Bottom")
	}},
	{"a page 10,000 deep is survived", func(t *trial) {
		t.survives(t.s.Navigate(t.ctx, t.site.Add("/", `<body><script>let at = document.body; for (let i = 0; i < 10000; i++) at = at.appendChild(document.createElement('div'))</script>`)))
	}},
	{"a page of a million nodes is cut", func(t *trial) {
		view, err := t.s.Navigate(t.ctx, t.site.Add("/", `<button>Top</button><div id=d style="display:contents"></div><script>d.innerHTML = '<!---->'.repeat(1e6)</script>`))
		t.see(view, err)
		t.shows("Top", "too large", "(truncated)")
	}},
}
