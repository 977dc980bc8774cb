package browsertest_test

import (
	"fmt"
	"time"

	"github.com/browser/browser"
)

var actingSheets = []sheet{
	{"mouse", `<button onclick="say('click')" ondblclick="say('double')">Pour</button><b onmouseenter="say('hover')">Tip</b><i draggable=true>Leaf</i><p ondragover="event.preventDefault()" ondrop="say('dropped')">Pot</p>
		<button onclick="say('through')"><span style="pointer-events:none">Send</span></button><button id=slow disabled onclick="say('paid')"><span>Pay</span></button><script>onload = () => later(() => slow.disabled = false)</script>
		<button disabled><span>Never</span></button><span role=button onclick="say('chip')">Assam, second flush <span onclick="say('removed'); event.stopPropagation()">×</span></span>
		<canvas onclick="say(event.offsetX + ' ' + event.offsetY)"></canvas>`, []trial{
		{func(p page) { p.Text("Pour").Click(); said(p, "click") }, "", `await page.getByText('Pour').click()` + theySaid("click")},
		{func(p page) { p.Text("Pour").Click(browser.Double()); said(p, "double") }, "", `await page.getByText('Pour').dblclick()` + theySaid("double")},
		{func(p page) { p.Text("Tip").Hover(); said(p, "hover") }, "", `await page.getByText('Tip').hover()` + theySaid("hover")},
		{func(p page) { p.Text("Leaf").DragTo(p.Text("Pot")); said(p, "dropped") }, "", `await page.getByText('Leaf').dragTo(page.getByText('Pot'))` + theySaid("dropped")},
		{func(p page) { p.Text("Send").Click(); said(p, "through") }, "", `await page.getByText('Send').click()` + theySaid("through")},
		{func(p page) { p.Text("Pay").Click(); said(p, "paid") }, "", `await page.getByText('Pay').click()` + theySaid("paid")},
		{func(p page) { p.Text("Never").Click() }, "its button is disabled", `await page.getByText('Never').click()`},
		{func(p page) { p.Text("×").Click(); said(p, "removed") }, "", `await page.getByText('×').click()` + theySaid("removed")},
		{func(p page) {
			p.CSS("canvas").Do(browser.Step{Action: "click_at", X: 9, Y: 20})
			p.CSS("#out").ExpectText("9")
		}, "", `await page.locator('canvas').click({position: {x: 9, y: 20}}); await expect(page.locator('#out')).toContainText('9')`},
		{func(p page) { p.Text("Pour").Not().Click() }, "cannot follow Not", ""},
	}},
	{"limits", `<button id=slow disabled onclick="say('paid')">Pay</button><script>onload = () => setTimeout(() => { slow.disabled = false }, 5500)</script>`, []trial{
		{func(p page) { p.Text("Pay").WithTimeout(time.Minute).Click(); said(p, "paid") }, "", ""},
		{func(p page) { p.WithTimeout(time.Millisecond).Text("Pay").Click() }, "it is disabled\n", ""},
		{func(p page) { p.Text("Later").WithTimeout(time.Millisecond).ExpectVisible() }, "(after 1ms)", ""},
	}},
	{"keys", `<label for=n>Name</label><input id=n value=Kim onkeydown="say(event.key)" onblur="say('left')"><input aria-label=Fixed readonly><input type=file aria-label=Order onchange="say(files[0].name)">`, []trial{
		{func(p page) { p.Text("Name").Fill("Lee"); p.Text("Name").ExpectValue("Lee") }, "", `await page.getByText('Name').fill('Lee'); await expect(page.getByText('Name')).toHaveValue('Lee')`},
		{func(p page) { p.Label("Fixed").Fill("x") }, "read-only", `await page.getByLabel('Fixed').fill('x')`},
		{func(p page) { p.Label("Name").Type("Lee"); said(p, "e"); p.Label("Name").ExpectValue("Lee") }, "", differs + `await page.getByLabel('Name').pressSequentially('Lee'); await expect(page.getByLabel('Name')).toHaveValue('Lee')`},
		{func(p page) {
			p.Label("Name").Fill("Le")
			p.Label("Name").TypeAtCaret("on")
			p.Label("Name").ExpectValue("Leon")
		}, "",
			`await page.getByLabel('Name').fill('Le'); await page.getByLabel('Name').pressSequentially('on'); await expect(page.getByLabel('Name')).toHaveValue('Leon')`},
		{func(p page) { p.Label("Name").TypeAtCaret("!"); p.Label("Name").ExpectValue("Kim!") }, "", differs + `await page.getByLabel('Name').pressSequentially('!'); await expect(page.getByLabel('Name')).toHaveValue('Kim!')`},
		{func(p page) { p.Text("Name").Press("Enter"); said(p, "Enter"); p.Press("Escape"); said(p, "Escape") }, "", `await page.getByText('Name').press('Enter'); await page.keyboard.press('Escape')` + theySaid("Escape")},
		{func(p page) {
			p.Text("Name").Focus()
			p.Text("Name").ExpectFocus()
			p.Label("Name").Blur()
			said(p, "left")
		}, "", `await page.getByLabel('Name').focus(); await page.getByLabel('Name').blur()` + theySaid("left")},
		{func(p page) {
			p.Label("Name").Do(browser.Step{Action: "select_text", Text: "Kim"})
			p.Do(browser.Step{Action: "type", Text: "Lee"})
			p.Label("Name").ExpectValue("Lee")
		}, "", `await page.getByLabel('Name').selectText(); await page.keyboard.type('Lee'); await expect(page.getByLabel('Name')).toHaveValue('Lee')`},
		{func(p page) { p.Label("Order").Upload(upload); said(p, "order.txt") }, "", `await page.getByLabel('Order').setInputFiles('` + upload + `')` + theySaid("order.txt")},
	}},
	{"choices", `<select id=town aria-label=Town onchange="say(value)"><option value="">Choose<option value=ox>Oxford</select><script>onload = () => later(() => town.add(new Option('Ely')))</script>
		<input type=checkbox id=wrap><label for=wrap>Gift wrap</label><label><input type=checkbox checked onclick="return false"> Stuck</label>
		<ul role=tree><li role=treeitem aria-checked=false onclick="ariaChecked = 'true'"><b>Oolong</b></ul><button>Plain</button>`, []trial{
		{func(p page) { p.Label("Town").Select("Oxford"); said(p, "ox") }, "", `await page.getByLabel('Town').selectOption('Oxford')` + theySaid("ox")},
		{func(p page) { p.Label("Town").Select("Ely"); said(p, "Ely") }, "", `await page.getByLabel('Town').selectOption('Ely')` + theySaid("Ely")},
		{func(p page) { p.Label("Town").Select("York") }, "no such option", `await page.getByLabel('Town').selectOption('York')`},
		{func(p page) {
			p.Text("Gift wrap").Check()
			p.Text("Gift wrap").Check()
			p.CSS("#wrap").ExpectState("checked", true)
			p.Label("Gift wrap").Uncheck()
			p.CSS("#wrap").ExpectState("checked", false)
		}, "", `await page.getByText('Gift wrap').check(); await expect(page.locator('#wrap')).toBeChecked(); await page.getByLabel('Gift wrap').uncheck(); await expect(page.locator('#wrap')).not.toBeChecked()`},
		{func(p page) { p.Text("Stuck").Uncheck() }, "has not changed it", `await page.getByText('Stuck').uncheck()`},
		{func(p page) { p.Text("Oolong").Check(); p.Role("treeitem", "").ExpectState("checked", true) }, "", `await page.getByRole('treeitem').check(); await expect(page.getByRole('treeitem')).toBeChecked()`},
		{func(p page) { p.Text("Plain").Uncheck() }, "a button cannot be checked", `await page.getByText('Plain').uncheck()`},
	}},
	{"drop-down", `<div role=combobox aria-label=Tea aria-controls=teas tabindex=0 id=box onclick="teas.hidden = false; ariaExpanded = 'true'">None</div>
		<ul role=listbox id=teas hidden onclick="box.textContent = event.target.textContent; hidden = true"><li role=option>Assam</ul>
		<script>onload = () => setTimeout(() => teas.insertAdjacentHTML('beforeend', '<li role=option>Bancha'), 2000)</script>`, []trial{
		{func(p page) { p.Label("Tea").Select("Bancha"); p.CSS("#box").ExpectText("Bancha") }, "", ""},
	}},
	{"dialogs", `<button onclick="say(confirm('Sure?'))">Erase</button><button onclick="say('Saving'); setTimeout(say, 1000, 'Saved')">Save</button><a href="data:,tea" download=order.txt>Export</a>`, []trial{
		{func(p page) { p.Text("Erase").Click(); p.AnswerDialog(true, ""); said(p, "true") }, "", `page.on('dialog', (d) => d.accept()); await page.getByText('Erase').click()` + theySaid("true")},
		{func(p page) { p.Text("Erase").Click(); said(p, "false") }, "answer it with AnswerDialog", differs + `await page.getByText('Erase').click()` + theySaid("false")},
		{func(p page) { p.AnswerDialog(true, "") }, "no dialog is open", ""},
		{func(p page) { p.Text("Save").AtOnce().Click(); said(p, "Saving") }, "", `await page.getByText('Save').click()` + theySaid("Saving")},
		{func(p page) { p.Text("Export").Click(); equal(p, p.Effects().Downloads[0].Name, "order.txt") }, "",
			`const download = page.waitForEvent('download'); await page.getByText('Export').click(); expect((await download).suggestedFilename()).toBe('order.txt')`},
	}},
}

// equal fails a trial unless what it has read is right.
func equal[T comparable](p page, got, want T) {
	p.WithTimeout(0).Eventually(func() error {
		if got != want {
			return fmt.Errorf("got %v, want %v", got, want)
		}
		return nil
	})
}
