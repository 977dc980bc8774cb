package refs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/refs"
)

func tools(id int) *refs.Node {
	bar := node(id, "toolbar", "")
	for i := range 6 {
		bar.Children = append(bar.Children, node(id+1+i, "button", fmt.Sprint("Tool ", i)))
	}
	return bar
}

func TestDiffsTellTheTruth(t *testing.T) {
	for name, c := range map[string]struct {
		change         func(p *refs.Page, bar, table *refs.Node)
		budget         refs.Budget
		plain, compact string
	}{
		"a change in a row says which": {
			change:  func(_ *refs.Page, _, table *refs.Node) { table.Children[8].Children[0].States = []string{"checked"} },
			plain:   "(+1 -1):\n  table\n    row\n-     checkbox \"Select\" [ref=e28]\n+     checkbox \"Select\" [checked, ref=e28]\n      link \"Lot 7\" [ref=e29] -> /lots/Lot%207",
			compact: ":\n  table\n~  [ref=e74] checkbox \"Select\" [checked, ref=e28]|\"Lot 7\"||\"Japan\"|",
		},
		"a toolbar is drawn again": {
			change:  func(p *refs.Page, _, _ *refs.Node) { p.Roots[0] = tools(2000) },
			plain:   "(+0 -0):\n  toolbar\n~   (as before, button \"Tool 0\" to button \"Tool 5\": e67-e72 were e1-e6)",
			compact: ":\n  toolbar\n~  (as before, with new refs: button \"Tool 0\" to button \"Tool 5\")",
		},
		"a panel begins to scroll": {
			change: func(p *refs.Page, bar, _ *refs.Node) {
				p.Roots[0] = node(9, "group", "", bar)
				p.Roots[0].States = []string{"scrollable"}
			},
			plain: "(+1 -0):\n+ group [scrollable]", compact: ":\n+ group [scrollable]",
		},
		"rows only leave the budget": {
			change: func(_ *refs.Page, bar, _ *refs.Node) { bar.Children = append(bar.Children, tools(2000)) },
			budget: refs.Budget{Nodes: 73},
			plain:  "(+7 -0):", compact: "+   button \"Tool 5\" [ref=e53]\n(",
		},
		"a row moves out of the budget": {
			change: func(_ *refs.Page, _, table *refs.Node) {
				table.Children = slices.Concat(table.Children[:1], table.Children[2:], table.Children[1:2])
			},
			budget: refs.Budget{Nodes: 73},
			plain:  "(+0 -6):", compact: "-  [ref=e",
		},
		"rows are gone": {
			change: func(_ *refs.Page, _, table *refs.Node) { table.Children = slices.Delete(table.Children, 3, 8) },
			plain:  "(+0 -30):", compact: ":\n  table\n-  (5 lines, row \"Lot 2\" to row \"Lot 6\")",
		},
		"another row takes the place of one": {
			change: func(_ *refs.Page, _, table *refs.Node) { table.Children[1] = lot(2000, "Lot 50") },
			plain:  "+     button \"Edit Edit\" [ref=e69]", compact: "-  [ref=e67] |\"Lot 0\"||\"Japan\"|\n+  [ref=e90] |\"Lot 50\"||\"Japan\"|",
		},
		"a control is renamed": {
			change: func(_ *refs.Page, bar, _ *refs.Node) { bar.Children[0].Name = "Undo" },
			plain:  "-   button \"Tool 0\" [ref=e1]\n+   button \"Undo\" [ref=e67]", compact: ":\n  toolbar\n~  button \"Undo\" [ref=e87] (was e1)",
		},
	} {
		for isCompact, want := range map[bool]string{false: c.plain, true: c.compact} {
			var table refs.Table
			p := page(tools(1000), stock(20))
			p.Compact = isCompact
			before := table.Render(p, c.budget)
			c.change(&p, p.Roots[0], p.Roots[1])
			got := table.Render(p, c.budget).Since(before).String()
			if !strings.Contains(got, want) || isCompact && (!strings.HasPrefix(got, "Changes") || strings.Contains(got, "each row")) {
				t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
			}
		}
	}
}

func TestThePageBehindAModalIsComparedWithWhatWasLastSeenOfIt(t *testing.T) {
	var table refs.Table
	bar, dialog := tools(1000), node(1, "dialog", "Ask", node(2, "button", "Yes"))
	view := func(inert bool, roots ...*refs.Node) *refs.Snapshot {
		for _, n := range append([]*refs.Node{bar}, bar.Children...) {
			n.Inert = inert
		}
		return table.Render(compact(roots...), refs.Budget{})
	}
	first := view(false, bar)
	asking := view(true, bar, dialog).Since(first)
	if text := asking.String(); strings.Contains(text, "Tool") || !strings.Contains(text, "the rest of the page is inert") {
		t.Errorf("got\n%s", text)
	}
	bar.Children[2].States = []string{"pressed"}
	if text := view(false, bar).Since(view(true, bar, dialog).Since(asking)).String(); strings.Count(text, "Tool") != 1 || !strings.Contains(text, `~  button "Tool 2" [pressed`) || !strings.Contains(text, `- dialog "Ask"`) {
		t.Errorf("got\n%s", text)
	}
}
