package providertest

import (
	"errors"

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

var faultRules = []rule{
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
	{"a flood on the console is bounded", func(t *trial) {
		t.open(`<button onclick="for (let i = 0; i < 2000; i++) console.error('x'.repeat(i == 1999 ? 99999 : 9))">Flood</button>`)
		t.click("Flood")
		messages, dropped, err := t.s.Console(t.ctx)
		t.ok(err)
		t.equal([3]int{len(messages), dropped, len([]rune(messages[len(messages)-1].Text))}, [3]int{500, 1500, 4000})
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
