package providertest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/provider"
)

// codeEditor is an editor of the kind whose real field is hidden. It draws four
// lines at most, with numbers, closes the brackets that are typed, and takes a paste as it is.
const codeEditor = `<div style="position:relative;width:400px"><textarea id=k aria-label=Code style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea>
	<div id=v aria-hidden=true style="cursor:text;white-space:pre" onmousedown="event.preventDefault(); k.focus()"></div></div><script>let code = 'old', all;
	const put = (text) => { code = all ? text : code + text; all = false; k.value = ''; v.replaceChildren(...code.split('\n').slice(-4).map((line, i) => {
		const row = document.createElement('div'); row.innerHTML = '<b style="position:absolute;right:0;cursor:default">' + i + '</b>'; row.append(line || '\u200b'); return row })) };
	put(''); k.oninput = () => put(k.value.replaceAll('(', '()'));
	k.onkeydown = (e) => { if (e.key === 'a' && (e.ctrlKey || e.metaKey)) all = true; else if (e.key === 'ArrowRight') all = false };
	k.onpaste = (e) => { e.preventDefault(); put(e.clipboardData.getData('text/plain').replaceAll('\t', '  ')) };
	k.oncopy = (e) => { e.preventDefault(); e.clipboardData.setData('text/plain', all ? code : '') }</script>`

var fillRules = []rule{
	{"fill says what a field holds in place of its text, and never a password", func(t *trial) {
		const digits = `oninput="value = value.replace(/\D/g, '')"`
		t.open(`<input aria-label=Code ` + digits + `><input type=password aria-label=Pin ` + digits + `><input aria-label=Zip maxlength=5>
			<select aria-label=Size onchange="selectedIndex = 0"><option>Small<option>Large</select><input aria-label=Late oninput="setTimeout(() => value = 'reset', 200)">`)
		t.fill("Code", "5521")
		t.quiet()
		t.fill("Code", "QX-7730")
		t.shows(`Note: e1 (textbox "Code") holds "7730"`)
		t.fill("Pin", "a98765")
		t.shows("does not hold the text")
		t.hides("98765")
		t.see(t.s.Type(t.ctx, t.ref("Zip"), "94103-2207"))
		t.shows(`holds "94103"`)
		t.fill("Size", "Large")
		t.shows(`holds "Small"`)
		t.fill("Late", "mine")
		t.shows(`holds "reset"`)
		t.fill("Code", "{{secret:pin}}")
		t.shows("does not hold the text", `"Code" [value="{{secret:pin}}"`)
		t.hides(`"342"`)
	}},
	{"fill presses a field, and lets its handlers run", func(t *trial) {
		t.open(`<form oninput="say(event.target.value + (window.pressed ?? ''))"><input aria-label=Amount value=1,200 onfocus="setTimeout(() => value = '1200', 30)">
			<input aria-label=Login readonly onfocus="readOnly = false"><input aria-label=Airport onmousedown="pressed = '!'"></form>`)
		for _, c := range [][3]string{{"Amount", "350", "350"}, {"Login", "marta", "marta"}, {"Airport", "Lis", "Lis!"}} {
			t.fill(c[0], c[1])
			t.said(c[2])
			t.quiet()
		}
	}},
	{"fill follows a field that passes the focus on, and says so", func(t *trial) {
		t.open(`<input aria-label=Search onclick="real.hidden = false; real.focus()"><input id=real aria-label=Query hidden>`)
		t.fill("Search", "tea")
		t.shows(`passed the focus to textbox "Query"`, `"Query" [value="tea"`)
	}},
	{"fill finds a way that the page takes, and takes it once", func(t *trial) {
		t.open(`<input aria-label=Expiry onbeforeinput="return false" onkeydown="if (/^\d$/.test(event.key)) value += event.key">
			<div contenteditable aria-label=Answer onpaste="return false" onkeydown="return !event.ctrlKey && !event.metaKey">first try</div>
			<div contenteditable aria-label=Late onpaste="const text = event.clipboardData.getData('text'); setTimeout(() => document.execCommand('insertText', false, text))">old</div>
			<input aria-label=Tags oninput="this.before(value + ';'); value = ''">`)
		t.fill("Expiry", "0931")
		t.fill("Answer", "second go")
		t.fill("Late", "once")
		t.shows(`[value="once"`, `[value="0931"`, `[value="second go"`)
		t.quiet()
		t.fill("Tags", "tea")
		t.shows(`"tea;"`, `holds ""`)
	}},
	{"an editor with a hidden field is one textbox, and gets its text exactly", func(t *trial) {
		t.open(codeEditor)
		t.equal(body(t.view), "\n"+`- textbox "Code" [multiline, value="old", ref=e1]`)
		for _, code := range []string{"f(\n\n  x)", "1\n2\n3\n4\n5(\n6"} {
			t.fill("Code", code)
			t.quiet()
			t.equal(t.eval("code")+t.eval("all"), strconv.Quote(code)+"false")
		}
		t.fill("Code", "a\n\tb\nc")
		t.shows(`its line 2 is "  b"`)
	}},
	{"many lines go in whole", func(t *trial) {
		t.open(`<textarea aria-label=Area oninput="say(value.length + ' ' + event.isTrusted)">old</textarea><div contenteditable aria-label=Rich style="height:99px;overflow:auto">old</div>`)
		text := strings.Repeat("  a  line\n\n", 2500) + "end 🙂"
		t.fill("Area", text)
		t.said("27506 true")
		t.quiet()
		t.fill("Rich", text)
		t.quiet()
		t.equal(t.eval(`document.querySelector('div').children.length`), "5001")
	}},
	{"keys do not outrun boxes that move the focus in a timer", func(t *trial) {
		t.open(`<form oninput="say([...this].map((box) => box.value)); setTimeout(() => event.target.nextSibling?.focus(), 50)"><input aria-label=Code maxlength=1>` +
			strings.Repeat(`<input maxlength=1>`, 3) + `</form>`)
		t.fails(browser.ErrInvalidArgument, "slowly")(t.s.Fill(t.ctx, t.ref("Code"), "4815"))
		t.see(t.s.Type(t.ctx, t.ref("Code"), "4815"))
		t.said("4,8,1,5")
		t.quiet()
	}},
	{"letters of any alphabet are keys", func(t *trial) {
		t.onlyForDeclarers()
		t.open(`<input aria-label=Town onkeydown="say(window.keys = (window.keys ?? '') + event.key)">`)
		t.see(t.s.Type(t.ctx, t.ref("Town"), "éя你"))
		t.shows(`"said éя你"`, `value="éя你"`)
	}},
	{"a shortcut of macOS works, or says that it does not", func(t *trial) {
		t.open(`<input aria-label=Name value=hello>`)
		if t.see(t.s.Press(t.ctx, t.ref("Name"), "cmd+a")); len(t.view.Notes) > 0 {
			t.shows("press Control+a")
			t.see(t.s.Press(t.ctx, "", "Control+a"))
		}
		t.see(t.s.Press(t.ctx, "", "Backspace"))
		t.hides("hell")
	}},
}

