package providertest

import (
	"regexp"

	"github.com/browser/browser"
)

var markdownAndFindRules = []rule{
	{"read keeps adjacent lists apart without comments", func(t *trial) {
		t.open(`<ul><li>a</ul><ul><li>b<ul><li>c</ul></ul><ul></ul><ul><li>d</ul><p>or</p><ol><li>e</ol><ol><li>f</ol><pre>&lt;!--THE END--></pre>`)
		markdown, err := t.s.Read(t.ctx, "")
		t.ok(err)
		t.equal(markdown, "- a\n\n* b\n  \n  - c\n\n- d\n\nor\n\n1. e\n\n1) f\n\n```\n<!--THE END-->\n```")
	}},
	{"read makes a table of a grid, in the order of the screen", func(t *trial) {
		row := func(index, cells string) string {
			return `<div role=row aria-rowindex=` + index + ` style="position: absolute; top: ` + index + `0em; width: 9em">` + cells + `</div>`
		}
		t.open(`<div role=grid><p>Stock</p><div>` + row("2", `<div role=gridcell><p>Assam<p>tea</div>`) + row("1", `<div role=columnheader>Name</div>`) + `</div>
			<div style="margin-left: 9em">` + row("1", `<b role=columnheader>Left</b><b role=columnheader>Sold</b>`) + row("2", `<b role=gridcell></b><b role=gridcell>7</b>`) + `</div></div>`)
		markdown, err := t.s.Read(t.ctx, "")
		t.ok(err)
		t.equal(markdown, "Stock\n\n| Name | Left | Sold |\n|---|---|---|\n| Assam tea |  | 7 |")
	}},
	{"find says where a cut kept it from looking", func(t *trial) {
		t.open(`<button>Top</button>`)
		t.see(t.s.Find(t.ctx, "Top", ""))
		t.quiet()
		t.open(`<div id=d></div><script>let e = d; for (let i = 0; i < 500; i++) e = e.appendChild(document.createElement('div')); e.innerHTML = '<button>Bottom</button>'</script>`)
		t.see(t.s.Find(t.ctx, "Bottom", ""))
		t.shows("not searched; snapshot reads on from the ref e")
		t.see(t.s.Snapshot(t.ctx, &browser.SnapshotOptions{Ref: regexp.MustCompile(`the ref (e\d+)`).FindStringSubmatch(t.view.String())[1]}))
		t.shows(`button "Bottom"`)
	}},
}
