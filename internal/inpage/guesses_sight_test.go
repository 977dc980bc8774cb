package inpage_test

import (
	"fmt"

	"github.com/browser/browser"
)

// under returns a page on which a point of a canvas is clicked, with something over it.
func under(cover, outcome string) page {
	return tells(`<div style="position: relative" onclick="say('Pressed')"><canvas></canvas>`+cover+`</div>`, outcome).after(on("canvas", browser.Step{Action: "click_at", X: 9, Y: 9}))
}

// The guesses of acting/point.js, and those of acting/entry.js.
var pointGuesses = []guess{
	{"a clear layer takes the mouse for what is under it",
		under(skin("", "overflow: auto"), `"Pressed"`),
		under(skin("", "background: #0002"), covered)},
	{"but not one that stays put, nor a control",
		under(skin("", "position: fixed"), covered),
		under(`<canvas style="`+over+`"></canvas>`, `"Pressed"`)},
	{"a field that hands its keys on is no failure",
		tells(`<textarea oninput="$('pre').append(value); value = ''"></textarea><pre>$ </pre>`, noNote).after(on("textbox", browser.Step{Action: "type", Text: "ls"})),
		tells(`<textarea oninput="$('pre').append('?'); value = ''"></textarea><pre>$ </pre>`, `holds ""`).after(on("textbox", browser.Step{Action: "type", Text: "ls"}))},
	{"nor is a hidden one whose page draws them",
		tells(`<textarea style="opacity: 0" onkeydown="return false"></textarea><canvas></canvas>`, noNote).after(on("textbox", browser.Step{Action: "type", Text: "ls"})),
		tells(`<textarea onkeydown="return false"></textarea><canvas></canvas>`, `holds ""`).after(on("textbox", browser.Step{Action: "type", Text: "ls"}))},
}

// behind returns a page with a text, and a panel over it.
func behind(attributes, style, outcome string) page {
	return tells(`<div style="position: relative"><p>Failed</p><div `+attributes+` style="position: absolute; inset: -5px;`+style+`">Done</div></div>`, outcome)
}

const (
	hidden   = `text "Failed" [covered], `
	readable = `text "Failed", `
)

// terminal returns an editor with a hidden field and a canvas.
func terminal(size string) string {
	return `<div style="width: 300px"><textarea style="opacity: 0; position: absolute"></textarea><div style="cursor: text"><canvas ` + size + `></canvas></div></div>`
}

// The guesses of snapshot/describe.js, covers.js and scope.js, and of aria/names.js.
var sightGuesses = []guess{
	{"a large picture has a line without a name",
		shows(`<img src=x width=150 height=50 style="display: block"><svg width=300 height=200><circle r=90 /></svg>`, `img, img`),
		shows(`<img src=x width=96 height=96 style="display: block"><svg width=300 height=9></svg><img alt="" width=300 height=200>`, ``)},
	{"a drawing's parts stand for it, if they have lines",
		shows(`<svg width=300 height=200><text y=20>Sales</text></svg>`, `text "Sales"`),
		shows(`<svg width=300 height=200 aria-label=Sales></svg>`, `img "Sales"`)},
	{"text behind an opaque panel is marked",
		behind(``, `background: white`, hidden),
		behind(``, `background: #fff8`, readable)},
	{"a text in front that lets the mouse through is not",
		tells(`<div style="`+over+`background: white"></div><p style="position: relative; pointer-events: none">Failed<p>x`, readable),
		tells(`<div style="`+over+`background: white"></div><p>Failed<p>x`, hidden)},
	{"nor is one behind a popup",
		behind(`role=tooltip`, `background: white`, readable),
		behind(`role=status`, `background: white`, hidden)},
	{"which may be known by its shadow",
		behind(``, `background: white; box-shadow: 0 0 4px`, readable),
		behind(``, `background: white; border: solid`, hidden)},
	{"nor behind a bar that stays put",
		behind(``, `background: white; position: fixed; height: 90px`, readable),
		behind(``, `background: white; position: fixed`, hidden)},
	{"the canvas on which an editor draws its text has a line",
		tells(terminal(`width=300`), `(canvas *)`),
		tells(terminal(`width=60`), `!canvas`)},
	{"a tooltip on a label or an icon names a control",
		shows(`<label title=Dashed><input type=radio></label><button><i title=Undo></i></button>`, `radio "Dashed" *, button "Undo" *`),
		shows(`<button><i title=Undo></i>Back</button>`, `button "Back" *`)},
	{"a hidden word in a font of its own is an icon",
		shows(`<p>Tea <i aria-hidden=true style="font-family: Glyphen">arrow_back</i>`, `text "Tea"`),
		shows(`<p>Tea <i aria-hidden=true>soon</i>`, `text "Tea soon"`)},
}

