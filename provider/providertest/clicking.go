package providertest

import (
	"github.com/browser/browser"
)

var clickRules = []rule{
	{"a click has its modifiers and its count, and lets the keys go", func(t *trial) {
		t.open(`<button onclick="say([event.shiftKey, event.ctrlKey, event.altKey, event.detail])">Row</button>`)
		t.click("Row", browser.Triple())
		t.said("false,false,false,3")
		t.fails(browser.ErrInvalidArgument, "Hyper")(t.s.Click(t.ctx, t.ref("Row"), browser.Holding("Hyper")))
		t.click("Row", browser.Holding("Shift", "ctrl"))
		t.said("true,true,false,1")
		t.see(t.s.Click(t.ctx, "[ref="+t.ref("Row")+"]"))
		t.said("false,false,false,1")
		t.quiet()
	}},
	{"a click outlasts what its hover changes", func(t *trial) {
		for _, side := range []string{"front", "back"} {
			t.site.Add("/"+side+".svg", `<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"/>`)
		}
		t.open(`<style>img:hover{content:url(/back.svg)}</style><p style="margin:200px"><a href=# onclick="say('shirt')"><img src=/front.svg alt=Shirt></a>
			<button onmouseenter="this.innerHTML = '<b>Save</b>'" onclick="say('saved')"><b>Save</b></button>`)
		t.click("Shirt")
		t.said("shirt")
		t.click("Save")
		t.said("saved")
		t.quiet()
	}},
	{"a press that becomes no click is told", func(t *trial) {
		t.open(`<button onmousedown="this.style.marginTop = '99px'" onclick="say('moved')">Moves</button>
			<p><button onmousedown="this.innerHTML = '<b>Redraws</b>'" onclick="say('redrawn')"><b>Redraws</b></button>
			<p><button onmousedown="menu.hidden = false">Opens</button><div id=menu hidden style="position:fixed;inset:0">Menu</div>`)
		t.click("Moves")
		t.shows("moved before the release, and so got no click")
		if t.click("Redraws"); len(t.view.Notes) == 0 {
			t.said("redrawn")
		}
		t.click("Opens")
		t.shows(`"Menu"`)
		t.quiet()
	}},
	{"a control that its row's hover brings out is clicked", func(t *trial) {
		t.open(`<style>li{position:relative;height:40px} li button{position:relative} .o button{opacity:0;pointer-events:none} .v button{visibility:hidden}
			.p button{left:-9999px} li:hover button{opacity:1;pointer-events:auto;visibility:visible;left:0}</style><ul style="margin:99px" onclick="say(event.target.textContent)">
			<li class=o>a <button>Faded</button><li class=v><a href=#>Row</a> <button>Hidden</button><li class=p>c <button>Away</button></ul>`)
		t.see(t.s.Hover(t.ctx, t.ref("Row")))
		for name, ref := range map[string]string{"Faded": t.ref("Faded"), "Hidden": t.ref("Hidden"), "Away": t.ref("Away")} {
			t.see(t.s.HoverAt(t.ctx, "", 1, 1))
			t.see(t.s.Click(t.ctx, ref))
			t.said(name)
			t.quiet()
		}
	}},
	{"a control is pressed through its own skin, and through nothing else", func(t *trial) {
		t.open(`<style>p{position:relative;width:200px} i{position:absolute;inset:0;background:#ccc}</style>
			<p><input id=c type=checkbox aria-label=News onchange="say('ticked')"><i onclick="c.click()"></i></p>
			<p onmousedown="say('opened')"><span><input role=combobox aria-label=Origin></span><i>India</i></p>
			<p><input type=checkbox aria-label=Dead><i></i></p><p><button>Busy</button><i></i></p><p><input aria-label=Waits><i role=progressbar aria-label=Saving></i></p>`)
		t.click("News")
		t.said("ticked")
		t.click("Origin")
		t.said("opened")
		t.quiet()
		t.click("Dead")
		t.shows("which lies over it, and nothing came of that")
		t.fails(browser.ErrNotActionable, "covered")(t.s.Click(t.ctx, t.ref("Busy")))
		t.fails(browser.ErrNotActionable, "Saving")(t.s.Fill(t.ctx, t.ref("Waits"), "x"))
	}},
	{"what escapes a group that is turned off is clicked", func(t *trial) {
		t.open(`<div aria-disabled=true><button aria-disabled=false onclick="say('on'); d.showModal()">Upgrade</button></div>
			<main inert><dialog id=d><button onclick="say('sure')">Confirm</button></dialog></main>`)
		t.shows(`"Upgrade" [ref=`)
		t.click("Upgrade")
		t.shows(`"Confirm" [ref=`)
		t.click("Confirm")
		t.said("sure")
	}},
	{"a frame is hit however it is turned", func(t *trial) {
		t.site.Add("/pad", `<p style="margin:40px 90px"><button onclick="this.textContent = 'Signed'">Sign</button>`)
		for _, style := range []string{"transform:rotate(90deg)", "rotate:200deg;scale:.5 1.2", "transform:scaleX(-1) skewY(9deg);border:9px solid", "zoom:1.5"} {
			for _, site := range []string{t.site.URL, t.site.Other} {
				t.open(`<div style="margin:150px;width:400px;rotate:15deg"><iframe src=` + site + `/pad style="` + style + `"></iframe></div>`)
				t.click("Sign")
				t.shows("Signed")
			}
		}
	}},
	{"a link's target opens as the view shows it", func(t *trial) {
		t.open(`<a href="/slow?body=Help">Link</a>`)
		t.see(t.s.Navigate(t.ctx, t.view.Lines[0].URL))
		t.shows(`"Help"`)
	}},
	{"evaluate takes statements, await and an element", func(t *trial) {
		t.onlyForDeclarers()
		t.site.Add("/f", `<button id=inner>In</button>`)
		t.open(`<iframe src="{{other}}/f"></iframe>`)
		for _, c := range [][2]string{
			{`const n = 6; n * 7`, `42`}, {`const n = 9; n * 7`, `63`}, {"const r = await fetch('/status/418')\nr.status", `418`},
			{`if (1) return 'early'; 2`, `"early"`}, {`{a: 1, b: await 2}`, `{"a":1,"b":2}`}, {`1 // a comment`, `1`},
		} {
			t.equal(t.eval(c[0]), c[1])
		}
		t.see(t.s.Batch(t.ctx, browser.Step{Action: "evaluate", Expression: "[6 * 7]"}))
		t.shows("Note: evaluate gave [42]")
		t.fails(browser.ErrEvaluateFailed, "no")(t.s.Evaluate(t.ctx, `await Promise.reject(new Error('no'))`))
		for _, code := range []string{`const id = await element.id; id + location.pathname`, `(el) => el.id + location.pathname`} {
			value, err := t.s.EvaluateOn(t.ctx, t.ref("In"), code)
			t.ok(err)
			t.equal(string(value), `"inner/f"`)
		}
	}},
}

