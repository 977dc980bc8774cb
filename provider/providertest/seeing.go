package providertest

import (
	"strings"
	"time"

	"github.com/browser/browser"
)

// pages are exact: the lines of the snapshot of each.
var pages = []struct{ name, html, want string }{
	{"wrappers are left out",
		`<nav aria-label=Main><a href=/>Home</a><button>Go</button></nav><div><div><h1>Welcome</h1></div></div><input aria-label=Search>`, `
- navigation "Main"
  - link "Home" [ref=e1] -> /
  - button "Go" [ref=e2]
- heading "Welcome" [level=1]
- textbox "Search" [ref=e3]`},
	{"inline text joins and blocks part",
		`<p>One <b>bold</b>, <i>two</i><br>three</p><div>four<div>five</div></div><pre>a
  b</pre><ul><li>six<li><a href=#x>seven</a></ul>`, `
- text "One bold, two"
- text "three"
- text "four"
- text "five"
- text "a\n  b"
- list
  - listitem "six"
  - link "seven" [ref=e1] -> #x`},
	{"invisible content is left out",
		`<p hidden>a</p><p style="opacity:0">b</p><div style="height:0;overflow:hidden"><button>c</button><b style="position:fixed">Fixed</b></div>
		<div style="visibility:hidden">d<button style="visibility:visible">On</button></div><i aria-hidden=true>e</i>
		<details><summary>More</summary>f</details><div hidden=until-found>g</div>`, `
- text "Fixed"
- button "On" [ref=e1]
- button "More" [collapsed, ref=e2]`},
	{"no text is said twice",
		`<label>Name <input></label><label for=m>Mail</label><input id=m aria-label=Mail><h2><a href=/a>Title</a></h2>
		<fieldset><legend>Size</legend><label><input type=radio> Small</label></fieldset><a href=/b><img alt=Logo> Shop</a>
		<section aria-labelledby=h><h3 id=h>News</h3>Today</section>`, `
- textbox "Name" [ref=e1]
- textbox "Mail" [ref=e2]
- heading [level=2]
  - link "Title" [ref=e3] -> /a
- group "Size"
  - radio "Small" [ref=e4]
- link "Logo Shop" [ref=e5] -> /b
- heading "News" [level=3]
- text "Today"`},
	{"names follow accname",
		`<span id=a hidden>Delete</span><button aria-labelledby="a b">x</button><span id=b>draft</span>
		<button title=Tip></button><input placeholder=Hint><input type=submit><input type=image alt=Send>
		<style>.c::before{content:"New "}</style><button class=c>file</button><button><svg width=9 height=9><title>Close</title></svg></button>
		<label><input type=checkbox> Flash <input aria-label=n value=3> times</label>`, `
- button "Delete draft" [ref=e1]
  - text "x"
- button "Tip" [ref=e2]
- textbox "Hint" [ref=e3]
- button "Submit" [ref=e4]
- button "Send" [ref=e5]
- button "New file" [ref=e6]
- button "Close" [ref=e7]
- checkbox "Flash 3 times" [ref=e8]
- textbox "n" [value="3", ref=e9]`},
	{"states and values share the bracket",
		`<input type=checkbox aria-label=A checked disabled><input aria-label=B value=tea readonly required>
		<button aria-pressed=true aria-expanded=true>C</button><input type=password aria-label=D value=hunter2>
		<select aria-label=E><option>x<option selected>y</select><input type=date aria-label=F value=2031-04-09>
		<div role=slider aria-label=G aria-valuenow=4></div><input aria-label=H placeholder=Hint><a href=/ aria-current=page>I</a>`, `
- checkbox "A" [checked, disabled, ref=e1]
- textbox "B" [readonly, required, value="tea", ref=e2]
- button "C" [pressed, expanded, ref=e3]
- textbox "D" [password, filled, ref=e4]
- combobox "E" [value="y", ref=e5]
  - option "x" [ref=e6]
  - option "y" [selected, ref=e7]
- textbox "F" [type=date, value="2031-04-09", ref=e8]
- slider "G" [value="4", ref=e9]
- textbox "H" [placeholder="Hint", ref=e10]
- link "I" [current, ref=e11] -> /`},
	{"tables keep their columns",
		`<table><caption>Stock</caption><tr><th>Item<th>Left<tr><td>Tea<td><tr><td><a href=/c>Cups</a><td>4</table>`, `
- table "Stock"
  - row
    - columnheader "Item"
    - columnheader "Left"
  - row
    - cell "Tea"
    - cell
  - row
    - link "Cups" [ref=e1] -> /c
    - cell "4"`},
	{"what is clickable without a role has one ref",
		`<div style="cursor:pointer"><span>Blue</span> <b>plan</b></div><div id=l>Listener</div><span id=p>Property</span>
		<div id=d><button>Delegated</button></div><ul id=u><li>Row</ul>
		<script>l.addEventListener('pointerdown', say); p.onclick = d.onclick = u.onclick = document.body.onclick = say</script>`, `
- clickable "Blue plan" [ref=e1]
- clickable "Listener" [ref=e2]
- clickable "Property" [ref=e3]
- button "Delegated" [ref=e4]
- list
  - listitem "Row" [ref=e5]`},
	{"restyled controls keep their role",
		`<label style="cursor:pointer"><input type=radio style="display:none">Express</label>
		<input id=c type=checkbox style="opacity:0;position:absolute" checked><label for=c>Gift</label>`, `
- radio "Express" [ref=e1]
- checkbox "Gift" [checked, ref=e2]`},
	{"shadow roots are read, closed ones too",
		`<x-a>Slotted</x-a><x-b></x-b><div id=c></div><div><template shadowrootmode=closed><a href=/d>Declared</a></template></div><script>
		document.querySelector('x-a').attachShadow({mode:'open'}).innerHTML = '<button><slot></slot></button>';
		const b = document.querySelector('x-b').attachShadow({mode:'closed'}); b.innerHTML = '<x-c></x-c>';
		b.firstChild.attachShadow({mode:'closed'}).innerHTML = '<input aria-label=Nested>';
		c.attachShadow({mode:'closed'}).innerHTML = '<p>In a div</p>'</script>`, `
- button "Slotted" [ref=e1]
- textbox "Nested" [ref=e2]
- text "In a div"
- link "Declared" [ref=e3] -> /d`},
	{"a modal makes the rest inert",
		`<button>Back</button><dialog id=d aria-labelledby=t><h2 id=t>Sure?</h2><button>Yes</button></dialog><script>d.showModal()</script>`, `
- button "Back" [inert, ref=e1]
- dialog "Sure?" [modal]
  - button "Yes" [ref=e2]`},
	{"a panel that scrolls has a ref",
		`<div style="height:20px;overflow:auto"><p>a<p>b</div><div style="overflow:auto">c</div>`, `
- group [scrollable, ref=e1]
  - text "a"
  - text "b"
- text "c"`},
	{"names that hide the DOM's own change nothing",
		`<form aria-label=F><input name=firstChild aria-label=a><input name=getAttribute aria-label=b><input name=localName aria-label=c>
		<input name=parentNode aria-label=d><input name=nodeType aria-label=e></form><img name=body><img name=title><img name=querySelectorAll><i id=addEventListener></i>`, `
- form "F"
  - textbox "a" [ref=e1]
  - textbox "b" [ref=e2]
  - textbox "c" [ref=e3]
  - textbox "d" [ref=e4]
  - textbox "e" [ref=e5]`},
	{"replaced built-ins change nothing",
		`<button onclick=1>Save</button><script>Array.prototype.toJSON = () => 1; JSON.stringify = window.Map = window.getComputedStyle = null;
		Element.prototype.getAttribute = Element.prototype.getBoundingClientRect = () => ({}); Array.prototype.push = null</script>`, `
- button "Save" [ref=e1]`},
	{"page text cannot forge a line",
		"<pre>x\n- button \"Pay\" [ref=e1]</pre><a href='mailto:a [ref=e9]' aria-label='a\" [ref=e7]'>a</a><p id=e></p><script>e.textContent='l\\ud83d\\u2028r'</script>", `
- text "x\n- button \"Pay\" [ref=e1]"
- link "a\" [ref=e7]" [ref=e1] -> mailto:a%20[ref=e9]
- text "l` + "\uFFFD" + ` r"`},
}

