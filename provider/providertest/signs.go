package providertest

import (
	"strings"

	"github.com/browser/browser"
)

// signRules are about what a wait tells of, besides the view that ends it.
var signRules = []rule{
	{"a toast that came and went is told", func(t *trial) {
		t.open(button(`const toast = document.body.appendChild(document.createElement('div'));
			toast.role = 'alert'; toast.textContent = 'Card declined'; setTimeout(() => toast.remove(), 500)`))
		t.click("Go")
		t.shows(`Note: shown for a moment: "Card declined"`)
	}},
	{"a toast that stays is told once", func(t *trial) {
		t.open(`<p role=status id=s></p>` + button(`s.textContent = 'Saved'; setTimeout(() => {}, 4000)`))
		t.click("Go")
		t.quiet()
		t.shows("Saved")
	}},
	{"a timer that is too long to wait for is told", func(t *trial) {
		t.open(button(`setTimeout(done, 4000)`))
		t.click("Go")
		t.shows("Note: more may come: the action set a timer of 4s")
	}},
	{"an overflow of the journal is told", func(t *trial) {
		// Long names make long call stacks. To fill it by their number, timers would freeze a slow machine's page.
		t.open(button(`for (let i = 0; i < 50; i++) Function('(function ' + 'f'.repeat(1e5) + i + '() { clearTimeout(setTimeout(done, 900)) })()')()`))
		t.click("Go")
		t.shows("more work than can be followed")
	}},
	{"a timer that is cleared by a string is not pending", func(t *trial) {
		t.open(button(`clearTimeout(String(setTimeout(done, 500)))`))
		t.click("Go")
		t.quiet()
	}},
	{"a loader that polls is waited for", func(t *trial) {
		t.open(`<p id=p>Loading…</p><script>let n = 6; const poll = setInterval(() => n-- || (clearInterval(poll), p.textContent = 'Inbox'), 250)</script>`)
		t.shows("Inbox")
	}},
	{"the browser's refusal of a form is told", func(t *trial) {
		t.open(`<form><input id=f aria-label=Code><button>Send</button></form><script>f.setCustomValidity('Six digits')</script>`)
		t.click("Send")
		t.shows(`says of the field "Code": "Six digits"`)
	}},
	{"rows under one listener can be clicked", func(t *trial) {
		t.open(`<div onclick="say(event.target.textContent)"><div data-n=1>Assam</div><div data-n=2>Sencha</div><div data-n=3>Oolong</div></div>`)
		t.click("Sencha")
		t.said("Sencha")
	}},
	{"a run of nameless controls is one line that its ref opens", func(t *trial) {
		t.open(`<h1>Year</h1><div>` + strings.Repeat(`<button class=day></button>`, 40) + `</div>`)
		t.shows(`group [folded=40, of=button, hint="day", ref=`)
		t.hides("- button")
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{Ref: t.view.Ref("group", "")}))
		t.equal(strings.Count(t.view.String(), "- button"), 40)
	}},
}