var dragRules = []rule{
	{"a drag holds for a sensor that waits", func(t *trial) {
		t.open(`<button id=c>Card</button><button id=d style="margin-left:300px">Pile</button><script>let timer, held;
			c.onpointerdown = () => timer = setTimeout(() => held = true, 250); onpointermove = () => clearTimeout(timer); d.onpointerup = () => say(held)</script>`)
		t.see(t.s.Drag(t.ctx, t.ref("Card"), t.ref("Pile")))
		t.said("true")
		t.quiet()
	}},
	{"a drag lands in a list whose rows slide", func(t *trial) {
		t.open(`<style>button{display:block;height:50px;width:600px}</style><div id=l><button>A</button><button>B</button><button>C</button><button>D</button></div><script>
			let held, sliding; l.onpointerdown = (e) => held = e.target; onpointerup = () => { held = null; say(l.textContent) };
			l.onpointermove = ({target, clientY}) => {
				const box = target.getBoundingClientRect(), down = held?.offsetTop < target.offsetTop;
				if (!held || sliding || target === held || target === l || down !== clientY > box.top + 25 || clientY === box.top + 25) return;
				target[down ? 'after' : 'before'](held); sliding = true; setTimeout(() => sliding = false, 150) }</script>`)
		for _, c := range [][3]string{{"A", "B", "BACD"}, {"B", "D", "ACDB"}, {"B", "A", "BACD"}} {
			t.see(t.s.Drag(t.ctx, t.ref(c[0]), t.ref(c[1])))
			t.said(c[2])
		}
	}},
	{"a drop on a huge target lands on what shows of it", func(t *trial) {
		t.open(`<button>Node</button><div style="height:300px;width:500px;overflow:auto"><div aria-label=Sheet style="width:8000px;height:8000px" onpointerup="say('dropped')"></div></div>`)
		t.see(t.s.Drag(t.ctx, t.ref("Node"), t.ref("Sheet")))
		t.said("dropped")
	}},
	{"a drag that does nothing is told", func(t *trial) {
		t.open(`<p draggable=true>Parcel</p><button>Still</button><p><button>Wall</button>`)
		t.see(t.s.Drag(t.ctx, t.ref("Parcel"), t.ref("Wall")))
		t.shows("Note: e")
		t.see(t.s.Drag(t.ctx, t.ref("Still"), t.ref("Wall")))
		t.shows("the page did not change")
	}},
	{"the mouse goes to points, and along a path", func(t *trial) {
		t.open(`<body style="margin:0"><canvas aria-label=Pad width=400 height=300 style="margin:20px;display:block" onpointerdown="path = [event.x + '/' + event.y]"
			onpointermove="event.buttons ? path.push(event.x + '/' + event.y) : say(event.x + '/' + event.y)" onpointerup="document.title = [path[0], path.includes('300/50'), path.pop()]"></canvas>`)
		t.see(t.s.HoverAt(t.ctx, t.ref("Pad"), 0, 0))
		t.said("20/20")
		t.see(t.s.DragAlong(t.ctx, browser.Place{Ref: t.ref("Pad"), At: &browser.Point{X: 5, Y: 6}}, browser.Place{At: &browser.Point{X: 99, Y: 200}}, browser.Point{X: 300, Y: 50}))
		t.equal(t.view.Title, "25/26,true,99/200")
		t.fails(browser.ErrInvalidArgument, "outside")(t.s.DragAlong(t.ctx, browser.Place{Ref: t.ref("Pad")}, browser.Place{At: &browser.Point{X: 9999}}))
	}},
}
