package browsertest_test

import (
	"context"
	"errors"
	"strings"

	bt "github.com/browser/browser/browsertest"
)

var expectingSheets = []sheet{
	{"texts", `<h1>Two  teas<span hidden> and more</span></h1><ul><li>Assam gold<li>Bancha</ul><p hidden id=gone>Gone</p>`, []trial{
		{func(p page) { p.CSS("h1").ExpectText("teas"); p.CSS("h1").ExpectText(bt.Exact("Two  teas")) }, "", `await expect(page.locator('h1')).toContainText('teas'); await expect(page.locator('h1')).toHaveText('Two  teas', {useInnerText: true})`},
		{func(p page) { p.CSS("h1").ExpectText("TEAS") }, "the text is", `await expect(page.locator('h1')).toContainText('TEAS')`},
		{func(p page) { p.CSS("h1").ExpectText("more") }, "the text is", differs + `await expect(page.locator('h1')).toContainText('more')`},
		{func(p page) { p.CSS("h1").ExpectText(" ") }, "the text is", ""},
		{func(p page) { p.CSS("h2").Not().ExpectText("tea") }, "nothing matches", `await expect(page.locator('h2')).not.toContainText('tea')`},
		{func(p page) { p.CSS("li").ExpectTexts("Assam", "Bancha") }, "", differs + `await expect(page.locator('li')).toHaveText(['Assam', 'Bancha'])`},
		{func(p page) { p.CSS("li").ExpectExactTexts("Assam", "Bancha") }, "the 2 texts are", `await expect(page.locator('li')).toHaveText(['Assam', 'Bancha'])`},
		{func(p page) { p.CSS("li").ExpectExactTexts(bt.Regexp("^Assam"), "Bancha") }, "", `await expect(page.locator('li')).toHaveText([/^Assam/, 'Bancha'])`},
		{func(p page) { p.CSS("li").ExpectTexts("Bancha") }, "the 2 texts are", differs + `await expect(page.locator('li')).toContainText(['Bancha'])`},
		{func(p page) { equal(p, strings.Join(p.CSS("li").Texts(), "|"), "Assam gold|Bancha") }, "", `expect(await page.locator('li').allInnerTexts()).toEqual(['Assam gold', 'Bancha'])`},
		{func(p page) { p.CSS("#gone").ExpectHidden(); p.CSS("h2").ExpectHidden() }, "", `await expect(page.locator('#gone')).toBeHidden(); await expect(page.locator('h2')).toBeHidden()`},
		{func(p page) { p.CSS("#gone").ExpectVisible() }, "it is hidden", `await expect(page.locator('#gone')).toBeVisible()`},
		{func(p page) { p.CSS("li").ExpectVisible() }, "2 elements match", `await expect(page.locator('li')).toBeVisible()`},
		{func(p page) { p.CSS("li").ExpectCount(3) }, "there are 2", `await expect(page.locator('li')).toHaveCount(3)`},
		{func(p page) { p.Eventually(func() error { return errors.New("not yet") }) }, "not yet", `await expect.poll(() => false).toBe(true)`},
	}},
	{"shut panel", `<div style="height:0;overflow:hidden"><p>Saved</p><p style="position:fixed;top:0">Toast</p></div><p style="opacity:0">Faded</p>`, []trial{
		{func(p page) { p.Text("Saved").ExpectHidden(); p.CSS("p").Nth(0).ExpectHidden() }, "", differs + `await expect(page.getByText('Saved')).toBeHidden()`},
		{func(p page) { p.Text("Toast").ExpectVisible(); p.Text("Faded").ExpectVisible() }, "", `await expect(page.getByText('Toast')).toBeVisible(); await expect(page.getByText('Faded')).toBeVisible()`},
	}},
	{"sizes", `<div id=long></div><ul id=many></ul><script>long.textContent = 'tea '.repeat(30000) + 'Error'; many.innerHTML = '<li hidden>x'.repeat(2100) + '<li>Last'</script>`, []trial{
		{func(p page) { p.CSS("#long").Not().ExpectText("Error") }, "want not", `await expect(page.locator('#long')).not.toContainText('Error')`},
		{func(p page) { texts := p.CSS("li").Texts(); equal(p, len(texts), 2101); equal(p, texts[2100], "Last") }, "", ""},
	}},
	{"values", `<input type=hidden id=token value=abc><select><option value=de>Germany</select><input type=checkbox value=yes><p id=plain class="big red" data-n=7 style="color:red">Sale</p><input type=password value=hush readonly>`, []trial{
		{func(p page) { p.CSS("#token").ExpectValue("abc"); equal(p, p.CSS("#token").Value(), "abc") }, "", `await expect(page.locator('#token')).toHaveValue('abc'); expect(await page.locator('#token').inputValue()).toBe('abc')`},
		{func(p page) { p.CSS("#token").ExpectValue("") }, `the value is "abc"`, `await expect(page.locator('#token')).toHaveValue('')`},
		{func(p page) { p.CSS("select").Not().ExpectValue("de") }, "want not", `await expect(page.locator('select')).not.toHaveValue('de')`},
		{func(p page) { p.CSS("select").ExpectValue("Germany") }, "", differs + `await expect(page.locator('select')).toHaveValue('Germany')`},
		{func(p page) { p.Role("checkbox", "").ExpectValue("yes") }, "", `await expect(page.getByRole('checkbox')).toHaveValue('yes')`},
		{func(p page) { p.CSS("#plain").ExpectValue("") }, "no field", `await expect(page.locator('#plain')).toHaveValue('')`},
		{func(p page) { equal(p, p.CSS("[type=password]").Value(), "hush") }, "", ""},
		{func(p page) {
			p.CSS("#plain").ExpectAttribute("data-n", "7")
			equal(p, p.CSS("#plain").Attribute("data-n"), "7")
		}, "", `await expect(page.locator('#plain')).toHaveAttribute('data-n', '7'); expect(await page.locator('#plain').getAttribute('data-n')).toBe('7')`},
		{func(p page) { p.CSS("#plain").Attribute("href") }, "it has no href", differs + `await page.locator('#plain').getAttribute('href')`},
		{func(p page) { p.CSS("[type=password]").Not().ExpectAttribute("readOnly", bt.Regexp("")) }, "want not", `await expect(page.locator('[type=password]')).not.toHaveAttribute('readOnly')`},
		{func(p page) { p.CSS("#plain").ExpectClass("red big") }, "", `await expect(page.locator('#plain')).toContainClass('red big')`},
		{func(p page) { p.CSS("#plain").Not().ExpectClass("big red") }, "the classes are", `await expect(page.locator('#plain')).not.toContainClass('big red')`},
		{func(p page) { p.CSS("#plain").ExpectClass("big blue") }, "the classes are", `await expect(page.locator('#plain')).toContainClass('big blue')`},
		{func(p page) { p.CSS("#plain").ExpectStyle("color", "red") }, "rgb(255, 0, 0)", `await expect(page.locator('#plain')).toHaveCSS('color', 'red')`},
		{func(p page) { p.CSS("#plain").Not().ExpectStyle("colour", "rgb(255, 0, 0)") }, "colour", differs + `await expect(page.locator('#plain')).not.toHaveCSS('colour', 'rgb(255, 0, 0)')`},
		{func(p page) {
			var got struct{ Sum int }
			p.CSS("#plain").Evaluate(&got, "(el, more) => ({sum: +el.dataset.n + more})", 2)
			var text string
			p.Evaluate(&text, "(a) => a + '!'", `"'</script>`)
			equal(p, got.Sum, 9)
			equal(p, text, `"'</script>!`)
		}, "", `expect(await page.locator('#plain').evaluate((el, more) => +el.dataset.n + more, 2)).toBe(9)`},
		{func(p page) { p.Evaluate(new(int), "() => window.missing") }, "null or undefined", ""},
		{func(p page) {
			text, _ := p.Session().Read(context.Background(), p.CSS("#plain").Ref())
			equal(p, text, "Sale")
		}, "", ""},
	}},
	{"states", `<button disabled><span>Pay</span></button><input type=checkbox id=a checked><label for=a>I agree</label><fieldset disabled><legend>Card</legend></fieldset>
		<div role=radiogroup aria-invalid=true aria-label=Size>S</div><p>Plain</p><input autofocus aria-label=First><a href=/ aria-current=page><h2>Home</h2></a>`, []trial{
		{func(p page) { p.Text("Pay").ExpectState("disabled", false) }, "disabled", `await expect(page.getByText('Pay')).toBeEnabled()`},
		{func(p page) { p.Text("I agree").ExpectState("checked", false) }, "checked", `await expect(page.getByText('I agree')).not.toBeChecked()`},
		{func(p page) { p.Text("Plain").ExpectState("checked", false) }, "cannot be checked", `await expect(page.getByText('Plain')).not.toBeChecked()`},
		{func(p page) {
			p.CSS("fieldset").ExpectState("disabled", true)
			p.Label("Size").ExpectState("invalid", true)
		}, "", ""},
		{func(p page) { p.Text("Home").ExpectState("current", true); p.Text("Home").ExpectState("level=2", true) }, "", ""},
		{func(p page) { p.Text("Home").ExpectState("levl=2", false) }, "is none of", ""},
		{func(p page) { p.Label("First").ExpectFocus() }, "", `await expect(page.getByLabel('First')).toBeFocused()`},
		{func(p page) { p.Text("I agree").ExpectFocus() }, "the focus is elsewhere", `await expect(page.getByText('I agree')).toBeFocused()`},
	}},
	{"outlines", `<h1>Basket</h1><form aria-label=Teas><label><input type=checkbox checked>Assam gold</label><label><input type=checkbox>Bancha</label></form><button>Pay</button>`, []trial{
		{func(p page) {
			p.ExpectOutline("- heading \"Basket\" [level=1]\n- form\n  - checkbox /^Assam/ [checked]\n- button")
		}, "",
			"await expect(page.locator('body')).toMatchAriaSnapshot(`- heading \"Basket\" [level=1]\n- form:\n  - checkbox /^Assam/ [checked]\n- button`)"},
		{func(p page) { p.Role("form", "").ExpectOutline(`- checkbox "Bancha" [checked]`) }, "it lacks the line", "await expect(page.getByRole('form')).toMatchAriaSnapshot(`- checkbox \"Bancha\" [checked]`)"},
		{func(p page) { p.Role("form", "").ExpectOutline(`- button`) }, "it lacks the line", "await expect(page.getByRole('form')).toMatchAriaSnapshot(`- button`)"},
		{func(p page) { p.Not().ExpectOutline(`- buton`) }, "cannot follow Not", ""},
	}},
	{"console", `<script>for (let n = 0; n < 300; n++) console.error('known', n)</script><button onclick="null.x">Throw</button>
		<button onclick="for (let n = 0; n < 6000; n++) console.log(n); console.error('buried')">Flood</button>`, []trial{
		{func(p page) { p.ExpectNoConsoleErrors("known") }, "", ""},
		{func(p page) { p.Text("Throw").Click(); p.ExpectNoConsoleErrors("known") }, "TypeError", ""},
		{func(p page) { p.ExpectNoConsoleErrors("") }, "has 300 errors", ""},
		{func(p page) { p.Text("Flood").Click(); p.ExpectNoConsoleErrors("known") }, "the console has errors", ""},
	}},
}
