package target_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

func node(role, name string, children ...*refs.Node) *refs.Node {
	isControl := slices.Contains([]string{"button", "link", "textbox", "combobox", "option", "clickable"}, role)
	return &refs.Node{Element: refs.Element{Role: role, Name: name}, Control: isControl, Children: children}
}

func with(n *refs.Node, change func(*refs.Node)) *refs.Node {
	change(n)
	return n
}

// pageOf numbers the nodes, and masks one secret.
func pageOf(roots ...*refs.Node) (*target.Page, *refs.Table) {
	count := 0
	var number func([]*refs.Node)
	number = func(nodes []*refs.Node) {
		for _, n := range nodes {
			count++
			n.Target = refs.Target{Document: 1, Node: count}
			number(n.Children)
		}
	}
	number(roots)
	table := new(refs.Table)
	return target.In(refs.Page{Roots: roots, Mask: strings.NewReplacer("hunter2", "{{secret:key}}").Replace}, table), table
}

func find(t *testing.T, page *target.Page, source string) []*refs.Node {
	t.Helper()
	parsed, err := target.Parse(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return page.Find(parsed)
}

func TestWhichNameATargetMeans(t *testing.T) {
	for _, c := range []struct{ source, names, want string }{
		{`button "Save"`, "save|Save|Save all", "Save"},
		{`button 'sign  in'`, "Sign In|Sign in again", "Sign In"},
		{`E-mail`, "E-mail *|E-mail again:", "E-mail *"},
		{`"Issues37"`, "Issues 37", "Issues 37"},
		{`STRASSE`, "Straße", "Straße"},
		{"Gro\u0308ße", "Größe", "Größe"},
		{`New`, "+ New|New tab", "+ New"},
		{`Edit`, "Edit Edit", "Edit Edit"},
		{`Next >`, "Next >|Next", "Next >"},
		{`Don't save`, "Don't save", "Don't save"},
		{`button "Delete…"`, "Delete|Delete all", "Delete"},
		{`button "Lot 21..."`, "Lot 217|Lot 21 (new)", "Lot 21 (new)"},
		{`Iss...`, "Issues|Open issues", "Issues"},
		{`button "C:\Users"`, `C:\Users`, `C:\Users`},
		{`Key {{secret:key}}`, "Key hunter2", "Key hunter2"},
		{`Remove`, "Remove|Remove", "Remove|Remove"},
		{`button [2 of 2]`, "A|B", "B"},
		{`button [2 of 2]`, "A|B|C", ""},
		{`Delete`, "Delete all", ""},
		{`C`, "C++|C#", ""},
		{`"1"`, "-1|1 1", ""},
		{`"11"`, "1 1", ""},
		{`"+ 1"`, "- 1", ""},
		{`gitignore`, ".gitignore", ""},
		{`Key hunt...`, "Key hunter2", ""},
		{`link "Save"`, "Save", ""},
		{`button "Save" [checked]`, "Save", ""},
		{target.Of("button", "Wait..."), "Wait for it", ""},
		{target.Of("button", ""), "Save", ""},
	} {
		var buttons []*refs.Node
		for name := range strings.SplitSeq(c.names, "|") {
			buttons = append(buttons, node("button", name))
		}
		page, _ := pageOf(buttons...)
		var got []string
		for _, n := range find(t, page, c.source) {
			got = append(got, n.Name)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s among %s: got %q, want %q", c.source, c.names, got, c.want)
		}
	}
}

func lot(cells ...string) *refs.Node {
	row := node("row", "")
	for _, text := range cells {
		row.Children = append(row.Children, node("cell", text))
	}
	row.Children = append(row.Children, with(node("button", "Edit"), func(n *refs.Node) { n.Value = cells[0] }))
	return row
}

func TestWhichElementATargetMeans(t *testing.T) {
	marked := func(mark string, n *refs.Node) *refs.Node { return with(n, func(n *refs.Node) { n.Value = mark }) }
	page, table := pageOf(node("main", "About Lot 217",
		node("heading", "Place order"), marked("order", node("button", "Place order")),
		with(node("button", "Place order"), func(n *refs.Node) { n.States = []string{"disabled"} }),
		node("table", "", lot("Lot 217", "Japan"), lot("Lot 21", "Japan"), lot("Lot 21 copy", "India"), lot("web-1-old", "(Kenya)"), node("row", "", node("cell", "Sold out"))),
		node("clickable", "Close", marked("inner", node("button", "Close"))),
		with(node("button", ""), func(n *refs.Node) { n.Hint, n.Value = "trash", "hinted" }),
		with(node("button", "Pay"), func(n *refs.Node) { n.Inert = true }),
		with(node("group", "", node("text", "Terms")), func(n *refs.Node) { n.Control, n.States = true, []string{"scrollable"} }),
		node("combobox", "Origin", marked("option", node("option", "Peru"))),
	), node("alertdialog", "", node("text", "Are you sure?"), marked("dialog", node("button", "Pay"))))
	row := table.Ref(page.Roots[0].Children[3].Children[0])
	for source, want := range map[string]string{
		`place order`: "order", `button "Place order"`: "order|", `Close`: "inner", `trash`: "hinted", `button [hint="trash"]`: "hinted",
		`Pay`: "dialog", `dialog > button`: "dialog", `"you sure" > Pay`: "dialog", `option "Peru"`: "option",
		`row "Lot 21" > button "Edit"`: "Lot 21", `"Lot 217">button`: "Lot 217", `row "copy" > Edit`: "Lot 21 copy", `row "Kenya" > Edit`: "web-1-old",
		`row "Japan" > Edit`: "Lot 217|Lot 21", `row "Japan" | "21" > Edit`: "Lot 21", row + ` > Edit`: "Lot 217", `[ref=` + row + `] "Lot 217"|"a > b" > Edit`: "Lot 217",
		`row "copy" [exact] > Edit`: "none", `row "web-1" > Edit`: "none", `row "Lot 2" > Edit`: "none", `"Sold out" > Edit`: "none", `Terms`: "none", `Peru`: "none", `row "Lot"`: "none",
		`button "Edit" [ref=` + row + `]`: "none",
	} {
		got := []string{"none"}
		for i, n := range find(t, page, source) {
			got = append(got[:i], n.Value)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestAnErrorSaysHowToGoOn(t *testing.T) {
	page, _ := pageOf(node("table", "", lot("#ff0000", "Assam"), lot("#00ff00", "Bancha")), node("link", "Delete all hunter2"),
		with(node("button", "Pay"), func(n *refs.Node) { n.Inert = true }))
	for _, c := range [][2]string{
		{`Edit`, `AMBIGUOUS_TARGET: "Edit" fits 2 elements, so nothing was done; use a ref, say what it is in, or add [1 of 2]: button "Edit" [ref=e1] in row "Assam", button "Edit" [ref=e2] in row "Bancha"`},
		{`button "Delete"`, `nothing is button "Delete", so nothing was done; the nearest are link "Delete all {{secret:key}}" [ref=e3] after "Bancha"`},
		{`row "Asam" > Edit`, `nothing is row "Asam", so nothing was done; the nearest are row "Assam" [ref=e4]`},
		{`row "Bancha" > button "Copy"`, `the nearest are button "Edit" [ref=e2] in row "Bancha"`},
		{`button "Pay"`, "inert or behind a modal"},
		{`button "Edit" [1 of 3]`, "there are 2 such elements"},
	} {
		parsed, _ := target.Parse(c[0])
		err := page.Absence(parsed)
		if found := page.Find(parsed); len(found) > 0 {
			err = page.Ambiguity(parsed, found)
		}
		if !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%s: got %v", c[0], err)
		}
	}
}

func TestWhatIsNoTarget(t *testing.T) {
	for _, source := range []string{" ", `button "Save`, `dialog > > button`, `button [3 of 2]`, strings.Repeat("a", 4001), strings.Repeat("main > ", 8) + "link"} {
		if _, err := target.Parse(source); !errors.Is(err, fault.InvalidArgument) {
			t.Errorf("%.40s: got %v", source, err)
		}
	}
	if _, err := target.Parse("12"); !errors.Is(err, fault.RefNotFound) {
		t.Errorf("a bare number gave %v", err)
	}
	for source, want := range map[string]bool{
		`e3`: true, `button "a/b"`: true, `e14 > checkbox`: true, `button`: false, `main > table`: false, `a[title="x"]`: false, `button [value="x"]`: false, `[ref=e3]`: false, `example.com`: false,
	} {
		if target.IsMarked(source) != want {
			t.Errorf("%s: want %v", source, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range []string{`row "Lot 21" | 'b' > button "Edit" [checked, value="a]", 1 of 2] -> /x (was e1)`, `[ref=e1] "a" > b`, `"> \"…`, "e1>e2", "\xff\x00=..."} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		page, _ := pageOf(lot("Lot 21"), node("link", source), node("link", source+" and more"))
		if parsed, err := target.Parse(source); err == nil && len(page.Find(parsed)) == 0 && page.Absence(parsed) == nil {
			t.Errorf("%q has no match and no error", source)
		}
		parsed, err := target.Parse(target.Of("link", source))
		if len(source) > 500 || strings.Contains(source, "hunter2") {
			return
		}
		if found := page.Find(parsed); err != nil || len(found) != 1 || found[0].Name != source {
			t.Errorf("%q did not stay a name: %v", source, err)
		}
	})
}

func randomNodes(r *rand.Rand, depth int) (nodes []*refs.Node) {
	pieces := []string{"", "Edit", "edit", " ", `"`, " > ", "[ref=e1]", "…", `\`, "Lot 2", "1", "|", "你", strings.Repeat("long ", 30)}
	text := func() string { return strings.TrimSpace(pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))]) }
	for range r.IntN(7 - depth) {
		n := node([]string{"button", "link", "textbox", "row", "text", "dialog"}[r.IntN(6)], text(), randomNodes(r, depth+2)...)
		switch n.Role {
		case "link":
			n.URL = "https://a.test/" + text()
		case "textbox":
			n.Value, n.States = text(), []string{"required"}
		}
		nodes = append(nodes, n)
	}
	return nodes
}

func TestEachControlIsFoundByItsLineAndByItsDescription(t *testing.T) {
	for seed := range uint64(200) {
		page, table := pageOf(randomNodes(rand.New(rand.NewPCG(seed, 0)), 0)...)
		for _, l := range table.Render(page.Page, refs.Budget{Name: 120, Text: 300}).Lines {
			binding, isControl := table.Lookup(l.Ref)
			if !isControl {
				continue
			}
			if line, _ := target.Parse(l.String()); !line.Confirms(table, nil) {
				t.Fatalf("seed %d: %s does not confirm its ref", seed, l)
			}
			n := page.Node(binding.Target)
			var rowNames []string
			if row := page.RowOf(n); row != nil {
				rowNames = page.RowNames(row)
			}
			for _, source := range []string{l.String(), page.Describe(n, rowNames, func(string) bool { return true })} {
				if found := find(t, page, source); len(found) != 1 || found[0] != n {
					t.Fatalf("seed %d: %s finds %d elements, and not %s alone", seed, source, len(found), l)
				}
			}
		}
	}
}

func TestAClosedSelectDoesNotNameItsRow(t *testing.T) {
	row := node("row", "", node("combobox", "", node("group", "Numeric", node("option", "INT"))), node("cell", "grade"))
	if page, _ := pageOf(row); !slices.Equal(page.RowNames(row), []string{"grade"}) {
		t.Errorf("got %q", page.RowNames(row))
	}
}

func TestARowGoesByWhatAPersonWouldCallIt(t *testing.T) {
	for want, rows := range map[string][]*refs.Node{
		`row "bug" [exact] > button "Edit"`:             {lot("#ee0701", "1042", "bug"), lot("#84b6eb", "1043", "idea")},
		`row "idea" > button "Edit"`:                    {lot("#84b6eb idea"), lot("#ee0701 bug")},
		`row "Assam" [exact] > button "Edit"`:           {lot("Open", "Assam"), lot("Closed", "Bancha"), lot("Closed", "Ceylon")},
		`row "Ceylon" [exact] > button "Edit"`:          {lot("7", "Ceylon")},
		`row "Assam" | "India" [exact] > button "Edit"`: {lot("1", "Assam", "India"), lot("2", "Assam", "Kenya"), lot("3", "Ceylon", "India")},
		`row "1" [exact] > button "Edit"`:               {lot("1", "Assam"), lot("2", "Assam")},
		`row "Assam" [exact] > button "Edit" [1 of 2]`:  {lot("Assam"), lot("Assam"), lot("Bancha")},
	} {
		page, _ := pageOf(node("table", "", rows...))
		edit := rows[0].Children[len(rows[0].Children)-1]
		edit.Value = ""
		if got := page.Describe(edit, page.RowNames(rows[0]), func(string) bool { return true }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
