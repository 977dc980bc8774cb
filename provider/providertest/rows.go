package providertest

import (
	"github.com/browser/browser"
)

// rowRules draw rows into nodes that are used again, as virtual lists and frameworks do.
func rowRules() []rule {
	rules := []rule{{"a name that changes by itself in more than its digits ends its ref", func(t *trial) {
		t.open(`<button id=b>Approve 1</button><script>let n = 1; const tick = setInterval(() => b.textContent = ++n < 6 ? 'Approve ' + n : 'Reject', 200)</script>`)
		ref := t.ref("Approve")
		t.see(t.s.Wait(t.ctx, browser.WaitOptions{Text: "Reject"}))
		t.fails(browser.ErrRefNotFound)(t.s.Click(t.ctx, ref))
	}}}
	for name, c := range map[string]struct {
		before, after string
		ownDoing      bool
		ends          bool
	}{
		"is scrolled on":           {`['Order 101|Unpaid', 'Order 102|Unpaid']`, `['Order 111|Unpaid', 'Order 112|Unpaid']`, false, true},
		"is deleted and moved up":  {`['Order 101|9', 'Order 102|9']`, `['Order 102|9', 'Order 103|9']`, true, true},
		"is sorted under its rank": {`['1|Assam', '2|Sencha']`, `['1|Sencha', '2|Assam']`, false, true},
		"is alone and replaced":    {`['Assam|2 tins']`, `['Sencha|2 tins']`, false, true},
		"counts up by its button":  {`['Item 1|0 likes', 'Item 2|0 likes']`, `['Item 1|1 likes', 'Item 2|0 likes']`, true, false},
		"has its votes first":      {`['3|Assam', '7|Sencha']`, `['4|Assam', '7|Sencha']`, true, false},
		"has a time that ticks":    {`['Assam|5 min ago', 'Sencha|7 min ago']`, `['Assam|6 min ago', 'Sencha|8 min ago']`, false, false},
	} {
		verdict := map[bool]string{true: " ends its refs", false: " keeps its refs"}[c.ends]
		rules = append(rules, rule{"a row that " + name + verdict, func(t *trial) {
			t.open(`<button onclick="draw(after)">Outside</button><ul id=l></ul><script>const after = ` + c.after + `;
				const draw = (rows) => rows.forEach((row, i) => {
					if (!l.children[i]) l.insertAdjacentHTML('beforeend', '<li><b></b> <i></i> <button onclick="draw(after)">Inside</button>');
					row.split('|').forEach((text, j) => l.children[i].children[j].textContent = text) });
				draw(` + c.before + `)</script>`)
			ref := t.ref("Inside")
			t.click(map[bool]string{true: "Inside", false: "Outside"}[c.ownDoing])
			if t.equal(t.ref("Inside") != ref, c.ends); c.ends {
				t.fails(browser.ErrRefNotFound)(t.s.Click(t.ctx, ref))
			}
		}})
	}
	return append(sorted(rules), rule{"a row that is recycled unseen ends its refs", func(t *trial) {
		t.open(`<div><div><b id=a>Assam</b><button>Delete</button></div><div><b>Sencha</b><button>Delete</button></div></div>`)
		t.eval(`a.textContent = 'Oolong'`)
		t.fails(browser.ErrRefNotFound, "its row now shows something else")(t.s.Click(t.ctx, t.ref("Delete")))
	}})
}
