package providertest

import (
	"bytes"
	"context"
	"image"
	_ "image/jpeg" // of a screencast
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/provider"
)

// personRules are about what the live view asks of a provider.
var personRules = []rule{
	{"a viewer sees each tab's latest picture", func(t *trial) {
		t.onlyForAble()
		t.gaps.meet(provider.Screencasts) // screenshots then take its place, so the rule is the same
		t.open(`<body style="background: #f00"><button onclick="for (let i = 0; i < 9; i++) setTimeout(() => document.body.style.background = i < 8 ? '#' + i + '00' : '#0f0', 20 * i)">Paint</button>
			<a target=_blank href="` + t.site.Add("/blue", `<body style="background: #00f">`) + `">Blue</a>`)
		t.filmsOnly(0)
		t.click("Paint")
		t.filmsOnly(1)
		t.click("Blue")
		t.filmsOnly(2)
		t.see(t.s.SwitchTab(t.ctx, 0))
		t.filmsOnly(1)
	}},
	{"a person clicks twice, with each button, and turns the wheel", func(t *trial) {
		second, want := press(provider.Left, 2), "dblclick 640,contextmenu 640,wheel 640"
		if t.lacks(provider.HeldButtons) {
			s := (*session.Session)(t.s)
			t.ok(s.TakeOver(t.ctx))
			t.fails(browser.ErrUnsupported, "double clicks")(nil, s.Gesture(t.ctx, second[0]))
			t.ok(s.HandBack(t.ctx))
			second, want = nil, "contextmenu 640,wheel 640"
		}
		t.open(`<p style="height: 3000px"></p><script>const events = []
			for (const type of ['dblclick', 'contextmenu', 'wheel']) addEventListener(type, (e) => { e.preventDefault(); events.push(type + ' ' + e.clientX); say(events) }, {passive: false})</script>`)
		t.asPerson(press(provider.Left, 1), second, press(provider.Right, 1), []action.Gesture{{Kind: action.Wheel, At: middle, By: provider.Point{Y: 0.1}}})
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "wheel"}))
		t.said(want)
	}},
	{"a person's mouse meets a popup of any size", func(t *trial) {
		t.onlyForAble()
		t.site.Add("/popup", `<button style="position: fixed; inset: 45%; width: 10%; height: 10%" onclick="opener.document.title = 'Allowed'; window.close()">Allow</button>`)
		t.open(`<button onclick="window.open('/popup', 'consent', 'width=400,height=300')">Sign in</button>`)
		t.click("Sign in")
		t.asPerson(press(provider.Left, 1))
		t.shows("Title: Allowed")
	}},
	{"a person chooses from a select", func(t *trial) {
		t.onlyForAble()
		t.open(`<select aria-label=Realm style="position: fixed; inset: 45%; width: 10%; height: 10%" onchange="say(value)"><option>Staff<option hidden>Old<option>Guests</select>`)
		t.asPerson(press(provider.Left, 1), []action.Gesture{{Kind: action.Choose, Number: 1}})
		t.said("Guests")
	}},
}

var middle = provider.Point{X: 0.5, Y: 0.5}

func press(button provider.Button, count int) []action.Gesture {
	return []action.Gesture{{Kind: action.MouseDown, At: middle, Button: button, Count: count}, {Kind: action.MouseUp, At: middle}}
}

// asPerson takes the session over for some gestures.
func (t *trial) asPerson(all ...[]action.Gesture) {
	t.Helper()
	s := (*session.Session)(t.s)
	t.ok(s.TakeOver(t.ctx))
	for _, gestures := range all {
		for _, g := range gestures {
			t.ok(s.Gesture(t.ctx, g))
		}
	}
	t.ok(s.HandBack(t.ctx))
	t.look()
}

// filmsOnly waits for a picture whose middle is red, green or blue: 0, 1 or 2.
func (t *trial) filmsOnly(channel int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, 20*time.Second)
	defer cancel()
	for frame := (*drive.Frame)(nil); ; {
		var err error
		frame, err = (*session.Session)(t.s).NextFrame(ctx, frame)
		t.ok(err)
		picture, _, err := image.Decode(bytes.NewReader(frame.Image))
		t.ok(err)
		r, g, b, _ := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2).RGBA()
		if wanted := []uint32{r, g, b}[channel]; wanted > 0xf000 && r+g+b-wanted < 0x1000 {
			return
		}
	}
}
