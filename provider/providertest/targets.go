package providertest

import "github.com/browser/browser"

// Package target has the rules of matching. These are about what only a browser shows.
var targetRules = []rule{
	{"a batch crosses pages that nobody has seen, and waits for what is yet to come", func(t *trial) {
		t.site.Add("/card", `<div id=host></div><script>host.attachShadow({mode: 'closed'}).innerHTML = '<input aria-label=Number oninput="parent.postMessage(value, \'*\')">'</script>`)
		t.site.Add("/pay", `<dialog id=form><iframe src="/card"></iframe><span id=slot><button disabled>Pay</button></span></dialog><button>Pay</button>
			<script>form.showModal(); onmessage = ({data}) => setTimeout(() => { slot.innerHTML = '<button>Pay</button>'; slot.onclick = () => form.append('paid ' + data) })</script>`)
		t.see(t.s.Batch(t.ctx,
			browser.Step{Action: "navigate", URL: t.site.Add("/", `<a href=/pay>Go on</a>`)},
			browser.Step{Action: "click", Ref: "go on"},
			browser.Step{Action: "fill", Ref: `dialog > textbox "Number"`, Text: "4242"},
			browser.Step{Action: "click", Ref: `button "Pay"`},
			browser.Step{Action: "wait", Ref: `dialog > text "paid 4242"`},
		))
	}},
	{"a target with several matches or none does nothing", func(t *trial) {
		t.open(`<ul><li>Assam <button onclick="say('Assam')">Remove all</button><li>Bancha <button onclick="say('Bancha')">Remove all</button></ul>`)
		t.fails(browser.ErrAmbiguousTarget, `button "Remove all" [ref=e2] in row "Bancha"`)(t.s.Click(t.ctx, "Remove all"))
		t.fails(browser.ErrRefNotFound, `the nearest are button "Remove all" [ref=e1]`)(t.s.Click(t.ctx, `button "Remove"`))
		t.look()
		t.hides("said")
	}},
	{"what reads takes a target too", func(t *trial) {
		t.open(`<section aria-label=Prices style="width:200px;height:50px">Assam 4</section>Other`)
		const prices = `region "Prices"`
		text, err := t.s.Read(t.ctx, prices)
		t.ok(err)
		t.equal(text, "Assam 4")
		readings, err := t.s.Measure(t.ctx, []string{prices, "region"})
		t.ok(err)
		t.equal(readings[prices].Geometry.Width, 200.0)
		t.equal(readings["region"].Found, false)
		shot, err := t.s.Screenshot(t.ctx, &browser.ScreenshotOptions{Ref: prices})
		t.ok(err)
		t.equal(shot.Width, 200)
	}},
	{"a fill opens a drop-down that takes no text, and picks the option", func(t *trial) {
		t.open(`<div role=combobox aria-label=Origin aria-expanded=false aria-controls=list tabindex=0 id=box onclick="list.hidden = !list.hidden; ariaExpanded = !list.hidden">India</div>
			<ul role=listbox id=list hidden onclick="box.textContent = event.target.textContent; box.click()"><li role=option>Kenya highlands<li role=option>Kenya</ul>`)
		t.fails(browser.ErrInvalidArgument, `option "Kenya highlands"`)(t.s.Fill(t.ctx, "Origin", "Ken"))
		t.fill("Origin", "kenya")
		t.shows(`[collapsed, value="Kenya", `)
		t.quiet()
	}},
}
