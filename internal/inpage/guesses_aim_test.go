package inpage_test

const (
	checkbox = `<input type=checkbox aria-label=Agree onclick="say('Pressed')">`
	button   = `<button onclick="say('Pressed')">Agree</button>`
	// over is the style of what lies over all of its wrapper.
	over = `position: absolute; inset: 0;`
)

// wrapped returns a wrapper that fits its content, and passes clicks on to the control in it.
func wrapped(html string) string {
	return `<div id=wrapper style="position: relative; width: fit-content">` + html + `</div>
		<script>onclick = (event) => event.isTrusted && $('#wrapper').contains(event.target) && !event.target.matches('input, button') && $('input, button').click()</script>`
}

// skin returns an element that lies over all of its wrapper.
func skin(attributes, style string) string {
	return `<div ` + attributes + ` style="` + over + style + `"></div>`
}

func pressable(html string) page { return tells(html, `"Pressed"`).after(click("Agree")) }
func blocked(html string) page   { return tells(html, covered).after(click("Agree")) }

// tall is a page that scrolls, with something in its middle.
func tall(html string) string {
	return `<div style="height: 2000px"></div>` + html + `<div style="height: 2000px"></div>`
}

// The guesses of acting/aim.js.
var aimGuesses = []guess{
	{"a checkbox under its own skin is pressed through that",
		pressable(wrapped(checkbox + skin("", ""))),
		blocked(`<form style="position: relative">` + checkbox + skin("", "") + `</form>`)},
	{"a skin shares a near wrapper with its control",
		blocked(wrapped(nested(4, checkbox) + skin("", ""))),
		pressable(wrapped(nested(2, checkbox) + skin("", "")))},
	{"that wrapper is low",
		blocked(wrapped(`<h2>Terms</h2><p>Read them first</p>` + checkbox + skin("", ""))),
		pressable(wrapped(`<div style="padding: 16px">` + checkbox + `</div>` + skin("", "")))},
	{"or not much taller than its control",
		pressable(wrapped(`<div role=checkbox aria-label=Agree style="width: 90px; height: 90px; margin: 9px"></div>` + skin(`onclick="event.stopPropagation(); say('Pressed')"`, ""))),
		blocked(wrapped(`<div role=checkbox aria-label=Agree style="width: 90px; height: 90px"></div><div style="height: 90px"></div>` + skin("", "")))},
	{"and holds no other field that shows",
		blocked(wrapped(checkbox + `<input aria-label=Name>` + skin("", ""))),
		pressable(wrapped(checkbox + `<input aria-label=Name hidden>` + skin("", "")))},
	{"a field around the control or in it is no other",
		tells(wrapped(`<div role=combobox aria-label=City><input aria-label=Search onclick="say('Pressed')"></div>`+skin("", "")), done).after(click("Search"), click("City")),
		blocked(wrapped(`<div role=radiogroup>` + checkbox + `<input type=radio></div>` + skin("", "")))},
	{"what is fixed to the viewport is no skin",
		blocked(wrapped(checkbox + skin("", "position: fixed"))),
		pressable(wrapped(checkbox + skin("", "z-index: 9")))},
	{"nor is a message",
		blocked(wrapped(checkbox + skin("role=status", ""))),
		pressable(wrapped(checkbox + skin("role=img", "")))},
	{"nor another control",
		blocked(wrapped(checkbox + skin("role=button aria-label=Unlock", ""))),
		pressable(wrapped(checkbox + skin("role=presentation", "")))},
	{"nor what says that it is busy",
		blocked(wrapped(checkbox + skin("aria-busy=true", ""))),
		pressable(wrapped(checkbox + skin("aria-busy=false", "")))},
	{"nor what has a cursor that says to wait or keep off",
		blocked(wrapped(checkbox + skin("", "cursor: not-allowed"))),
		pressable(wrapped(checkbox + skin("", "cursor: default")))},
	{"what lies over a button is its skin if it has a hand",
		pressable(wrapped(button + skin("class=hand", ""))),
		blocked(wrapped(button + skin("", "")))},
	{"or listens for clicks",
		pressable(wrapped(button + skin(`onmousedown="this.className = 'ripple'"`, ""))),
		blocked(wrapped(button + skin(`onwheel="return false"`, "")))},
	{"but not if it has words",
		blocked(wrapped(button + `<div class=hand style="` + over + `">Upgrade</div>`)),
		pressable(wrapped(checkbox + `<div style="` + over + `">On</div>`))},
	{"nor if it is the wrapper's own veil",
		blocked(`<style>#wrapper { cursor: pointer } #wrapper::after { content: ''; ` + over + ` }</style>` + wrapped(`<button aria-label=Agree style="padding: 9px"></button>`)),
		pressable(`<style>#wrapper::after { content: ''; ` + over + ` }</style>` + wrapped(checkbox))},

	{"a checkbox that is out of sight is pressed by its label",
		pressable(`<label><span style="position: absolute; left: -999px">` + checkbox + `</span>I agree</label>`),
		tells(`<label><input style="position: absolute; left: -999px">Agree</label>`, "outside the viewport").after(click("textbox"))},
	{"but not on a link in that label",
		tells(`<label style="display: inline-block"><span style="position: absolute; left: -999px">`+checkbox+`</span>I agree to <a href="#" onclick="say('Link')">all the terms</a> of this shop</label>`, `"Pressed"`, `!"Link"`).after(click("Agree")),
		pressable(`<label><span style="position: absolute; left: -999px">` + checkbox + `</span><b>I agree to all the terms</b></label>`)},
	{"a press keeps off a control in its target's middle",
		tells(`<div class=hand style="text-align: center" onclick="say(event.target.localName)">Assam <button>Add to the basket</button> loose</div>`, `text "div"`).after(click("Assam")),
		tells(`<div role=tab style="width: fit-content" onclick="say(event.target.localName)"><a href="#" style="display: block">Assam</a></div>`, `text "a"`).after(click("tab"))},
	{"and off what listens there",
		tells(`<div role=tab style="text-align: center" onclick="say(event.target.localName)"><span onclick="">Close this tab</span></div>`, `text "div"`).after(click("tab")),
		tells(`<div role=tab style="text-align: center" onclick="say(event.target.localName)"><span>Notes of today</span></div>`, `text "span"`).after(click("tab"))},
	{"where the middle is covered, the sides and corners are tried",
		pressable(`<button style="width: 400px; height: 100px" onclick="say('Pressed')">Agree</button><div style="position: fixed; left: 60px; top: 0; width: 400px; height: 200px">Chat</div>`),
		blocked(button + `<div style="position: fixed; inset: 0">Chat</div>`)},
	{"a curve is pressed on its stroke",
		pressable(`<svg width=400 height=200><path role=button aria-label=Agree onclick="say('Pressed')" d="M0 199 V1 H399 V199" fill=none stroke=red stroke-width=2 /></svg>`),
		tells(`<svg width=400 height=200><circle role=button aria-label=Agree onclick="say(Math.round(event.offsetX / 100))" cx=100 cy=100 r=95 /></svg>`, `text "1"`).after(click("Agree"))},
	{"so is a line, whose middle may be under its caption",
		pressable(`<svg width=400 height=200><line role=button aria-label=Agree onclick="say('Pressed')" x2=400 y2=200 stroke=red stroke-width=2 /><circle cx=200 cy=100 r=20 /></svg>`),
		blocked(`<svg width=400 height=200><line role=button aria-label=Agree x2=400 y2=200 stroke=red stroke-width=2 /><rect width=400 height=200 /></svg>`)},
	{"under a deep bar at the top, an element is scrolled to the bottom",
		pressable(`<header style="position: fixed; inset: 0 0 40%"></header>` + tall(button)),
		tells(tall(`<button onclick="say(Math.round(event.clientY / 100))">Agree</button>`), `text "4"`).after(click("Agree"))},
	{"under one at the bottom, to the top",
		pressable(`<footer style="position: fixed; inset: 40% 0 0"></footer>` + tall(button)),
		blocked(`<footer style="position: fixed; inset: 0"></footer>` + tall(button))},
	{"a control that is out of reach gets the mouse on its row",
		pressable(`<style>li:not(:hover) div { pointer-events: none; opacity: 0 }</style><ul><li>Assam <div><span>` + button + `</span></div></ul>`),
		tells(`<ul><li>Assam `+button+`</ul>`, "not visible").after(meanwhile(`$('button').hidden = true`), click("Agree"))},
}
