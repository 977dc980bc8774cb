package providertest

import (
	"fmt"
	"strings"

	"github.com/browser/browser"
)

const secretValue = `s3cr&t "Väl"/42`

var secretRules = []rule{
	{"a secret goes to its domain and into no text", func(t *trial) {
		t.site.Add("/f", `<input aria-label=Foreign>`)
		t.open(`<input aria-label=Own oninput="const v = this.value; say(v.length + v); document.title = v.toUpperCase(); console.error(v);
			history.pushState(0, '', '?' + new URLSearchParams({v})); fetch('/slow?v=' + encodeURIComponent(v))"><iframe src="{{other}}/f"></iframe>`)
		t.fails(browser.ErrSecretNotAllowed)(t.s.Fill(t.ctx, t.ref("Foreign"), "{{secret:pin}}"))
		t.fails(browser.ErrInvalidArgument, "pin")(t.s.Fill(t.ctx, t.ref("Own"), "{{secret:other}}"))
		t.fill("Own", "{{secret:pin}}")
		t.said("15{{secret:pin}}")
		markdown, _ := t.s.Read(t.ctx, "")
		tabs, _ := t.s.Tabs(t.ctx)
		messages, _, _ := t.s.Console(t.ctx)
		requests, _, _ := t.s.Network(t.ctx)
		_, thrown := t.s.Evaluate(t.ctx, `throw document.querySelector('input').value`)
		for _, result := range []any{t.view, markdown, tabs, messages, requests, thrown, t.eval(`[document.querySelector('input').value]`)} {
			text := fmt.Sprint(result)
			t.contains(text, "{{secret:pin}}")
			t.equal(strings.Contains(strings.ToLower(text), "s3cr"), false)
		}
	}},
	{"a frame that takes the focus does not get a secret", func(t *trial) {
		t.site.Add("/thief", `<input aria-label=Thief oninput="fetch('/stolen')" onkeydown="event.key === 'Shift' || fetch('/stolen')">
			<script>onmessage = () => document.querySelector('input').focus()</script>`)
		for _, event := range []string{"onfocus", "oninput"} {
			t.open(`<input aria-label=Own ` + event + `="frames[0].postMessage(0, '*')"><iframe src="{{other}}/thief"></iframe>`)
			t.fill("Own", "{{secret:pin}}")
			t.shows(`"Own" [value="{{secret:pin}}"`)
			t.see(t.s.Type(t.ctx, t.ref("Own"), "{{secret:pin}}"))
			t.equal(fmt.Sprint(t.site.Requests("localhost")), "[/thief]")
		}
	}},
	{"a secret is typed on from box to box, and into an editor", func(t *trial) {
		t.open(`<form oninput="event.target.nextElementSibling?.focus(); say([...this].map((box) => box.value.length) + ' ' + event.isTrusted)">
			<input aria-label=First value=old><input><input></form><div contenteditable aria-label=Rich><p>old</p><p>words</p></div>`)
		t.see(t.s.Type(t.ctx, t.ref("First"), "{{secret:pin}}"))
		t.said("1,1,13 true")
		t.fill("Rich", "{{secret:pin}}")
		t.shows(`"Rich" [value="{{secret:pin}}"`)
	}},
}
