package record_test

import (
	"context"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/record"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

const site = "http://shop.test"

// A page is a flat list of elements, each of which has its name as its ref.
type page struct {
	url      string
	elements []refs.Element
}

func (p *page) Peek(context.Context) (*target.Page, error) {
	read := refs.Page{URL: p.url, Mask: func(text string) string { return text }}
	for _, e := range p.elements {
		read.Roots = append(read.Roots, &refs.Node{Element: e, Target: p.TargetOf(e.Name), Control: e.Role != "status"})
	}
	return target.In(read, nil), nil
}

func (p *page) TargetOf(ref string) refs.Target {
	return refs.Target{Document: 1, Node: slices.IndexFunc(p.elements, func(e refs.Element) bool { return e.Name == ref })}
}

func (*page) PathTo(_ context.Context, _ []*refs.Node, ref string, _ []string, _ func(locator.Path) bool) (locator.Path, error) {
	return locator.Path{{Kind: locator.Label, Text: locator.Pattern(ref)}}, nil
}

func (p *page) LocateIn(_ context.Context, _ []*refs.Node, path locator.Path) (found []drive.Match, count int, _ error) {
	for _, e := range p.elements {
		if e.Name == path[0].Text.Words() {
			found = append(found, drive.Match{Match: inpage.Match{Value: e.Value, States: e.States, Visible: true}, Target: p.TargetOf(e.Name)})
		}
	}
	return found, len(found), nil
}

func (*page) TellTimes(_ context.Context, texts []string) ([]bool, error) {
	return make([]bool, len(texts)), nil
}

// A take is a recording of a page with a field, a password and a checkbox.
type take struct {
	*page
	t        *testing.T
	path     string
	recorder *record.Recorder
}

func newTake(t *testing.T, path string, opts record.SessionOptions) *take {
	t.Helper()
	vault, _ := secrets.New(map[string]secrets.Secret{"api-key": {Value: "hunter2"}})
	recorder, err := record.New(path, opts, vault)
	if err != nil {
		t.Fatal(err)
	}
	return &take{t: t, path: path, recorder: recorder, page: &page{url: "about:blank", elements: []refs.Element{
		{Role: "textbox", Name: "Tea"}, {Role: "textbox", Name: "Word", States: []string{"password"}}, {Role: "checkbox", Name: "Milk"},
	}}}
}

// visited returns a take that has loaded its page.
func visited(t *testing.T) *take {
	t.Helper()
	k := newTake(t, filepath.Join(t.TempDir(), "errand_test.go"), record.SessionOptions{})
	k.must(action.Step{Action: "navigate", URL: site + "/"}, func() { k.url = site + "/" })
	return k
}

func (k *take) do(step action.Step, effect func()) error {
	begun := k.recorder.Begin(k.t.Context(), k.page, step)
	if effect != nil {
		effect()
	}
	return begun.End(k.t.Context(), step)
}

func (k *take) must(step action.Step, effect func()) {
	k.t.Helper()
	if err := k.do(step, effect); err != nil {
		k.t.Fatal(err)
	}
}

func (k *take) source() string {
	k.t.Helper()
	source, _ := os.ReadFile(k.path)
	if formatted, err := format.Source(source); string(formatted) != string(source) {
		k.t.Errorf("gofmt would change this, or fail with %v:\n%s", err, source)
	}
	return string(source)
}

// ends checks the lines after the visit.
func (k *take) ends(want ...string) {
	k.t.Helper()
	_, body, _ := strings.Cut(k.source(), ", nil)\n")
	if got := strings.FieldsFunc(body, func(r rune) bool { return r == '\n' || r == '\t' }); !slices.Equal(got, append(want, "}")) {
		k.t.Errorf("got\n%s\nwant\n%s", body, strings.Join(want, "\n"))
	}
}

func TestEachStepIsItsPlainestCall(t *testing.T) {
	from := 1.5
	for want, step := range map[string]action.Step{
		`page.Goto("/cart")`: {Action: "navigate", URL: "http://kim:{{secret:PASSWORD}}@shop.test/cart"},
		`page.Do(browser.Step{Action: "open_tab", URL: "http://kim:" + os.Getenv("PASSWORD") + "@b.test/"})`: {Action: "open_tab", URL: "http://kim:{{secret:PASSWORD}}@b.test/"},
		`page.Back()`:              {Action: "back"},
		`page.Label("Tea").Blur()`: {Action: "blur", Ref: "Tea"},
		"page.Label(\"Tea\").Fill(`\")//` + os.Getenv(\"API_KEY\"))":               {Action: "fill", Ref: "Tea", Text: `")//hunter2`},
		`page.Label("Tea").Click(browser.RightButton(), browser.Holding("Shift"))`: {Action: "click", Ref: "Tea", Button: "right", Modifiers: []string{"Shift"}},
		`page.Label("Tea").DragTo(page.Label("Milk"))`:                             {Action: "drag", Ref: "Tea", To: "Milk"},
		`page.Label("Tea").Do(browser.Step{Action: "hover", Corner: true})`:        {Action: "hover", Ref: "Tea", Corner: true},
		`page.Do(browser.Step{Action: "drag", FromX: &[]float64{1.5}[0], FromY: &[]float64{1.5}[0], Via: []browser.Point{{X: 3}}, To: page.Label("Milk").Ref()})`: {
			Action: "drag", FromX: &from, FromY: &from, Via: []provider.Point{{X: 3}}, To: "Milk",
		},
	} {
		k := visited(t)
		k.must(step, nil)
		k.ends(want)
	}
}

func TestWhatAStepChangesIsAssertedUnlessItIsFleeting(t *testing.T) {
	k := visited(t)
	k.must(action.Step{Action: "fill", Ref: "Tea", Text: "Assam"}, func() { k.elements[0].Value = "Assam" })
	k.must(action.Step{Action: "click", Ref: "Milk"}, func() {
		k.elements[2].States = []string{"checked"}
		k.elements = append(k.elements, refs.Element{Role: "status", Name: "Saved"}, refs.Element{Role: "status", Name: "at 12:30"}, refs.Element{Role: "status", Name: "hunter2"})
	})
	k.must(action.Step{Action: "press", Key: "Enter"}, func() { k.url = site + "/orders/417" })
	k.ends(`page.Label("Tea").Fill("Assam")`, `page.Label("Tea").ExpectValue("Assam")`,
		`page.Label("Milk").Check()`, `page.Text(browsertest.Exact("Saved")).ExpectVisible()`,
		`page.Press("Enter")`, "page.ExpectURL(browsertest.Regexp(`/orders/[\\w-]+([?#]|$)`))")
}

func TestTheKeysOfAPasswordAreOneStep(t *testing.T) {
	k := visited(t)
	for _, strength := range []string{"Weak", "Fair", "Strong"} {
		k.must(action.Step{Action: "press", Ref: "Word", Key: "{{secret:PASSWORD}}"}, func() {
			k.elements[1].States = []string{"password", "filled"}
			k.elements = append(k.elements[:3], refs.Element{Role: "status", Name: strength})
		})
	}
	k.ends(`page.Label("Word").Do(browser.Step{Action: "type", Text: os.Getenv("PASSWORD")})`,
		`page.Label("Word").ExpectState("filled", true)`, `page.Text(browsertest.Exact("Strong")).ExpectVisible()`)
}

func TestAStepThatCannotBeWrittenStopsTheTest(t *testing.T) {
	for reason, step := range map[string]action.Step{"no locator finds its element": {Action: "click", Ref: "Gone"}, "no step stands for it": {Action: "wind"}} {
		k := visited(t)
		if err := k.do(step, nil); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got the error %v, want %q", err, reason)
		}
		k.ends(`t.Fatal("write the ` + step.Action + ` that was made here: ` + reason + `")`)
	}
}

func TestALaterSessionAddsATestUnlessTheFileHasBeenEdited(t *testing.T) {
	first := visited(t)
	windows := strings.ReplaceAll(first.source(), "\n", "\r\n")
	if err := os.WriteFile(first.path, []byte(windows), 0o600); err != nil {
		t.Fatal(err)
	}
	second := newTake(t, first.path, record.SessionOptions{Viewport: record.Size{Width: 390}, Dark: true})
	second.must(action.Step{Action: "navigate", URL: site}, nil)
	for _, want := range []string{"func TestErrand(", "func TestErrand2(", "Session: browser.SessionOptions{Viewport: browser.Size{Width: 390}, Dark: true}"} {
		if !strings.Contains(second.source(), want) {
			t.Errorf("no %q in\n%s", want, second.source())
		}
	}

	edited := second.source() + "\n// Mine.\n"
	if err := os.WriteFile(first.path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	_, opening := record.New(first.path, record.SessionOptions{}, nil)
	if adding := second.do(action.Step{Action: "back"}, nil); opening == nil || adding == nil || second.source() != edited {
		t.Errorf("got the errors %v and %v, and\n%s", opening, adding, second.source())
	}
}