// placed returns an element for each word, at its place in a column.
func placed(attributes string, tops map[string]int, words ...string) (html string) {
	for _, word := range words {
		html += fmt.Sprintf(`<div %s style="position: absolute; top: %dpx">%s</div>`, attributes, tops[word], word)
	}
	return html
}

// gridRow returns a row of one cell.
func gridRow(index int, style, text string) string {
	return fmt.Sprintf(`<div role=row aria-rowindex=%d style="%s"><span role=gridcell>%s</span></div>`, index, style, text)
}

// The guesses of dom/order.js.
var orderGuesses = []guess{
	{"rows that a script has placed are read from the top",
		shows(placed("", map[string]int{"A": 60, "C": 30}, "A", "B", "C"), `text "B", text "C", text "A"`),
		shows(`<div style="position: absolute; top: 60px">A</div><div style="position: absolute; top: 0; left: 90px">B</div>`, `text "A", text "B"`)},
	{"but not those that overlap",
		shows(placed("", map[string]int{"A": 9}, "A", "B"), `text "A", text "B"`),
		shows(`<div style="display: flex"><p style="order: 2">A<p style="order: 1">B</div>`, `text "B", text "A"`)},
	{"parts of a row that lie side by side are one",
		shows(`<div role=grid style="display: flex"><div style="order: 1">`+gridRow(1, "", "7")+gridRow(2, "", "8")+`</div><div onclick="">`+gridRow(1, "", "A")+gridRow(2, "", "B")+`</div></div>`,
			`grid (row (gridcell "A", gridcell "7"), row (gridcell "B", gridcell "8"))`),
		shows(`<div role=grid><div>`+gridRow(1, "", "A")+`</div><div>`+gridRow(1, "", "7")+`</div></div>`, `grid (row (gridcell "A"), row (gridcell "7"))`)},
	{"rows that are placed in several containers go by their index",
		shows(`<div role=grid><div>`+gridRow(2, "position: absolute; top: 30px", "B")+`</div><div>`+gridRow(1, "position: absolute", "A")+`</div></div>`,
			`grid (row (gridcell "A"), row (gridcell "B"))`),
		shows(`<div role=grid><div>`+gridRow(2, "", "B")+`</div><div>`+gridRow(1, "", "A")+`</div></div>`, `grid (row (gridcell "B"), row (gridcell "A"))`)},
}

// repainted returns a page on which Save runs a script, and what its diff must have.
func repainted(html, script, diff string) page {
	p := onSave(html+times(9, `<p>A line that stays.`), script, diff)
	p.diffed = true
	return p
}

const (
	looksDifferent = "(looks different)"
	unchanged      = "!~"
	webGL          = `<canvas></canvas><script>const gl = $('canvas').getContext('webgl'); gl.clear(gl.COLOR_BUFFER_BIT)</script>`
	drawing        = `<canvas></canvas><script>const pen = $('canvas').getContext('2d'); pen.fillRect(0, 0, 9, 9)</script>`
)

// The guesses of snapshot/looks.js.
var lookGuesses = []guess{
	{"a canvas looks different by a single pixel",
		repainted(drawing, `pen.fillRect(41, 41, 1, 1)`, looksDifferent),
		repainted(drawing, `pen.fillRect(0, 0, 9, 9)`, unchanged)},
	{"one that gives no pixels may have changed",
		repainted(drawing+`<img src="{{other}}/dot.svg" onload="pen.drawImage(this, 0, 0)">`, ``, "unless on a canvas"),
		repainted(drawing, ``, "!unless")},
	{"one of WebGL looks different once it has been drawn on",
		repainted(webGL, `gl.clear(gl.COLOR_BUFFER_BIT)`, looksDifferent),
		repainted(webGL, `gl.clearColor(1, 0, 0, 1)`, unchanged)},
	{"an editor looks different by its formatting",
		repainted(`<div contenteditable>In <span>March</span></div>`, `$('span').style.fontWeight = 'bold'`, looksDifferent),
		repainted(`<div contenteditable>In <span>March</span></div>`, `$('div').textContent += ''`, unchanged)},
	{"a picture does by its source",
		repainted(`<img alt=Photo src=data:,1>`, `$('img').src = 'data:,2'`, looksDifferent),
		repainted(`<img alt=Photo src=data:,1>`, `$('img').className = 'seen'`, unchanged)},
}
