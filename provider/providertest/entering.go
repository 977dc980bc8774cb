package providertest

import (
	"regexp"

	"github.com/browser/browser"
)

// afterFrames is a script's function that calls another some frames later.
const afterFrames = `<script>const after = (n, then) => n ? requestAnimationFrame(() => after(n - 1, then)) : then()</script>`

// entryRules are about fields that do something of their own while they are entered.
var entryRules = []rule{
	{"an editor that is the body of a frame gets its text, and no other field does", func(t *trial) {
		t.open(`<input aria-label=Subject><iframe srcdoc="<body contenteditable aria-label=Letter>Hello</body>"></iframe>`)
		t.fill("Subject", "Rent")
		t.fill("Letter", "Paid")
		t.fill("Subject", "Lease")
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Letter"), "!"))
		t.see(t.s.Press(t.ctx, t.ref("Subject"), "End"))
		t.see(t.s.Press(t.ctx, t.ref("Letter"), "?"))
		t.shows(`"Subject" [value="Lease"`, `"Letter" [value="Paid!?"`)
		t.quiet()
	}},
	{"a slider is let go at its value", func(t *trial) {
		t.open(`<input type=range aria-label=Mouse oninput="seen.push(value)" onmouseup="say(seen)"><input type=range aria-label=Keys onkeyup="say(value)"><script>const seen = []</script>`)
		t.fill("Mouse", "35")
		t.said("35")
		t.fill("Keys", "7")
		t.said("7")
		t.quiet()
	}},
	{"a field that is drawn anew is read back", func(t *trial) {
		const fields = `<input aria-label=Code><input aria-label=Code>`
		t.open(`<p oninput="const {value} = event.target; this.innerHTML = '` + fields + `'; this.firstChild.value = value.slice(0, 3)">` + fields + `</p>`)
		t.fill("Code", "123")
		t.quiet()
		t.fill("Code", "456789")
		t.shows(`holds "456"`)
		t.fill("Code", "{{secret:pin}}")
		t.hides("s3c")
	}},
	{"plain text after a secret shows, and what undoing brings back does not", func(t *trial) {
		t.open(`<input aria-label=Key oninput="window.first ??= value = value.slice(0, 4)"><button onclick="this.previousSibling.value = first">Undo</button>`)
		t.fill("Key", "{{secret:pin}}")
		t.fill("Key", "st")
		t.shows(`value="st"`)
		t.click("Undo")
		t.shows(`value="{{secret:pin}}"`)
	}},
	{"a field or an option that becomes usable is waited for", func(t *trial) {
		t.open(`<input aria-label=City readonly onfocus="setTimeout(() => readOnly = false, 300)"><select aria-label=By><option>Post<option id=late disabled>Courier</select>`)
		t.fill("City", "Ely")
		t.eval(`void setTimeout(() => late.disabled = false, 300)`)
		t.fill("By", "Courier")
		t.shows(`value="Ely"`, `value="Courier"`)
	}},
	{"a page may answer the focus or a key some frames later", func(t *trial) {
		t.open(afterFrames + `<input aria-label=Sum value=1,200 onfocus="after(3, () => value = '1200')">
			<p oninput="const next = event.target.nextSibling; after(3, () => next?.focus()); say([...this.children].map((box) => box.value))"><input aria-label=Pin maxlength=1><input maxlength=1><input maxlength=1></p>`)
		t.fill("Sum", "350")
		t.shows(`value="350"`)
		t.see(t.s.Do(t.ctx, browser.Step{Action: "fill", Ref: t.ref("Pin"), Text: "123", Slowly: true}))
		t.said("1,2,3")
		t.quiet()
	}},
	{"text is selected in an editor that restores its caret", func(t *trial) {
		t.open(`<div id=e contenteditable aria-label=Notes onfocus="setTimeout(() => { e.innerHTML += ''; getSelection().collapse(e, 0) })">Picked in Sep&shy;tember</div>`)
		t.see(t.s.SelectText(t.ctx, t.ref("Notes"), "September"))
		t.quiet()
		t.see(t.s.TypeAtCaret(t.ctx, "", "May"))
		t.shows("Picked in May")
	}},
	{"the cells of a table in an editor take text", func(t *trial) {
		t.open(`<div contenteditable aria-label=Notes><p>Brewing</p><table border=1 width=300><tr><th>Leaf<th>Heat<tr><td>Sencha<td><br></table></div>`)
		t.see(t.s.TypeAtCaret(t.ctx, t.view.Ref("cell", ""), "70"))
		t.fill("Sencha", "Assam")
		t.shows(`"Brewing\nLeaf\tHeat\nAssam\t70"`)
		t.quiet()
	}},
	{"the refusal of a renamed element gives its new ref", func(t *trial) {
		t.open(`<button id=b onclick="say('run')">Run</button>`)
		t.eval(`b.append(' all')`)
		_, err := t.s.Click(t.ctx, t.ref("Run"))
		t.fails(browser.ErrRefNotFound, `(button "Run all")`)(nil, err)
		t.see(t.s.Click(t.ctx, regexp.MustCompile(`now (e\d+)`).FindStringSubmatch(err.Error())[1]))
		t.said("run")
	}},
}
