package fake_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
)

const home = "https://shop.test/"

func shop() *fake.Provider {
	return &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test": {Title: "Shop", Elements: []fake.Element{
			{Role: "heading", Name: "Tea <b>", States: []string{"level=1"}},
			{Role: "link", Name: "Cart", To: "/cart"},                    // e1
			{Role: "textbox", Name: "Name"},                              // e2
			{Role: "textbox", Name: "PIN", States: []string{"password"}}, // e3
			{Role: "checkbox", Name: "Gift"},                             // e4
			{Role: "button", Name: "Pay", States: []string{"disabled"}},  // e5
			{Role: "combobox", Name: "Size", Children: []fake.Element{ // e6
				{Role: "option", Name: "Small"}, {Role: "option", Name: "Large"}, // e7, e8
			}},
		}},
		"https://shop.test/cart": {Title: "Cart", Elements: []fake.Element{{Role: "list", Children: []fake.Element{{Role: "listitem", Name: "Kettle"}}}}},
	}}
}

// A call is a tool, its arguments, and a part of its answer.
type call [3]string

func run(t *testing.T, p *fake.Provider, calls ...call) {
	t.Helper()
	set := tools.New(testbrowser.Open(t, p, browser.Config{AllowEvaluate: true}), &tools.Options{Store: tools.Dir(t.TempDir())})
	for _, c := range append([]call{{"navigate", `{"url":"` + home + `"}`, "URL: " + home}}, calls...) {
		if got := set.Call(t.Context(), "kim", "browser_"+c[0], []byte(c[1])).Text; !strings.Contains(got, c[2]) {
			t.Errorf("%s %s: no %q in\n%s", c[0], c[1], c[2], got)
		}
	}
}

func TestInputChangesThePageUntilItIsLoadedAgain(t *testing.T) {
	run(t, shop(),
		call{"fill", `{"ref":"e2","text":"Kin","slowly":true}`, `"Kin"`},
		call{"press", `{"key":"Backspace"}`, `"Ki"`},
		call{"press", `{"key":"m"}`, `"Kim"`},
		call{"fill", `{"ref":"e3","text":"1234"}`, "filled"},
		call{"find", `{"text":"1234"}`, "nothing matches"},
		call{"press", `{"key":"Tab"}`, "Title: Shop"},
		call{"press", `{"key":"Space"}`, "checked"},
		call{"click", `{"ref":"e4"}`, "\"Gift\" [ref=e4]\n"},
		call{"fill", `{"ref":"e6","text":"Large"}`, `"Large" [selected, ref=e8]`},
		call{"click", `{"ref":"e7"}`, "\"Large\" [ref=e8]"},
		call{"snapshot", `{"ref":"e6"}`, "Refs: 3"},
		call{"hover", `{"ref":"e1"}`, "Title: Shop"},
		call{"reload", `{}`, "Title: Shop"},
		call{"find", `{"text":"Kim"}`, "nothing matches"},
	)
}

func TestLinksHistoryAndReading(t *testing.T) {
	p := shop()
	run(t, p,
		call{"read", `{}`, "# Tea &lt;b&gt;\n\n[Cart](https://shop.test/cart)"},
		call{"click", `{"ref":"e1"}`, "Title: Cart"},
		call{"click", `{"ref":"e1"}`, "REF_NOT_FOUND"},
		call{"read", `{}`, "- Kettle"},
		call{"back", `{}`, "Title: Shop"},
		call{"forward", `{}`, "Title: Cart"},
		call{"forward", `{}`, "NAVIGATION_FAILED"},
		call{"open_tab", `{"url":"https://shop.test/none"}`, "HTTP status 404"},
	)
	want := []fake.Action{
		{Verb: "navigate", URL: home}, {Verb: "click", URL: home, Role: "link", Name: "Cart"},
		{Verb: "back", URL: home}, {Verb: "forward", URL: home + "cart"}, {Verb: "navigate", URL: home + "none"},
	}
	if got := p.Actions(); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestWhatCannotBeDoneFailsAndIsNotRecorded(t *testing.T) {
	p := shop()
	calls := []call{
		{"click", `{"ref":"e5"}`, "it is disabled"},
		{"press", `{"ref":"e5","key":"Enter"}`, "it is disabled"},
		{"fill", `{"ref":"e1","text":"x"}`, "it is not a field"},
		{"fill", `{"ref":"e6","text":"Huge"}`, "no such option"},
	}
	for _, c := range [][2]string{
		{"screenshot", `{}`}, {"evaluate", `{"expression":"1"}`}, {"measure", `{"targets":["h1"]}`}, {"scroll", `{"direction":"down"}`},
		{"click_at", `{"x":1,"y":1}`}, {"click", `{"ref":"e1","button":"right"}`}, {"drag", `{"ref":"e1","to":"e2"}`}, {"type", `{"text":"x"}`},
	} {
		calls = append(calls, call{c[0], c[1], "a fake page cannot"})
	}
	if run(t, p, calls...); len(p.Actions()) != 1 {
		t.Errorf("recorded %v", p.Actions())
	}
}

func TestWithoutPagesEveryURLIsEmpty(t *testing.T) {
	s, err := testbrowser.Open(t, &fake.Provider{}, browser.Config{}).Session(t.Context(), "kim", nil)
	if err != nil {
		t.Fatal(err)
	}
	if page, err := s.Navigate(t.Context(), home); err != nil || page.Status != 0 || len(page.Lines)+len(page.Notes) > 0 {
		t.Errorf("got %v, %v", page, err)
	}
	if _, err := s.Back(t.Context()); !errors.Is(err, browser.ErrNavigationFailed) {
		t.Errorf("back: %v", err)
	}
	if _, err := s.Read(t.Context(), ""); !errors.Is(err, browser.ErrBrowserFailed) {
		t.Errorf("read: %v", err)
	}
}

func TestThePolicyStopsALink(t *testing.T) {
	p := &fake.Provider{Pages: map[string]fake.Page{home: {Elements: []fake.Element{{Role: "link", Name: "Away", To: "https://other.test/"}}}}}
	set := tools.New(testbrowser.Open(t, p, browser.Config{AllowedDomains: []string{"shop.test"}, ResourceDomains: []string{"*"}}), nil)
	set.Call(t.Context(), "kim", "browser_navigate", []byte(`{"url":"`+home+`"}`))
	if got := set.Call(t.Context(), "kim", "browser_click", []byte(`{"ref":"e1"}`)).Text; !strings.Contains(got, "URL: "+home) || !strings.Contains(got, "URL_NOT_ALLOWED") {
		t.Error(got)
	}
}
