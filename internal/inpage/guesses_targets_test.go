package inpage_test

import (
	"context"

	"github.com/browser/browser"
)

func clickOn(target string) step {
	return func(ctx context.Context, v *visit) (*browser.Snapshot, error) { return v.Click(ctx, target) }
}

const (
	ambiguous = "AMBIGUOUS_TARGET"

	twinOnPage     = `<main><button onclick="say('page')">Delete</button><p style="margin-top:2000px"><button>Delete</button></main>`
	twinInDialog   = `<div style="position:fixed;top:99px;left:99px"><button onclick="say('dialog')">Delete</button></div>`
	backdrop       = `<div style="position:fixed;inset:0;background:#0008"></div>`
	namelessOption = `<div role=combobox aria-label=Origin onclick="add('<div class=hand><p onclick=0>Map</p> Kenya</div>').onclick = (e) => { take(); e.currentTarget.remove() }">India</div>`
	card           = `<div class="card"><b>{}</b> <button onclick="say('removed {}')">Remove</button></div>`
)

var targetGuesses = []guess{
	{
		"what is behind a backdrop is no match, though nothing says that it is modal",
		tells(twinOnPage+backdrop+twinInDialog, `"dialog"`).after(clickOn("Delete")),
		tells(twinOnPage+`<div style="position:fixed;inset:0;z-index:-1"></div>`+twinInDialog, ambiguous).after(clickOn("Delete")),
	},
	{
		"a page that lets the mouse through is behind a backdrop only if that is a modal's",
		tells(`<div style="pointer-events:none">`+twinOnPage+`</div>`+backdrop+`<div role=dialog aria-modal=true style="position:fixed;top:99px"><button onclick="say('dialog')">Delete</button></div>`, `"dialog"`).after(clickOn("Delete")),
		tells(backdrop+`<p style="position:fixed;pointer-events:none">Score</p>`, done).after(func(ctx context.Context, v *visit) (*browser.Snapshot, error) {
			return v.Snapshot(ctx, &browser.SnapshotOptions{Ref: `text "Score"`})
		}),
	},
	{
		"a list that a modal has opened is in front, though it is not in the modal",
		tells(twinOnPage+backdrop+`<div role=dialog aria-modal=true style="position:fixed">Pick</div><ul role=listbox style="position:fixed;top:99px;height:30px;overflow:auto">`+
			times(9, `<li role=option onclick="say('picked {}')">Lot {}`)+`</ul>`, `"picked 9"`).after(clickOn("Lot 9")),
		tells(`<div role=dialog aria-modal=true style="position:fixed;bottom:0">Cookies</div><button onclick="say('page')">Delete</button>`, `"page"`).after(clickOn("Delete")),
	},
	{
		"like elements with like controls are rows, whatever their tag",
		tells(each(card, "Assam", "Bancha"), `"removed Bancha"`).after(clickOn(`row "Bancha" > button "Remove"`)),
		tells(`<div class=head>Assam <button>Remove</button></div><div class=foot>Bancha <button>Remove</button></div>`, `nothing is row "Bancha"`).after(clickOn(`row "Bancha" > button`)),
	},
	{
		"the parts of a table's row are no rows of their own",
		tells(`<table><tr><th>Name<th>Owner<th>`+each(`<tr><td>{} <button>Copy</button><td>Depot <button>Copy</button><td><button onclick="say('edited {}')">Edit</button>`, "Assam", "Bancha")+`</table>`,
			`"edited Assam"`).after(clickOn(`row "Assam" > Edit`)),
		tells(`<ul><li>Black `+each(card, "Assam", "Ceylon")+`</ul>`, `"removed Ceylon"`).after(clickOn(`row "Ceylon" > Remove`)),
	},
	{
		"a drop-down's options are those that it owns, or that its press brings out",
		tells(`<div role=listbox aria-label=Other><div role=option>Kenya</div></div><button aria-haspopup=listbox onclick="add('<p class=hand>Kenya').onclick = (e) => { this.append(' Kenya'); e.target.remove() }">Origin</button>`,
			`button "Origin Kenya"`, "!does not show").after(fill("Origin", "Kenya")),
		tells(`<div role=listbox aria-label=Other><div role=option>Kenya</div></div><div role=combobox aria-label=Origin aria-controls=l aria-expanded=true></div><div id=l role=listbox><div role=option>India</div></div>`,
			"no such option", `option "India"`).after(fill("Origin", "Kenya")),
	},
	{
		"an option without a name has been taken if the drop-down shows its text",
		tells(namelessOption+`<script>const take = () => {}</script>`, "does not show it as its value").after(fill("Origin", "Kenya")),
		tells(namelessOption+`<script>const take = () => $('[role=combobox]').append(', Kenya')</script>`, done, "!does not show").after(fill("Origin", "Kenya")),
	},
	{
		"a read-only combobox is a drop-down, unless its press makes it take text",
		tells(`<input role=combobox aria-label=Origin readonly onclick="add('<p role=option>Kenya').onclick = (e) => e.target.remove()">`, "does not show it as its value").after(fill("Origin", "Kenya")),
		tells(`<input role=combobox aria-label=Origin readonly onfocus="readOnly = false">`, `value="Ken"`).after(fill("Origin", "Ken")),
	},
}
