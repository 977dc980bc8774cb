package providertest

import (
	"github.com/browser/browser"
	"github.com/browser/browser/internal/testsite"
)

// foreignRules are about input to a frame of another site, which may have a process of its own.
var foreignRules = []rule{
	{"keys follow the focus through frames of other sites", func(t *trial) {
		t.onlyForAble()
		t.site.Add("/code", `<input aria-label=Code>`)
		t.site.Add("/card", `<input aria-label=Card><iframe src="`+t.site.URL+`/code"></iframe>`)
		t.open(`<input aria-label=Name><p id=host></p><input aria-label=City>
			<script>host.attachShadow({mode: 'closed'}).innerHTML = '<iframe height=300 src="{{other}}/card"></iframe>'</script>`)
		t.click("Name")
		for _, key := range []string{"a", "Tab", "b", "Tab", "c", "Tab", "d"} {
			t.see(t.s.Press(t.ctx, "", key))
		}
		t.shows(`"Name" [value="a"`, `"Card" [value="b"`, `"Code" [value="c"`, `"City" [value="d"`)
		t.click("Code")
		t.see(t.s.Press(t.ctx, "", "e"))
		t.fill("Card", "4242")
		t.shows(`"Card" [value="4242"`, `"Code" [value="ce"`)
		t.quiet()
	}},
	{"a frame of another site gets held keys, double clicks and drags", func(t *trial) {
		t.onlyForAble()
		t.site.Add("/pad", `<button onclick="this.append(event.shiftKey ? ' big' : ' small')" ondblclick="this.append(' twice')">Add</button><input type=range aria-label=Volume value=0>`)
		t.open(`<button>Outside</button><div><iframe style="padding: 30px" src="{{other}}/pad"></iframe></div>`)
		t.see(t.s.HoldKey(t.ctx, "Outside", "Shift", 0))
		t.click("Add")
		t.see(t.s.LetGo(t.ctx, browser.Place{}))
		t.click("Add", browser.Double())
		t.shows(`"Add big small small twice"`)
		t.see(t.s.Hold(t.ctx, browser.Place{Ref: "Volume"}, 0))
		t.see(t.s.LetGo(t.ctx, point(325, 80)))
		t.shows(`"Volume" [value="100"`)
	}},
	{"a drag that starts in a frame of another origin goes on outside it", func(t *trial) {
		t.onlyForAble()
		knob := testsite.New(t).Add("/", `<button onpointerdown="this.setPointerCapture(event.pointerId)" onpointerup="this.append(event.clientX > 500 ? ' far' : ' near')">Knob</button>`)
		t.open(`<iframe src="` + knob + `"></iframe>`)
		t.see(t.s.Hold(t.ctx, browser.Place{Ref: "Knob"}, 0))
		t.see(t.s.LetGo(t.ctx, point(700, 20)))
		t.shows("Knob far")
	}},
	{"the wheel scrolls a frame of another site, and then the page", func(t *trial) {
		t.onlyForAble()
		t.site.Add("/terms", `<p style="height: 200px" id=terms></p><script>onscroll = () => { terms.textContent = 'Read' }</script>`)
		t.open(`<iframe src="{{other}}/terms"></iframe><p style="height: 2000px"></p><script>onscroll = () => say('page')</script>`)
		t.see(t.s.ScrollAt(t.ctx, "", 90, 90, browser.Down, 300))
		t.shows("Read")
		t.hides("said")
		// Chromium keeps the wheel to one scroller until the mouse has moved.
		t.see(t.s.ScrollAt(t.ctx, "", 190, 90, browser.Down, 50))
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said page"}))
	}},
}
