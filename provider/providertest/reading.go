package providertest

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/browser/browser"
)

func (t *trial) screenshot(opts *browser.ScreenshotOptions) image.Image {
	t.Helper()
	shot, err := t.s.Screenshot(t.ctx, opts)
	t.ok(err)
	picture, err := png.Decode(bytes.NewReader(shot.PNG))
	t.ok(err)
	return picture
}

func colorAt(picture image.Image, x, y int) string {
	r, g, b, _ := picture.At(x, y).RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

var readingRules = []rule{
	{"a screenshot shows the viewport, an element or the whole page", func(t *trial) {
		t.newSession("narrow", &browser.SessionOptions{Viewport: browser.Size{Width: 240, Height: 300}})
		t.open(`<body style="margin:0"><style>p{margin:0}</style><script>for (let i = 0; i < 30; i++) document.write('<div style="height:1000px;background:rgb(' + i + ',0,9)"></div>')</script>
			<button aria-label=B style="position:absolute;top:20000px;left:30px;width:50px;height:40px;border:0;background:#00ff00"></button>`)
		whole := t.screenshot(&browser.ScreenshotOptions{FullPage: true})
		t.equal(whole.Bounds().Size(), image.Pt(240, 30_000))
		for i := range 30 {
			t.equal(colorAt(whole, 200, i*1000)+colorAt(whole, 200, i*1000+999), fmt.Sprintf("#%02x0009#%02[1]x0009", i))
		}
		element := t.screenshot(&browser.ScreenshotOptions{Ref: t.ref("B")})
		t.equal(fmt.Sprint(element.Bounds().Size(), colorAt(element, 0, 0), colorAt(element, 49, 39)), "(50,40)#00ff00#00ff00")
		labelled := t.screenshot(&browser.ScreenshotOptions{Labels: true})
		t.equal(fmt.Sprint(labelled.Bounds().Size(), colorAt(labelled, 30, 280), colorAt(labelled, 50, 280)), "(240,300)#c2006b#00ff00")
		t.equal(t.screenshot(&browser.ScreenshotOptions{FullPage: true, MaxSide: 3000}).Bounds().Size(), image.Pt(24, 3000))
	}},
	{"a full screenshot loads lazy images, at any scale", func(t *trial) {
		t.newSession("dense", &browser.SessionOptions{Viewport: browser.Size{Width: 300, Height: 300}, Scale: 2})
		t.site.Add("/i.svg", `<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99" fill="#0000ff"/></svg>`)
		t.open(`<body style="margin:0"><div style="height:9000px"></div><img loading=lazy src=/i.svg width=50 height=50>`)
		whole := t.screenshot(&browser.ScreenshotOptions{FullPage: true})
		t.equal(fmt.Sprint(whole.Bounds().Dx(), colorAt(whole, 50, 18_050)), "600#0000ff")
	}},
	{"a contrast is the one that a person sees, or unknown", func(t *trial) {
		for html, want := range map[string]string{
			`<div style="background:#000;height:20px"><p id=x style="position:absolute;top:200px;color:#fff">Text</p></div>`:    "1",
			`<div style="background:#000;height:20px;overflow:auto"><p id=x style="margin-top:200px;color:#fff">Text</p></div>`: "21",
			`<p id=x style="background:#000;color:#fff;width:20px">Overflowing</p>`:                                             "partly outside",
			`<div style="display:contents;background:#000"><p id=x style="color:#fff">Text</p></div>`:                           "1",
			`<svg><text id=x y=40 fill-opacity=.1>Text</text></svg>`:                                                            "1.25",
			`<svg><rect width=99 height=99 /><text id=x y=40>Text</text></svg>`:                                                 "another element",
			`<p id=x style="box-shadow:inset 0 0 0 99px #000">Text</p>`:                                                         "inner shadow",
			`<p id=x style="box-shadow:inset 0 0 0 1px #000;padding:9px">Text</p>`:                                              "21",
			`<style>p::before{content:"";position:absolute;inset:0;z-index:-1;background:#000}</style><p id=x>Text</p>`:         "pseudo-element",
		} {
			t.open(html)
			got, err := t.s.Measure(t.ctx, []string{"#x"})
			t.ok(err)
			if contrast := got["#x"].Contrast; contrast.Ratio != nil {
				t.equal(fmt.Sprint(*contrast.Ratio), want)
			} else {
				t.contains(contrast.Unknown, want)
			}
		}
	}},
	{"measure reads through shadow roots and finds what is wrong", func(t *trial) {
		t.open(`<body style="margin:0"><p class=a hidden>x</p><div class=a style="width:120px;height:30px;color:#777">Grey</div><x-c></x-c>
			<p id=w style="width:40px;overflow-wrap:anywhere">Unbreakable to-do</p><p id=c style="width:30px;overflow:hidden;white-space:nowrap">Far too long</p>
			<p id=g style="background:linear-gradient(red,blue)">On a gradient</p><p id=h style="background:#000;color:#fff9">Half</p>
			<script>document.querySelector('x-c').attachShadow({mode:'open'}).innerHTML = '<b aria-busy=true>In</b>'</script>`)
		got, err := t.s.Measure(t.ctx, []string{".a", "x-c > b", "#w", "#c", "#g", "#h", "[hidden]", "#none"}, "display")
		t.ok(err)
		a := got[".a"]
		t.equal(fmt.Sprintln(a.Count, a.Geometry, a.Computed["color"], a.Computed["display"], *a.Contrast.Ratio, a.ClippedText, a.OverflowsX), "2 {0 0 120 30} rgb(119, 119, 119) block 4.47 false false\n")
		t.equal(fmt.Sprintln(got["x-c > b"].Attributes["aria-busy"], got["#w"].BrokenWords, got["#c"].ClippedText, got["#c"].OverflowsX), "true [Unbreakable] true true\n")
		t.equal(fmt.Sprintln(got["#g"].Contrast.Ratio == nil, *got["#h"].Contrast.Ratio, got["[hidden]"].Hidden, got["#none"].Found), "true 7.37 true false\n")
		t.fails(browser.ErrInvalidArgument, "p[[")(t.s.Measure(t.ctx, []string{"p[["}))
	}},
	{"read gives Markdown of what shows", func(t *trial) {
		t.site.Add("/f", `<p>Framed</p>`)
		t.open(`<h2>Title</h2><p>A <a href=/x>link</a> and <b>*bold*</b><span hidden>no</span></p><ul><li>one</ul><input type=password value=no><iframe src="{{other}}/f"></iframe>`)
		markdown, err := t.s.Read(t.ctx, "")
		t.ok(err)
		t.equal(markdown, "## Title\n\nA [link](/x) and **\\*bold\\***\n\n- one\n\nFramed")
	}},
	{"queries find by role, label, text and CSS", func(t *trial) {
		t.open(`<button>Save</button><button>Save all</button><label>Mail <input value=a></label><p>Hello <b>there</b></p><i hidden></i>`)
		for want, query := range map[string]browser.Query{
			"1 button Save true": {Role: "button", Name: "Save"}, "2 button Save true": {Role: "button", Name: "sav"},
			"1 textbox a true": {Label: "mail"}, "1 generic Hello there true": {Text: "hello there"}, "1 generic  false": {CSS: "i"},
		} {
			matches, count, err := t.s.Query(t.ctx, query)
			t.ok(err)
			t.equal(fmt.Sprintf("%d %s %s %v", count, matches[0].Role, matches[0].Text+matches[0].Value, matches[0].Visible), want)
		}
	}},
	{"evaluate returns JSON, or what was thrown", func(t *trial) {
		t.open(``)
		t.equal(t.eval(`Promise.resolve({a: [1, 'x']})`)+t.eval(`undefined`)+t.eval(`NaN`), `{"a":[1,"x"]}null"NaN"`)
		t.fails(browser.ErrEvaluateFailed, "TypeError")(t.s.Evaluate(t.ctx, `null.x`))
		t.fails(browser.ErrEvaluateFailed, "JSON")(t.s.Evaluate(t.ctx, `window`))
		t.fails(browser.ErrActionTimeout)(t.s.Evaluate(t.ctx, `for (;;);`))
		t.equal(t.eval(`1 + 1`), "2")
	}},
	{"the console hears from frames, workers and popups", func(t *trial) {
		t.site.Add("/w.js", `console.error('worker', 1); Promise.reject(new Error('rejected')); setTimeout(postMessage, 50, 1)`)
		t.site.Add("/early", `<script>console.error('from', location.hostname)</script>`)
		t.open(`<iframe src="{{other}}/early"></iframe><a href=/early target=_blank>New</a><script>new Worker('/w.js').onmessage = () => say('ran')</script>`)
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "said ran"}))
		t.click("New")
		messages, _, err := t.s.Console(t.ctx)
		t.ok(err)
		t.contains(fmt.Sprint(messages), "{error worker 1}", "Error: rejected}", "{error from localhost}", "{error from 127.0.0.1}")
		t.equal(len(messages), 4)
	}},
	{"console messages and requests are logged", func(t *trial) {
		t.open(`<script>console.log('a', 1, {b: 2}, [3], null); console.error('bad'); fetch('/redirect?to=/status/404')</script><script>throw new TypeError('worse')</script>`)
		t.shows(`Note: 3 new console errors; the first: "bad"`)
		messages, _, err := t.s.Console(t.ctx)
		t.ok(err)
		t.equal(fmt.Sprint(messages), "[{log a 1 {b: 2} [3] null} {error bad} {error Uncaught TypeError: worse} "+
			"{error Failed to load resource: the server responded with a status of 404 (Not Found) ("+t.site.URL+"/status/404)}]")
		requests, _, err := t.s.Network(t.ctx)
		t.ok(err)
		t.contains(fmt.Sprint(requests), "{GET "+t.site.URL+"/ document 200  1}", "/redirect?to=/status/404 fetch 302  ", t.site.URL+"/status/404 fetch 404")
	}},
}
