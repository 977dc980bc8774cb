package refs_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/browser/browser/refs"
)

func node(id int, role, name string, children ...*refs.Node) *refs.Node {
	return &refs.Node{
		Element: refs.Element{Role: role, Name: name}, Target: refs.Target{Document: 1, Node: id},
		Control: role == "button", Prose: role == "text", Children: children,
	}
}

func page(roots ...*refs.Node) refs.Page {
	return refs.Page{URL: "http://a/", Title: "T", Roots: roots}
}

func names(s *refs.Snapshot) (all []string) {
	for _, l := range s.Lines {
		all = append(all, l.Name)
	}
	return all
}

func ExampleTable_Render() {
	var table refs.Table
	fmt.Println(table.Render(refs.Page{URL: "https://example.com/", Title: "Tea", Notes: []string{"HTTP status 404"}, Roots: []*refs.Node{
		{Element: refs.Element{Role: "textbox", Name: "Search", Value: "tea", States: []string{"required"}}, Control: true},
	}}, refs.Budget{}))
	// Output:
	// URL: https://example.com/
	// Title: Tea
	// Refs: 1
	// Note: HTTP status 404
	//
	// - textbox "Search" [required, value="tea", ref=e1]
}

func TestARefIsOneNodeWithOneRoleAndName(t *testing.T) {
	var table refs.Table
	n := node(1, "button", "Save")
	got := []string{table.Ref(n), table.Ref(n)}
	n.Name = "Erase 10"
	got = append(got, table.Ref(n))
	n.Name, n.Volatile = "Erase 9", true
	got = append(got, table.Ref(n))
	n.Role = "link"
	got = append(got, table.Ref(n))
	table.Retain(func(int) bool { return false })
	got = append(got, table.Ref(n))
	if want := []string{"e1", "e1", "e2", "e2", "e3", "e4"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, ref := range got[:5] {
		if _, alive := table.Lookup(ref); alive {
			t.Errorf("%s still resolves", ref)
		}
	}
}

func TestTheBudgetGoesToTheModalThenTheViewport(t *testing.T) {
	var rows []*refs.Node
	for i := range 100 {
		rows = append(rows, node(i+10, "text", strconv.Itoa(i)))
		rows[i].InView = i == 50 || i == 51
	}
	modal := node(2, "dialog", "Ask", node(3, "button", "Yes"))
	modal.Modal = true
	s := new(refs.Table).Render(page(node(1, "main", "", rows...), modal), refs.Budget{Nodes: 7})
	if want := []string{"", "50", "51", "52", "53", "Ask", "Yes"}; !slices.Equal(names(s), want) {
		t.Errorf("got %q, want %q", names(s), want)
	}
	if text := s.String(); !strings.Contains(text, "Refs: 2 (truncated)\n\n- main [truncated, ref=e1]") || !strings.Contains(text, "\n(96 more lines.") {
		t.Error(text)
	}
}

func TestATextLongerThanTheBudgetShowsItsStart(t *testing.T) {
	s := new(refs.Table).Render(page(node(1, "text", strings.Repeat("word ", 1000))), refs.Budget{Chars: 600})
	if text := s.String(); !s.Truncated || len(text) > 602 || !strings.Contains(text, strings.Repeat("word ", 60)) {
		t.Error(text)
	}
}

func TestFindShowsTheMatch(t *testing.T) {
	p := page(node(1, "text", strings.Repeat("hay ", 200)+"the NEEDLE"), node(2, "button", "Needle"), node(3, "text", "secret needle"))
	p.Mask = strings.NewReplacer("secret needle", "***").Replace
	var table refs.Table
	s := table.Find(p, refs.Budget{Text: 100}, " needle", "")
	if got := names(s); len(got) != 2 || !strings.HasSuffix(got[0], "the NEEDLE") || s.Lines[0].Ref != "e1" {
		t.Error(s)
	}
	if got := table.Find(p, refs.Budget{}, "needle", "button").Ref("button", "Needle"); got != "e2" {
		t.Errorf("got %q", got)
	}
}

var pieces = []string{"tea", " ", "\n", `"`, `\`, "- button", "[ref=e1]", "\xff", "\u2028", "你", "\x00", "Note: x", "|", strings.Repeat("long ", 70)}

func randomText(r *rand.Rand) (text string) {
	for range r.IntN(4) {
		text += pieces[r.IntN(len(pieces))]
	}
	return text
}

func randomTree(r *rand.Rand, depth int, id *int) (nodes []*refs.Node) {
	for range r.IntN(6 - depth) {
		*id++
		n := node(*id, []string{"button", "text", "list"}[r.IntN(3)], randomText(r))
		n.Value, n.URL, n.InView, n.Modal, n.Partial = randomText(r), randomText(r), r.IntN(4) == 0, r.IntN(30) == 0, r.IntN(40) == 0
		n.Children = randomTree(r, depth+1, id)
		nodes = append(nodes, n)
	}
	return nodes
}

const quoted = `"(?:[^"\\]|\\.)*"`

