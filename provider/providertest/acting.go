package providertest

import (
	"strconv"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

var mouseRules = []rule{
	{"clicks are trusted and have their button", func(t *trial) {
		t.open(`<button id=b>B</button><script>const seen = [];
			for (const type of ['click', 'dblclick', 'contextmenu', 'auxclick']) b.addEventListener(type, (e) => { e.preventDefault(); seen.push(type + e.button + e.isTrusted); say(seen.join()) })</script>`)
		t.click("B", browser.Double())
		t.click("B", browser.MiddleButton())
		t.click("B", browser.RightButton())
		t.shows("click0true,click0true,dblclick0true,auxclick1true,contextmenu2true")
	}},
	{"a click finds its way past sticky bars and line breaks", func(t *trial) {
		t.open(`<div style="position:sticky;top:0;height:500px;background:#eee"></div><div style="height:3000px"></div>
			<p style="font:16px monospace;width:30ch">aaaaaaaaaaaaaaaaaaaaaaaa <a href=# onclick="say('link')">read terms</a> bbbbbbbbbbbbbbbbbb</p><div style="height:3000px"></div>`)
		t.click("read terms")
		t.said("link")
	}},
	{"a click on a card avoids the controls in it", func(t *trial) {
		t.open(`<div onclick="say('card')" style="cursor:pointer;width:300px;display:grid;place-items:center;height:90px">Card<button
			onclick="event.stopPropagation();say('inner')" style="position:absolute;width:90px;height:60px">Inner</button></div>`)
		t.click("Card")
		t.said("card")
	}},
	{"hidden inputs and closed roots take clicks", func(t *trial) {
		t.open(`<label><input type=checkbox hidden onchange="say('ticked')">Gift</label><x-a><b>Pay</b></x-a><script>
			const root = document.querySelector('x-a').attachShadow({mode:'closed'}); root.innerHTML = '<button><slot></slot></button>'; root.firstChild.onclick = () => say('paid')</script>`)
		t.click("Gift")
		t.said("ticked")
		t.click("Pay")
		t.said("paid")
	}},
	{"the links of an image map take clicks", func(t *trial) {
		t.site.Add("/i.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
		t.open(`<div style="height:2000px"></div><img src=/i.svg width=200 height=200 alt=Plan usemap=#m><map name=m>
			<area href=# alt=Hall coords=0,0,50,50><area href=# alt=Pond shape=circle coords=150,150,20 onclick="say('pond')"></map>`)
		t.click("Pond")
		t.said("pond")
	}},
	{"what a person could not click is refused with the reason", func(t *trial) {
		t.open(`<button disabled>Off</button><div inert><button>Inert</button></div><button id=h>Hides</button><button onclick="say('bought')">Buy</button>
			<div role=region aria-label="Cookie wall" style="position:fixed;inset:0"></div>`)
		t.eval(`h.hidden = true`)
		t.fails(browser.ErrNotActionable, "disabled")(t.s.Click(t.ctx, t.ref("Off")))
		t.fails(browser.ErrNotActionable, "inert")(t.s.Click(t.ctx, t.ref("Inert")))
		t.fails(browser.ErrNotActionable, "not visible")(t.s.Click(t.ctx, t.ref("Hides")))
		t.fails(browser.ErrNotActionable, `region "Cookie wall"`)(t.s.Click(t.ctx, t.ref("Buy")))
		t.look()
		t.hides("bought")
	}},
	{"a click never lands on what appears under the mouse", func(t *trial) {
		t.open(`<button onpointerover="trap.hidden = false" onclick="say('bought')">Buy</button>
			<div id=trap hidden aria-label=Advert onpointerdown="trapped = true" onclick="trapped = true" style="position:fixed;inset:0"></div>`)
		t.fails(browser.ErrNotActionable, "Advert")(t.s.Click(t.ctx, t.ref("Buy")))
		t.see(t.s.Press(t.ctx, t.ref("Buy"), "Enter"))
		t.said("bought")
		t.equal(t.eval(`window.trapped`), "null")
	}},
	{"a covered frame is refused", func(t *trial) {
		t.site.Add("/f", `<button>Pay</button>`)
		t.open(`<iframe src="{{other}}/f"></iframe><div aria-label=Wall style="position:fixed;inset:0"></div>`)
		t.fails(browser.ErrNotActionable, "Wall")(t.s.Click(t.ctx, t.ref("Pay")))
	}},
	{"hover opens a menu", func(t *trial) {
		t.open(`<style>a{display:none} div:hover a{display:block}</style><div><button>Menu</button><a href=/>Item</a></div>`)
		t.see(t.s.Hover(t.ctx, t.ref("Menu")))
		t.shows("Item")
	}},
	{"drag works with drag events and with pointer events", func(t *trial) {
		t.open(`<div draggable=true ondragstart="event.dataTransfer.setData('text', 'parcel')">Native</div>
			<div onpointerdown="window.held = true" style="user-select:none">Pointer</div><div style="height:200px"></div>
			<div ondragover="event.preventDefault()" ondrop="say(event.dataTransfer.getData('text'))" onpointerup="say('held ' + window.held)">Bin</div>`)
		t.see(t.s.Drag(t.ctx, t.ref("Native"), t.ref("Bin")))
		t.said("parcel")
		t.see(t.s.Drag(t.ctx, t.ref("Pointer"), t.ref("Bin")))
		t.said("held true")
	}},
	{"a drag takes its own element, though the page moves as the mouse comes", func(t *trial) {
		t.open(`<style>nav p { display: none; margin: 0; height: 40px } nav:hover p { display: block } [draggable] { height: 40px }</style><nav><a href=#>Menu</a><p>Sub</nav>
			<div ondragstart="event.dataTransfer.setData('text', event.target.textContent)"><div role=button draggable=true>Ace</div><div role=button draggable=true>Two</div></div>
			<button style="height: 300px" ondragover="return false" ondrop="say(event.dataTransfer.getData('text')); return false">Bin</button>`)
		t.see(t.s.Hover(t.ctx, t.ref("Menu")))
		t.see(t.s.Drag(t.ctx, t.ref("Ace"), t.ref("Bin")))
		t.said("Ace")
	}},
	{"inserted text and a drop are trusted, and a drag leaves its frame", func(t *trial) {
		t.site.Add("/bin", `<button style="height:99px" ondragover="event.preventDefault()" ondrop="textContent = 'dropped ' + event.isTrusted">Bin</button>`)
		t.open(`<input aria-label=Note onbeforeinput="say(event.isTrusted)"><p draggable=true ondragstart="event.dataTransfer.setData('text', 'x')">Parcel</p><iframe src=/bin></iframe>`)
		lacks := t.lacks(provider.TrustedEvents)
		t.fill("Note", "tea")
		t.said(strconv.FormatBool(!lacks))
		if t.see(t.s.Drag(t.ctx, t.ref("Parcel"), t.ref("Bin"))); lacks {
			t.shows(string(provider.TrustedEvents))
		} else {
			t.shows("dropped true")
		}
	}},
	{"a point of a canvas can be clicked", func(t *trial) {
		t.open(`<div style="height:2000px"></div><canvas aria-label=Map onclick="say(event.offsetX + ',' + event.offsetY)"></canvas>`)
		t.see(t.s.ClickAt(t.ctx, t.ref("Map"), 30, 40))
		t.said("30,40")
		t.fails(browser.ErrInvalidArgument, "outside")(t.s.ClickAt(t.ctx, "", 5000, 1))
	}},
	{"scroll moves the right panel", func(t *trial) {
		t.open(`<div aria-label=List style="height:100px;overflow:auto" onscroll="say('list ' + this.scrollTop)"><div style="height:400px"><button>In</button></div></div>
			<div onwheel="say('wheel ' + event.deltaY)"><button>Custom</button></div>`)
		t.see(t.s.Scroll(t.ctx, t.ref("In"), browser.Down, 50))
		t.said("list 50")
		t.see(t.s.Scroll(t.ctx, "", browser.Down, 0))
		t.said("list 300")
		t.see(t.s.Scroll(t.ctx, t.ref("List"), browser.Down, 0))
		t.shows("cannot scroll further")
		t.see(t.s.Scroll(t.ctx, t.ref("Custom"), browser.Up, 70))
		t.said("wheel -70")
	}},
	{"resize reaches the page", func(t *trial) {
		t.open(`<script>onresize = () => say(innerWidth + 'x' + innerHeight)</script>`)
		t.see(t.s.Resize(t.ctx, browser.Size{Width: 400, Height: 300}))
		t.said("400x300")
	}},
}

var keyboardRules = []rule{
	{"fill replaces a value and tells the page", func(t *trial) {
		t.open(`<input aria-label=Line value=old oninput="say('<' + this.value + '>' + event.isTrusted)"><textarea aria-label=Area oninput="say(this.value.length)">old</textarea>
			<div contenteditable aria-label=Rich oninput="say('<' + this.textContent + '>')"><p>old <b>words</b></p><p>more</p></div>`)
		t.fill("Line", "Grüße 你好 🙂")
		t.said("<Grüße 你好 🙂>true")
		t.fill("Line", "")
		t.said("<>true")
		t.fill("Area", "a\nb")
		t.said("3")
		t.fill("Rich", "new")
		t.said("<new>")
	}},
	{"fill reaches fields that listen for keys, and editors under a skin", func(t *trial) {
		t.open(`<input aria-label=Filter onkeyup="say(this.value)"><div style="position:relative"><textarea aria-label=Code oninput="say(this.value)"
			style="position:absolute;width:0;height:0;padding:0;border:0;overflow:hidden"></textarea><div aria-hidden=true style="cursor:text">let old</div></div>`)
		t.shows(`"let old"`)
		t.fill("Filter", "tea")
		t.said("tea")
		t.fill("Code", "let new")
		t.said("let new")
	}},
	{"fill sets selects, dates and sliders", func(t *trial) {
		t.open(`<form onchange="say('<' + event.target.value + '>')"><select aria-label=Size><option value="">Any<option value=l selected>Large</select>
			<input type=date aria-label=Day><input type=range aria-label=Level max=10></form>`)
		t.fill("Size", "Any")
		t.said("<>")
		t.click("Large")
		t.said("<l>")
		t.fill("Day", "2031-04-09")
		t.said("<2031-04-09>")
		t.fill("Level", "7")
		t.said("<7>")
	}},
	{"text that a field would lose is refused", func(t *trial) {
		t.open(`<input aria-label=Fixed readonly><input aria-label=Short maxlength=2 value=ok><input type=date aria-label=Day><input type=number aria-label=Count>
			<select aria-label=Size><option>Small</select><button>Go</button>`)
		t.fails(browser.ErrNotActionable, "read-only")(t.s.Fill(t.ctx, t.ref("Fixed"), "x"))
		t.fails(browser.ErrNotActionable, "click")(t.s.Fill(t.ctx, t.ref("Go"), "x"))
		t.fails(browser.ErrInvalidArgument, "at most 2")(t.s.Fill(t.ctx, t.ref("Short"), "long"))
		t.fails(browser.ErrInvalidArgument, "2031-04-09")(t.s.Fill(t.ctx, t.ref("Day"), "9/4/31"))
		t.fails(browser.ErrInvalidArgument, "number")(t.s.Fill(t.ctx, t.ref("Count"), "many"))
		t.fails(browser.ErrInvalidArgument, `"Small"`)(t.s.Fill(t.ctx, t.ref("Size"), "Huge"))
		t.look()
		t.shows(`value="ok"`)
	}},
	{"keys have their name, code and modifiers", func(t *trial) {
		t.open(`<input aria-label=F onkeydown="(window.keys ??= []).push([event.key, event.code, event.keyCode, +event.ctrlKey, +event.shiftKey].join(':')); say(keys.join(' '))">`)
		t.see(t.s.Type(t.ctx, t.ref("F"), "a+é"))
		for _, key := range []string{"shift+b", "Left", "Space", "Control+A"} {
			t.see(t.s.Press(t.ctx, "", key))
		}
		t.shows("said a:KeyA:65:0:0 Shift:ShiftLeft:16:0:1 +:Equal:", " Shift:ShiftLeft:16:0:1 B:KeyB:66:0:1 ArrowLeft:ArrowLeft:37:0:0 :Space:32:0:0 Control:ControlLeft:17:1:0 a:KeyA:65:1:0\"")
		t.shows(`value="a+é B"`)
		t.fails(browser.ErrInvalidArgument, "not a key")(t.s.Press(t.ctx, "", "Hyper+q"))
	}},
	{"enter submits a form", func(t *trial) {
		t.open(`<form action=/slow><input type=hidden name=ms value=200><input name=body aria-label=Query></form>`)
		t.fill("Query", "Results")
		t.see(t.s.Press(t.ctx, t.ref("Query"), "Enter"))
		t.equal(body(t.view), "\n"+`- text "Results"`)
	}},
	{"a password stays hidden when the page reveals it", func(t *trial) {
		t.open(`<input id=p type=password aria-label=Pass><button onclick="p.type = 'text'">Show</button>`)
		t.fill("Pass", "plum-Tiger")
		t.click("Show")
		t.hides("plum")
	}},
	{"a batch stops at the step that fails", func(t *trial) {
		t.open(`<input aria-label=A><button onclick="say('sent')">Send</button>`)
		fill, send := browser.Step{Action: "fill", Ref: t.ref("A"), Text: "x"}, browser.Step{Action: "click", Ref: t.ref("Send")}
		t.fails(browser.ErrRefNotFound, "step 2 of 3 (click e99)", `textbox "A" [value="x"`)(t.s.Batch(t.ctx, fill, browser.Step{Action: "click", Ref: "e99"}, send))
		t.look()
		t.shows(`value="x"`)
		t.hides("sent")
		t.see(t.s.Batch(t.ctx, fill, send))
		t.said("sent")
	}},
}
