package widgets

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

func serve(t *testing.T) (*http.ServeMux, string) {
	t.Helper()
	if os.Getenv("WIDGETS") == "" {
		t.Skip("opt-in: run make widgets")
	}
	mux := http.NewServeMux()
	mux.Handle("/lib/", http.StripPrefix("/lib", http.FileServer(http.Dir(os.Getenv("WIDGETS")))))
	mux.Handle("/slow", testsite.New(t))
	mux.Handle("/", http.FileServer(http.Dir("testdata")))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return mux, server.URL
}

// A move acts on the first line that has a ref and the text on. The view that it returns must show shows.
type move struct {
	on    string
	step  browser.Step
	shows string
}

func click(on, shows string) move { return move{on, browser.Step{Action: "click"}, shows} }

func fill(on, text, shows string) move {
	return move{on, browser.Step{Action: "fill", Text: text}, shows}
}

var errands = map[string][]move{
	"shoelace": {
		fill(`textbox "Name"`, "Kim", `value="Kim"`), click(`combobox "Size"`, `option "Large"`), click(`option "Large"`, `value="Large"`),
		click(`checkbox "Gift"`, `"Gift" [checked`), click(`switch "Express"`, `"Express" [checked`), click(`radio "Cash"`, `"Cash" [checked`),
		fill(`slider "Strength"`, "30", `value="30"`), click(`tab "Second"`, "Panel two"), click(`button "Details"`, "Folded text"),
		click(`button "Actions"`, `menuitem "Copy"`), click(`menuitem "Copy"`, "copied"), click(`treeitem "Assam"`, `"Assam" [selected`),
		click(`button "Order"`, `dialog "Really?"`), click(`button "Confirm"`, `button "Order" [ref`),
	},
	"swagger": {
		click(`button "GET`, "Try it out"), click("Try it out", "Execute"), fill(`textbox "body"`, "green", `value="green"`), click("Execute", "Response body"),
	},
	"quill": {
		fill("textbox", "New", "model <p>New</p>"), {"textbox", browser.Step{Action: "press", Key: "Control+a"}, ""},
		click(`button "bold"`, "<strong>New</strong>"), click(`button "Normal"`, "Heading 1"), click("Heading 1", "<h1>"),
	},
	"monaco": {
		{"textbox", browser.Step{Action: "scroll", Direction: browser.Down}, "line 12;"}, fill("textbox", "let tea", "model <let tea>"),
	},
	"tabulator": {
		{"scrollable", browser.Step{Action: "scroll", Direction: browser.Down, Amount: 1500}, "Tea 62."}, click(`button "Next Page"`, "Tea 100."),
		fill("Filter", "Tea 29", "Tea 299."), click(`"Stock"`, "sort=ascending"), click("Tea 290.", `value="Tea 290."`),
		fill(`value="Tea 290."`, "Oolong", "Oolong"), {"Oolong", browser.Step{Action: "press", Key: "Enter"}, "edited Oolong"},
	},
	"react": {
		fill(`textbox "Name"`, "Kim", "name=Kim"), click(`combobox "Size`, `option "Large"`), click(`option "Large"`, "size=Large"),
		fill(`combobox "Tea"`, "sen", `option "Sencha"`), click(`option "Sencha"`, "tea=Sencha"), click(`checkbox "Gift"`, "gift=true"),
		fill(`slider "Strength"`, "30", "strength=30"), click(`radio "4 Stars"`, "stars=4"), click(`tab "Second"`, "tab=1"),
		click(`button "Details"`, "Folded text"), click("Plain div", "plain=clicked"), click("Render slowly", "Rendered"),
		click(`button "Order"`, `dialog "Really?"`), click(`button "Confirm"`, "Ordered"),
	},
}

func TestErrands(t *testing.T) {
	_, url := serve(t)
	testbrowser.Each(t, func(t *testing.T, p provider.Provider) {
		b := testbrowser.Open(t, p, browser.Config{})
		for name, moves := range errands {
			t.Run(name, func(t *testing.T) {
				s, err := b.Session(t.Context(), name, nil)
				if err != nil {
					t.Fatal(err)
				}
				view, err := s.Navigate(t.Context(), url+"/"+name+".html")
				for _, m := range moves {
					if err != nil {
						t.Fatal(err)
					}
					for _, l := range view.Lines {
						if m.step.Ref == "" && strings.Contains(l.String(), m.on) {
							m.step.Ref = l.Ref
						}
					}
					next, failure := s.Do(t.Context(), m.step)
					if failure != nil || !strings.Contains(next.String(), m.shows) || strings.Contains(next.String(), "pending") {
						t.Fatalf("%s %s: want %q; got %v\nbefore: %v\nafter: %v", m.step.Action, m.on, m.shows, failure, view, next)
					}
					view = next
				}
			})
		}
	})
}
