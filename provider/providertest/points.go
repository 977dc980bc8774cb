package providertest

import (
	"strings"

	"github.com/browser/browser"
)

const plan = `<canvas aria-label=Plan width=3000 height=2000 style="display: block" onclick="say(event.offsetX + ',' + event.offsetY)"></canvas>`

// pointRules are about reaching a given point of an element, or an element that is no rectangle.
var pointRules = []rule{
	{"a point is scrolled to, through panels and frames", func(t *trial) {
		t.site.Add("/plan", `<script>const say = (text) => parent.postMessage(text, '*')</script>`+plan)
		for _, html := range []string{
			`<div style="position: sticky; top: 0; height: 90px; background: red"></div>` + plan,
			`<div style="width: 400px; height: 200px; overflow: auto">` + plan + `</div><button style="width: 900px; height: 500px">Discard</button>`,
			`<iframe src=/plan width=900 height=1800></iframe><script>onmessage = (e) => say(e.data)</script>`,
		} {
			t.open(html)
			for _, at := range []browser.Step{{X: 2500, Y: 1500}, {X: 100, Y: 350}} {
				at.Action, at.Ref = "click_at", t.ref("Plan")
				t.see(t.s.Do(t.ctx, at))
				t.said(map[float64]string{2500: "2500,1500", 100: "100,350"}[at.X])
			}
		}
	}},
	{"a shape that bends is clicked inside", func(t *trial) {
		const bend = "0,0 4,0 4,196 200,196 200,200 0,200"
		t.site.Add("/i.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
		t.open(`<img src=/i.svg width=200 height=200 alt=Coast usemap=#m><map name=m><area href=# alt=Bay coords=9,0,200,190 onclick="say('bay')">
			<area href=# alt=Shore shape=poly coords=` + strings.ReplaceAll(bend, " ", ",") + ` onclick="say('shore')"></map>
			<svg width=200 height=200><polygon role=button aria-label=Dike points="0,0 12,0 12,188 200,188 200,200 0,200" onclick="say('dike')"/></svg>`)
		for _, name := range []string{"Shore", "Bay", "Dike"} {
			t.click(name)
			t.said(strings.ToLower(name))
			t.quiet()
		}
	}},
	{"what a canvas draws is refused with the way to it", func(t *trial) {
		t.open(`<canvas><button onclick="say('keyed')">Cell</button></canvas>`)
		t.fails(browser.ErrNotActionable, "canvas", "click_at")(t.s.Click(t.ctx, t.ref("Cell")))
		t.see(t.s.Press(t.ctx, t.ref("Cell"), "Enter"))
		t.said("keyed")
	}},
}
