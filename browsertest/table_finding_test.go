package browsertest_test

import bt "github.com/browser/browser/browsertest"

var findingSheets = []sheet{
	{"names", `<button>Save</button><button>Save all</button><button hidden>Erase</button><a href=/>Read more</a><input placeholder="Search teas"><i data-testid=tag hidden></i>`, []trial{
		{func(p page) { p.Role("link", "read").ExpectVisible() }, "", `await expect(page.getByRole('link', {name: 'read'})).toBeVisible()`},
		{func(p page) { p.Role("link", bt.Exact("Read")).ExpectVisible() }, "nothing matches", `await expect(page.getByRole('link', {name: 'Read', exact: true})).toBeVisible()`},
		{func(p page) { p.Role("button", bt.Regexp("^Save")).ExpectCount(2) }, "", `await expect(page.getByRole('button', {name: /^Save/})).toHaveCount(2)`},
		{func(p page) { p.Role("button", "Save").ExpectCount(1) }, "", differs + `await expect(page.getByRole('button', {name: 'Save'})).toHaveCount(1)`},
		{func(p page) { p.Role("button", bt.Containing("Save")).Click() }, "2 elements match", `await page.getByRole('button', {name: 'Save'}).click()`},
		{func(p page) { p.Text("Erase").ExpectCount(0) }, "", differs + `await expect(page.getByText('Erase')).toHaveCount(0)`},
		{func(p page) { p.Placeholder("search").ExpectHidden() }, "it is visible", `await expect(page.getByPlaceholder('search')).toBeHidden()`},
		{func(p page) { p.TestID("tag").ExpectCount(1); p.TestID("ta").ExpectCount(0) }, "", `await expect(page.getByTestId('tag')).toHaveCount(1); await expect(page.getByTestId('ta')).toHaveCount(0)`},
		{func(p page) { p.Not().Text("Read more").ExpectVisible() }, "it is visible", ""},
	}},
	{"labels", `<style>.needed::after { content: " *" }</style><label class=needed for=a>Password</label><input id=a value=first><label class=needed for=b>Password again</label><input id=b>
		<div role=dialog aria-label=Cookies>We bake them</div><label>Fuel <meter value=0.5></meter></label><form aria-label=Search><input aria-label="Search the site" value=tea></form>`, []trial{
		{func(p page) { p.Label(bt.Exact("Password")).ExpectValue("first") }, "", `await expect(page.getByLabel('Password', {exact: true})).toHaveValue('first')`},
		{func(p page) { p.Label("Password").ExpectValue("first"); p.Label(bt.Exact("Password *")).ExpectCount(1) }, "", ""},
		{func(p page) { p.Label("Cookies").ExpectHidden() }, "it is visible", `await expect(page.getByLabel('Cookies')).toBeHidden()`},
		{func(p page) { p.Label("Fuel").ExpectAttribute("value", "0.5") }, "", `await expect(page.getByLabel('Fuel')).toHaveAttribute('value', '0.5')`},
		{func(p page) { p.Label("Search").ExpectValue("tea") }, "", differs + `await expect(page.getByLabel('Search')).toHaveValue('tea')`},
	}},
	{"inputs as buttons", `<h1>Log in here</h1><h2>Join</h2><form onsubmit="say('in'); return false"><input type=submit value="Log in"><input type=button value=Join></form>`, []trial{
		{func(p page) { p.Text(bt.Exact("Log in")).ExpectHidden() }, "it is visible", `await expect(page.getByText('Log in', {exact: true})).toBeHidden()`},
		{func(p page) { p.Text("Log in").Click(); said(p, "in") }, "", ""},
		{func(p page) { p.Text("Join").ExpectState("level=2", true) }, "", ""},
		{func(p page) { p.CSS("form").HasText("Log in").ExpectCount(0) }, "there are 1", `await expect(page.locator('form').filter({hasText: 'Log in'})).toHaveCount(0)`},
	}},
	{"withdrawn page", `<main aria-hidden=true><h1>Lots</h1><button>Delete</button></main><div style="position:fixed;inset:0;background:#0008"></div>
		<div role=dialog style="position:fixed;inset:100px;background:#fff"><button onclick="say('gone')">Delete it</button></div>`, []trial{
		{func(p page) { p.Role("button", "Delete").Click(); said(p, "gone") }, "", `await page.getByRole('button', {name: 'Delete'}).click()` + theySaid("gone")},
		{func(p page) { p.Role("heading", "Lots").ExpectVisible() }, "nothing matches", `await expect(page.getByRole('heading')).toBeVisible()`},
	}},
	{"covered page", `<ul><li>Assam</ul><button>Delete</button><iframe srcdoc="<button>Delete</button>"></iframe><dialog id=d><ul><li>Sure?</ul><button onclick="say('gone')">Delete</button></dialog><script>d.showModal()</script>`, []trial{
		{func(p page) { p.Role("button", "Delete").Click(); said(p, "gone") }, "", differs + `await page.getByRole('button', {name: 'Delete'}).click()`},
		{func(p page) { p.Role("listitem", "").HasText("Assam").ExpectVisible() }, "", `await expect(page.getByRole('listitem').filter({hasText: 'Assam'})).toBeVisible()`},
	}},
	{"list over a modal", `<button>Tea</button><div style="position:fixed;inset:0;background:#0008"></div><div role=dialog aria-modal=true style="position:fixed;inset:100px"><button>Tea of the day</button></div>
		<div style="position:fixed;top:200px;left:200px"><button onclick="say('picked')">Tea</button></div>`, []trial{
		{func(p page) { p.Role("button", "Tea").Click(); said(p, "picked") }, "", ""},
	}},
	{"scopes", `<div><ul id=teas><li>Black<ul><li>Assam</ul><li><b>Green</b></ul><p>After</p></div><p id=host></p><script>host.attachShadow({mode: 'open'}).innerHTML = '<b><i>In</i></b>'</script>`, []trial{
		{func(p page) { p.CSS("#teas").CSS("div b").ExpectVisible() }, "nothing matches", `await expect(page.locator('#teas').locator('div b')).toBeVisible()`},
		{func(p page) { p.CSS("#teas").CSS("ul > li").ExpectExactTexts("Assam") }, "", `await expect(page.locator('#teas').locator('ul > li')).toHaveText(['Assam'])`},
		{func(p page) {
			p.CSS("#teas").CSS(":scope > li").ExpectCount(2)
			p.CSS("#teas").CSS("> li, :scope + p").ExpectCount(3)
		}, "",
			`await expect(page.locator('#teas').locator(':scope > li')).toHaveCount(2); await expect(page.locator('#teas').locator('> li, :scope + p')).toHaveCount(3)`},
		{func(p page) { p.CSS("li").Has(p.CSS(":scope > b")).ExpectTexts("Green") }, "", `await expect(page.locator('li').filter({has: page.locator(':scope > b')})).toHaveText(['Green'])`},
		{func(p page) { p.CSS("li").Has(p.CSS("li").Not()).ExpectTexts("Assam", "Green") }, "", `await expect(page.locator('li').filter({hasNot: page.locator('li')})).toHaveText(['Assam', 'Green'])`},
		{func(p page) { p.CSS("#host").CSS("b > i").ExpectText("In") }, "", `await expect(page.locator('#host').locator('b > i')).toHaveText('In')`},
		{func(p page) { p.CSS("li").Nth(1).ExpectText("Assam"); p.CSS("li").Last().ExpectText("Green") }, "", `await expect(page.locator('li').nth(1)).toHaveText('Assam'); await expect(page.locator('li').last()).toHaveText('Green')`},
		{func(p page) { p.CSS("li").Nth(3).ExpectVisible() }, "nothing matches", `await expect(page.locator('li').nth(3)).toBeVisible()`},
		{func(p page) { p.CSS("#teas").CSS("li[").ExpectHidden(); p.CSS("#teas").CSS("li >> b").ExpectHidden() }, "not a valid CSS selector", ""},
	}},
	{"frames", `<main><button>Own</button><iframe id=pay title=Pay srcdoc="<label>Card <input value=4></label><button>Framed</button>"></iframe></main>`, []trial{
		{func(p page) { p.CSS("#pay").CSS("label input").ExpectValue("4") }, "", `await expect(page.locator('#pay').contentFrame().locator('label input')).toHaveValue('4')`},
		{func(p page) {
			p.Role("main", "").Label("Card").ExpectValue("4")
			p.Role("iframe", "Pay").CSS("button").ExpectText("Framed")
		}, "", ""},
		{func(p page) { p.CSS("main").CSS("button").ExpectText("Own"); p.CSS("input").ExpectCount(0) }, "", `await expect(page.locator('main').locator('button')).toHaveText('Own'); await expect(page.locator('input')).toHaveCount(0)`},
		{func(p page) { p.Role("button", "").ExpectCount(2) }, "", differs + `await expect(page.getByRole('button')).toHaveCount(2)`},
	}},
	{"numbers", `<ul><li>10 items<li><span style="margin-right:1em">Lot 21</span><span>3 bids</span><li>Lot 217 at $5.99</ul>`, []trial{
		{func(p page) { p.CSS("li").Nth(0).ExpectText("0 items") }, `the text is "10 items"`, differs + `await expect(page.locator('li').first()).toContainText('0 items')`},
		{func(p page) { p.Text("$5").ExpectVisible() }, "nothing matches", ""},
		{func(p page) { p.CSS("li").HasText("lot 21").ExpectText("3 bids") }, "", ""},
	}},
}