var lineForm = regexp.MustCompile(`^(  )*- (button|text|list)( ` + quoted + `)?( \[(truncated|value=` + quoted + `|ref=e\d+|, )+\])?( -> \S*)?$`)

func TestPropertiesOfAnySnapshot(t *testing.T) {
	for seed := range uint64(500) {
		r, count := rand.New(rand.NewPCG(seed, 0)), 0
		p := refs.Page{URL: "http://a/\n" + pieces[r.IntN(11)], Title: pieces[r.IntN(11)], Roots: randomTree(r, 0, &count)}
		budget := refs.Budget{Nodes: r.IntN(60), Chars: 200 + r.IntN(9000), Name: r.IntN(200), Text: r.IntN(400)}
		var table refs.Table
		s := table.Render(p, budget)
		check := func(holds bool, property string) {
			t.Helper()
			if !holds {
				t.Fatalf("seed %d, %+v: not so that %s\n%s", seed, budget, property, s)
			}
		}
		text := s.String()
		check(utf8.ValidString(text), "it is UTF-8")
		check(utf8.RuneCountInString(text) <= budget.Chars, "it keeps to the characters")
		check(budget.Nodes == 0 || len(s.Lines) <= budget.Nodes, "it keeps to the lines")
		check(len(s.Lines) == count || s.Truncated, "a cut is marked")
		check(strings.Count(strings.ReplaceAll(text, " ", ""), "\n-") == len(s.Lines), "one element is one line")
		issued, depth := 0, -1
		for _, l := range s.Lines {
			check(lineForm.MatchString(l.String()), "this has the form of a line: "+l.String())
			check(l.Depth <= depth+1, "a line's parent is shown")
			check(l.Role != "button" || l.Ref != "", "a control has a ref")
			if depth = l.Depth; l.Ref != "" {
				issued++
				check(l.Ref == "e"+strconv.Itoa(issued), "refs count up in document order")
			}
		}
		check(table.Render(p, budget).Ref("button", "tea") == s.Ref("button", "tea"), "refs are stable")
		check(len(table.Render(p, refs.Budget{}).Lines) == count, "no budget loses nothing")
	}
}

func TestPropertiesOfAnyDiff(t *testing.T) {
	for seed := range uint64(300) {
		r, count := rand.New(rand.NewPCG(seed, 1)), 0
		var table refs.Table
		p := page(randomTree(r, 0, &count)...)
		before := table.Render(p, refs.Budget{})
		if len(p.Roots) > 0 {
			at := r.IntN(len(p.Roots))
			p.Roots[at].Name += "changed"
			p.Roots[at].Children = append(randomTree(r, 3, &count), p.Roots[at].Children[min(1, len(p.Roots[at].Children)):]...)
		}
		after := table.Render(p, refs.Budget{})
		diff := after.Since(before)
		if len(diff.String()) > len(after.String()) || len(diff.Lines) != len(after.Lines) {
			t.Fatalf("seed %d: the diff is longer than the view, or lost its lines", seed)
		}
		if diff == after {
			continue
		}
		// The old lines, less the removed and with the added, are the new ones.
		balance := map[string]int{}
		for sign, s := range map[int]*refs.Snapshot{1: before, -1: after} {
			for _, l := range s.Lines {
				balance[strings.Replace(l.String(), "- ", "", 1)] += sign
			}
		}
		for l := range strings.SplitSeq(diff.String(), "\n") {
			if sign := map[string]int{"+ ": 1, "- ": -1}[l[:min(2, len(l))]]; sign != 0 {
				balance[l[2:]] += sign
			}
		}
		for l, n := range balance {
			if n != 0 {
				t.Fatalf("seed %d: %q is off by %d in\n%s", seed, l, n, diff)
			}
		}
	}
}

