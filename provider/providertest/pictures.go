package providertest

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"

	"github.com/browser/browser"
)

// openSmall opens a page without margins in a viewport of 300 by 300.
func (t *trial) openSmall(html string) {
	t.Helper()
	t.newSession("small", &browser.SessionOptions{Viewport: browser.Size{Width: 300, Height: 300}})
	t.open(`<style>body,p{margin:0} button{display:block;border:0;padding:0}</style>` + html)
}

// column takes a picture of an element, or of the full page if ref is empty. It returns
// the runs of colour down it at x, as "#ff0000*20 #0000ff*5", and what is said to be missing.
func (t *trial) column(ref string, x int) (runs, missing string) {
	t.Helper()
	shot, err := t.s.Screenshot(t.ctx, &browser.ScreenshotOptions{FullPage: ref == "", Ref: ref})
	t.ok(err)
	picture, err := png.Decode(bytes.NewReader(shot.PNG))
	t.ok(err)
	for start, y := 0, 1; y <= shot.Height; y++ {
		if color := colorAt(picture, x, start); y == shot.Height || colorAt(picture, x, y) != color {
			runs, start = runs+fmt.Sprintf("%s*%d ", color, y-start), y
		}
	}
	return strings.TrimSpace(runs), shot.Missing
}

func (t *trial) wholePicture(ref string, x int, want string) {
	t.Helper()
	runs, missing := t.column(ref, x)
	t.equal(runs+missing, want)
}

func (t *trial) pictureLacks(ref, words string) {
	t.Helper()
	_, missing := t.column(ref, 0)
	t.contains(missing, words)
}

func block(height int, color string) string {
	return fmt.Sprintf(`<div style="height:%dpx;background:%s"></div>`, height, color)
}

const (
	fadingSections = `<style>section{height:400px;background:#00f;opacity:0;transition:opacity .2s} .in{opacity:1}</style>
		<section></section><section></section><section></section>`
	stripedButton = `<button aria-label=B style="width:200px;height:700px;background:linear-gradient(#f00 50px,#0f0 0 650px,#00f 0)"></button>`
	stripes       = "#ff0000*50 #00ff00*600 #0000ff*50"
)

var pictureRules = []rule{
	{"a picture of a right-to-left page begins at its right edge", func(t *trial) {
		t.openSmall(`<html dir=rtl>` + block(100, "#f00") + `<div style="width:2000px;height:500px"></div>` + stripedButton)
		t.wholePicture("", 299, "#ff0000*100 #ffffff*500 "+stripes)
		t.wholePicture(t.ref("B"), 0, stripes)
	}},
	{"a picture has the sections that show on scroll, and the position is put back", func(t *trial) {
		t.openSmall(fadingSections + `<div id=late style="height:50px"></div><script>
			const seen = new IntersectionObserver((all) => all.forEach((e) => e.isIntersecting && e.target.classList.add('in')))
			document.querySelectorAll('section').forEach((el) => seen.observe(el))
			onscroll = () => scrollY > 900 && fetch('/slow?ms=100').then(() => late.style.background = '#0f0')
			scrollTo(0, 70)</script>`)
		t.wholePicture("", 9, "#0000ff*1200 #00ff00*50")
		t.equal(t.eval("scrollY"), "70")
	}},
	{"a picture says that sections hid again", func(t *trial) {
		t.openSmall(fadingSections + `<script>
			const seen = new IntersectionObserver((all) => all.forEach((e) => e.target.classList.toggle('in', e.isIntersecting)))
			document.querySelectorAll('section').forEach((el) => seen.observe(el))</script>`)
		t.pictureLacks("", "only while they are scrolled to")
	}},
	{"a picture of an endless feed ends, and says so", func(t *trial) {
		t.openSmall(block(900, "#f00") + `<script>onscroll = () => scrollY + 310 > document.body.offsetHeight &&
			document.body.insertAdjacentHTML('beforeend', '` + block(900, "#00f") + `')</script>`)
		t.pictureLacks("", "to 900 px only")
	}},
	{"a picture of a page that scrolls in a panel has all of it, and its bars once", func(t *trial) {
		t.openSmall(block(30, "#000") + `<main id=m style="height:250px;overflow:auto"><div style="position:sticky;top:0;height:40px;background:#ff0"></div>` +
			stripedButton + `</main>` + block(20, "#0ff") + `<script>m.scrollTop = 70</script>`)
		t.wholePicture("", 9, "#000000*30 #ffff00*40 "+stripes+" #00ffff*20")
		t.equal(t.eval("m.scrollTop"), "70")
		t.wholePicture(t.ref("B"), 9, stripes)
	}},
	{"a picture says that the page scrolls in a frame", func(t *trial) {
		t.site.Add("/f", block(900, "#f00"))
		t.openSmall(`<iframe src=/f style="display:block;border:0;width:300px;height:300px"></iframe>`)
		t.pictureLacks("", "inside a frame")
	}},
	{"a picture of an element in a frame says what the outer page covers", func(t *trial) {
		t.site.Add("/f", `<button aria-label=A style="width:90px;height:90px;border:0;background:#0f0"></button>`)
		t.openSmall(`<iframe src=/f></iframe>`)
		t.wholePicture(t.ref("A"), 9, "#00ff00*90")
		t.eval(`document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0 0 auto;height:30px;background:#000"></div>')`)
		t.pictureLacks(t.ref("A"), "in front of it")
	}},
	{"a picture of an element is clear of a sticky bar", func(t *trial) {
		t.openSmall(`<div style="position:sticky;top:0;height:80px;background:#ff0"></div>` + block(500, "#fff") +
			`<button id=a aria-label=A style="width:90px;height:100px;background:#0f0"></button>` + stripedButton + block(500, "#fff") + `<script>a.scrollIntoView()</script>`)
		t.wholePicture(t.ref("A"), 9, "#00ff00*100")
		t.wholePicture(t.ref("B"), 9, stripes)
	}},
	{"a picture of an element says what no scrolling brings out", func(t *trial) {
		t.openSmall(`<button aria-label=A style="width:90px;height:90px"></button><div style="position:fixed;inset:0 auto 0 0;width:20px;background:#000"></div>
			<div style="margin-left:50px;height:100px;overflow:clip">` + stripedButton + `</div>`)
		t.pictureLacks(t.ref("A"), "in front of it")
		t.pictureLacks(t.ref("B"), "larger than the panel")
	}},
}