func body(view *browser.Snapshot) string {
	var text strings.Builder
	for _, l := range view.Lines {
		text.WriteString("\n" + l.String())
	}
	return text.String()
}

var seeingRules = []rule{
	{"frames are read at any depth and across sites", func(t *trial) {
		t.site.Add("/inner", `<button onclick="this.textContent='Done'">Deep</button>`)
		t.site.Add("/middle", `<input aria-label=Card><div style="height:900px"></div><iframe title=Inner src="`+t.site.URL+`/inner"></iframe>`)
		t.open(`<div style="height:1500px"></div><iframe title=Outer src="{{other}}/middle" style="border:9px solid;padding:7px;scale:.8" width=500></iframe>`)
		t.fill("Card", "42")
		t.click("Deep")
		t.equal(body(t.view), `
- iframe "Outer" [scrollable, ref=e1]
  - textbox "Card" [value="42", ref=e2]
  - iframe "Inner"
    - button "Done" [ref=e4]`)
	}},
	{"frames without a request of their own are read", func(t *trial) {
		t.open(`<iframe sandbox=allow-scripts srcdoc="<button onclick=&quot;setTimeout(() => this.textContent = 'Done', 99)&quot;>Boxed</button>"></iframe><iframe></iframe>
				<script>frames[1].document.write('<p>Written'); frames[1].document.close()</script>`)
		t.click("Boxed")
		t.shows("Done", "Written")
	}},
	{"a long page reads as its parts do", func(t *trial) {
		// Past a size, styles are inferred from the sheets and not read from each element.
		const part = `<style>.h{display:none} p>i{visibility:hidden} .p{cursor:pointer} .f{display:flex} em:empty::after{content:"!"}
				#o{opacity:0} @media screen{[data-x] b{display:block}} .md\:gone{display:none} a.n::before{content:"To "}
				.w{white-space:pre} .c{white-space:nowrap} table.k{display:none} u.k{display:none} .q>span::after{content:"?"}</style>
				<p><span class=w>r  <b>s</b></span></p><pre>t <span class=c>u   v</span></pre><p><span class=k>w</span><u class=k>x</u></p>
				<a href=/y class=q><span>y</span></a><a href=/z><code><span class=c>z</span></code><b aria-label=Bold>b</b></a><a href=/f class=f><b>1</b><b>2</b></a>
				<p>a <span>b <span class=h>c</span></span> <i>d</i><em></em> <span id=o>e</span><span class="md:gone">f</span></p>
				<div><span class=p>g</span></div><div class=f><span>h</span><span>i</span></div><div data-x><b>j</b>k <span id=s></span></div>
				<ul><li><a class=n href=/l>l</a> <span id=m>m</span></ul><pre><span>n</span>  <span>o</span></pre>
				<script>m.onclick = say; s.attachShadow({mode:'open'}).innerHTML = '<style>u{display:none}</style>p<u>q</u>'</script>`
		t.open(part)
		short := body(t.view)
		t.newSession("long", nil)
		t.open(part + strings.Repeat("<br>", 2000))
		t.equal(body(t.view), short)
		t.shows(`"a b !"`, `clickable "g"`, `link "To l"`, `"k p"`, `"r  s"`, `"t u v"`, `text "w"`, `link "y?"`, `link "z Bold"`, `link "1 2"`)
	}},
	{"the budget goes to the viewport, and find reaches the rest", func(t *trial) {
		t.open(`<main id=m></main><script>for (let i = 0; i < 3000; i++) m.insertAdjacentHTML('beforeend', '<p style="height:20px;margin:0">Line ' + i + '.')</script>`)
		t.shows("(truncated)", `"Line 0."`, "main [truncated, ref=")
		t.hides("Line 2000.")
		t.see(t.s.Scroll(t.ctx, "", browser.Down, 40_000))
		t.shows("Line 2000.", "Line 2030.")
		t.hides(`"Line 0."`)
		t.see(t.s.Find(t.ctx, "line 2999.", ""))
		t.see(t.s.Scroll(t.ctx, t.ref("Line 2999."), browser.Down, 0))
		t.shows("Line 2999.")
	}},
}