func TestTheNextPageDoesNotRepeatItsSurroundings(t *testing.T) {
	var table refs.Table
	page := func(document int, heading string) *refs.Snapshot {
		menu := &refs.Node{Element: refs.Element{Role: "navigation"}}
		for i, name := range []string{"Home", "Orders", "Customers", "Settings"} {
			menu.Children = append(menu.Children, &refs.Node{Element: refs.Element{Role: "link", Name: name}, Target: refs.Target{Document: document, Node: i + 1}, Control: true})
		}
		return table.Render(refs.Page{Roots: []*refs.Node{menu, {Element: refs.Element{Role: "heading", Name: heading}}}}, refs.Budget{})
	}
	first := page(1, "One")
	second := page(2, "Two").Since(first)
	if want := "\n\n- (as before, navigation to link \"Settings\": e5-e8 were e1-e4)\n- heading \"Two\""; !strings.HasSuffix(second.String(), want) || len(second.Lines) != 6 {
		t.Errorf("got\n%s", second)
	}
	// The reader has never seen e5 to e8.
	if third := page(3, "Three").Since(second); !strings.Contains(third.String(), "e9-e12 were e1-e4") {
		t.Errorf("got\n%s", third)
	}
}

func TestAMatchInATableComesWithItsRowAndHeaders(t *testing.T) {
	p := page(node(1, "table", "",
		node(2, "row", "", node(3, "columnheader", "Name"), node(4, "columnheader", "Stock")),
		node(5, "row", "", node(6, "cell", "Assam"), node(7, "cell", "4")),
		node(8, "row", "", node(9, "cell", "Sen\u00adcha"), node(10, "button", "Edit"))))
	var table refs.Table
	s := table.Find(p, refs.Budget{}, "sencha", "")
	const want = "- row\n  - columnheader \"Name\"\n  - columnheader \"Stock\"\n- row\n  - cell \"Sen\\u00adcha\" [ref=e1]\n  - button \"Edit\" [ref=e2]"
	if !strings.HasSuffix(s.String(), "\n\n"+want) || len(s.Lines) != 1 {
		t.Errorf("got %d lines of\n%s", len(s.Lines), s)
	}
	if s := table.Find(p, refs.Budget{Nodes: 3}, "sencha", ""); s.Truncated || strings.Contains(s.String(), "row") {
		t.Errorf("with no room for the row, got\n%s", s)
	}
}

func TestADiffTellsOfALookThatHasChanged(t *testing.T) {
	var table refs.Table
	view := func(look string) *refs.Snapshot {
		nodes := []*refs.Node{node(1, "canvas", "")}
		nodes[0].Look = look
		for i := range 9 {
			nodes = append(nodes, node(2+i, "text", "Tea"))
		}
		return table.Render(page(nodes...), refs.Budget{})
	}
	for _, c := range [][3]string{{"1", "2", "\n~ canvas (looks different)"}, {"1", "1", "No changes since the last snapshot."}, {"", "1", "snapshot."}} {
		if got := view(c[1]).Since(view(c[0])).String(); !strings.HasSuffix(got, c[2]) {
			t.Errorf("from %q to %q, got\n%s", c[0], c[1], got)
		}
	}
}