var caretRules = []rule{
	{"typing replaces the selection and keeps the rest", func(t *trial) {
		t.site.Add("/f", `<input aria-label=Framed value="one two three">`)
		t.open(`<textarea aria-label=Area>one two three</textarea>
			<div contenteditable aria-label=Rich>one t<b>wo</b> three</div><iframe src="{{other}}/f"></iframe>`)
		for i, name := range []string{"Area", "Rich", "Framed"} {
			t.see(t.s.SelectText(t.ctx, t.ref(name), "two"))
			t.quiet()
			t.see(t.s.TypeAtCaret(t.ctx, "", fmt.Sprint(i)))
			t.shows(fmt.Sprintf(`value="one %d three"`, i))
			t.quiet()
		}
		t.fails(browser.ErrInvalidArgument, "does not show")(t.s.SelectText(t.ctx, t.ref("Rich"), "four"))
		t.see(t.s.SelectText(t.ctx, t.ref("Rich"), "e"))
		t.shows("3 times")
	}},
	{"text is selected in an email field", func(t *trial) {
		t.open(`<input type=email aria-label=Mail value="one two three">`)
		t.see(t.s.SelectText(t.ctx, t.ref("Mail"), "two"))
		if t.lacks(provider.EmailSelection) {
			t.shows("Note: the selection is")
			return
		}
		t.quiet()
		t.see(t.s.TypeAtCaret(t.ctx, "", "2"))
		t.shows(`value="one 2 three"`)
		t.quiet()
	}},
	{"typing on a field goes on at its end, and tells what went astray", func(t *trial) {
		t.open(`<input aria-label=Line value=tea maxlength=6><div contenteditable aria-label=Rich><p>tea</p></div><button>Plain</button>`)
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Line"), "pot"))
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Rich"), "cup"))
		t.shows(`value="teapot"`, `value="teacup"`)
		t.quiet()
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Line"), "s"))
		t.shows(`holds "teapot"`)
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Plain"), "x"))
		t.shows("no text field had the focus")
		t.fails(browser.ErrNotActionable, "secret")(t.s.TypeAtCaret(t.ctx, "", "{{secret:pin}}"))
		t.see(t.s.TypeAtCaret(t.ctx, t.ref("Rich"), "{{secret:pin}}"))
		t.shows(`value="teacup{{secret:pin}}"`)
	}},
}