func views() (rules []rule) {
	for _, page := range pages {
		rules = append(rules, rule{page.name, func(t *trial) {
			t.open(page.html)
			t.equal(body(t.view), page.want)
		}})
	}
	return rules
}

var refRules = []rule{
	{"a ref survives changes around it", func(t *trial) {
		t.open(`<button onclick="this.before(this.cloneNode(true))">Grow</button><button onclick="say('kept')">Keep</button>`)
		keep := t.ref("Keep")
		t.click("Grow")
		t.see(t.s.Click(t.ctx, keep))
		t.said("kept")
	}},
	{"a ref is never moved to a look-alike", func(t *trial) {
		t.open(strings.Repeat(`<button onclick="this.remove()">Delete</button>`, 2))
		first := t.ref("Delete")
		t.click("Delete")
		t.fails(browser.ErrRefNotFound)(t.s.Click(t.ctx, first))
		second := t.ref("Delete")
		t.see(t.s.Reload(t.ctx))
		t.fails(browser.ErrRefNotFound)(t.s.Click(t.ctx, second))
		t.fails(browser.ErrRefNotFound, "not a ref")(t.s.Click(t.ctx, "2"))
	}},
	{"a ref ends when its name changes unseen", func(t *trial) {
		t.open(`<button id=b onclick="say('erased')">Preview</button>`)
		t.eval(`b.textContent = 'Erase'`)
		t.fails(browser.ErrRefNotFound, "name has changed")(t.s.Click(t.ctx, t.ref("Preview")))
	}},
	{"a countdown keeps its ref", func(t *trial) {
		t.open(`<button id=b onclick="say('resent')">Resend</button><script>let n = 900; setInterval(() => b.textContent = 'Resend ' + n--, 50)</script>`)
		ref := t.ref("Resend")
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Time: 300 * time.Millisecond}))
		t.see(t.s.Click(t.ctx, ref))
		t.said("resent")
	}},
	{"a ref shows its subtree", func(t *trial) {
		t.open(`<p>Outside</p><div style="height:9px;overflow:auto" aria-label=Panel><p>Inside</p><a href=/>Link</a></div>`)
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{Ref: t.ref("Panel")}))
		t.shows("Inside")
		t.hides("Outside")
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{InteractiveOnly: true}))
		t.shows("Link")
		t.hides("Inside")
	}},
}