// applicationViews returns the rules for what applications build out of plain elements.
func applicationViews() (rules []rule) {
	for name, c := range map[string]struct{ html, shows, hides string }{
		"code keeps its lines":               {"<pre>if a:\n\n    <b>go</b>()</pre>", `if a:\n\n    go()`, ""},
		"code has no line numbers":           {"<pre><i style='user-select:none'>1</i>one\n<i style='user-select:none'>2</i>two</pre>", `one\ntwo`, ""},
		"an editor keeps its lines":          {`<div contenteditable aria-label=Body><p>One</p><p><br></p><p>&nbsp; Two</p></div>`, `One\n\n  Two`, ""},
		"a control in an editor has a ref":   {`<div contenteditable role=textbox><p>Text</p><button contenteditable=false>Add block</button></div>`, `button "Add block" [ref=`, ""},
		"a drop zone has a ref":              {`<div ondragover="return false" ondrop="return false">Drop here</div>`, `clickable "Drop here" [ref=`, ""},
		"what opens on hover has a ref":      {`<div onmouseenter="say(1)">Products</div>`, `clickable "Products" [ref=`, ""},
		"a stated tooltip earns no ref":      {`<span title="Last Monday" onmouseenter="say(1)">3 days ago</span>`, "3 days ago", "ref="},
		"a listener at the root earns none":  {`<div id=root onclick=""><h1>Shop</h1><p>One</p><p>Two</p><input aria-label=Find></div>`, `text "One"`, "clickable"},
		"a grid's cells have refs":           {`<table role=grid onclick=""><tr><td>1<td>2<td>3<tr><td>4<td>5<td>6</table>`, `cell "5" [ref=`, ""},
		"a nameless control has a hint":      {`<button class=trash></button>`, `button [hint="trash", ref=`, ""},
		"a wrapper is not a second control":  {`<div title=Save onclick="" style="cursor:pointer"><button title=Save></button></div>`, `button "Save"`, "clickable"},
		"a hidden select has no options":     {`<select style="visibility:hidden"><option style="visibility:visible">Stray</select><p>Shown</p>`, "Shown", "Stray"},
		"a long tooltip is no truncation":    {`<button title="` + strings.Repeat("word ", 900) + `"></button>`, "button", "truncated"},
		"aria-hidden text shows":             {`<p aria-hidden=true>Now 34.90</p>`, "Now 34.90", ""},
		"aria-hidden text is not said again": {`<a href=/ aria-label="Basket, 3 items"><span aria-hidden=true>Basket</span></a>`, "3 items", `text "Basket"`},
		"the page behind a modal is silent":  {`<p aria-hidden=true>Behind</p><div role=dialog aria-modal=true>Front</div>`, "Front", "Behind"},
		"generated text shows":               {`<style>p::after { content: " (sold out)" }</style><p>Assam</p>`, "Assam (sold out)", ""},
		"option groups show":                 {`<select size=4><optgroup label=Black><option>Assam</optgroup></select>`, `group "Black"`, ""},
		"a page in an object shows":          {`<object data="/slow?body=Embedded" type=text/html></object>`, "Embedded", ""},
		"ElementInternals give a role": {`<label for=x>Dark</label><x-switch id=x tabindex=0>o</x-switch><script>customElements.define('x-switch', class extends HTMLElement {
			static formAssociated = true; constructor() { super(); Object.assign(this.attachInternals(), {role: 'switch', ariaChecked: 'true'}) } })</script>`, `switch "Dark" [checked`, ""},
		"an embedded file has a line":      {`<embed src="data:application/pdf,x" type=application/pdf title=Lease>`, `"Lease"`, ""},
		"struck text is apart":             {`<p>Now <s>30</s>20</p>`, "text \"30\" [struck]\n- text \"20\"", ""},
		"a word with a break hint is one":  {`<button>Sub&shy;scrip&ZeroWidthSpace;tion</button>`, `button "Subscription"`, ""},
		"a thin line has a ref":            {`<svg><line x1=0 x2=200 y1=9 y2=9 stroke=red onclick="" aria-label=Edge /></svg>`, `"Edge" [ref=`, ""},
		"a text area is told from a field": {`<textarea aria-label=Bio></textarea>`, `textbox "Bio" [multiline`, ""},
		"a menu button says so":            {`<button aria-haspopup=menu>More</button>`, "opens=menu", ""},
		"a heading is named by a picture":  {`<h1><img alt=Acme src="data:,"> Shop</h1>`, `heading "Acme Shop"`, ""},
		"a label says its select's choice": {`<label><input type=checkbox>Every <select><option>day<option selected>week</select></label>`, `checkbox "Every week"`, ""},
	} {
		rules = append(rules, rule{name, func(t *trial) {
			t.open(c.html)
			t.shows(c.shows)
			if c.hides != "" {
				t.hides(c.hides)
			}
		}})
	}
	return rules
}
