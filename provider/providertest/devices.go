package providertest

import (
	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// deviceRules are about the keys beyond the main block, and the touch screen.
var deviceRules = []rule{
	{"keys go by their code", func(t *trial) {
		t.onlyForAble()
		t.open(`<input aria-label=F value=old onkeydown="say([event.key, event.code, event.location, +event.shiftKey].join(':'))">`)
		for _, c := range [][2]string{
			{"Control+KeyA", "a:KeyA:0:0"}, {"Shift+Digit7", "&:Digit7:0:1"}, {"Numpad7", "7:Numpad7:3:0"}, {"ShiftRight+KeyB", "B:KeyB:0:1"},
			{"ControlRight", "Control:ControlRight:2:0"},
		} {
			t.see(t.s.Press(t.ctx, t.ref("F"), c[0]))
			t.said(c[1])
		}
		t.shows(`value="&7B"`)
		t.see(t.s.Press(t.ctx, "", "MediaPlayPause"))
		t.said("MediaPlayPause:MediaPlayPause:0:0")
	}},
	{"on a phone a click is a tap, and a drag a swipe", func(t *trial) {
		t.newSession("phone", &browser.SessionOptions{Device: "phone"})
		t.open(`<meta name=viewport content="width=device-width"><button>Like</button><button ontouchend="return false">Quick</button>
			<input type=range aria-label=Level value=1 ontouchend="setTimeout(say, 0, value)"><div style="height: 90px; touch-action: none"></div><script>let seen;
			for (const type of ['pointerdown', 'touchmove', 'touchend', 'click', 'dblclick']) addEventListener(type, (e) => {
				seen = type === 'pointerdown' ? new Set([e.pointerType]) : seen.add(type); say([...seen]) })</script>`)
		if t.click("Like"); t.lacks(provider.Touches) {
			t.shows(string(provider.Touches))
			t.said("mouse,click")
			return
		}
		t.click("Like")
		t.said("touch,touchend,click")
		t.click("Quick")
		t.said("touch,touchend")
		t.quiet()
		t.fill("Level", "35")
		t.said("35")
		x, y := 20.0, 80.0
		t.see(t.s.Do(t.ctx, browser.Step{Action: "drag", FromX: &x, FromY: &y, X: 300, Y: y}))
		t.said("touch,touchmove,touchend")
	}},
}
