// Package todomvc_test tests an application that was not written for it: the
// React version of TodoMVC (todomvc.com, MIT licence), which "npm ci" installs.
package todomvc_test

import (
	"cmp"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/browsertest"
	"github.com/browser/browser/internal/testbrowser"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const folder = "../../node_modules/todomvc/examples/react"

// A list is the application's page.
type list struct{ *browsertest.Page }

func (l list) entry() *browsertest.Locator           { return l.Placeholder("What needs to be done?") }
func (l list) items() *browsertest.Locator           { return l.CSS("#todo-list").Role("listitem", "") }
func (l list) item(text string) *browsertest.Locator { return l.items().HasText(text) }
func (l list) box(text string) *browsertest.Locator  { return l.item(text).Role("checkbox", "") }

func (l list) add(texts ...string) {
	for _, text := range texts {
		l.entry().Fill(text)
		l.entry().Press("Enter")
	}
}

// edit opens an item's editor, types into it, and returns it.
func (l list) edit(old, text string) *browsertest.Locator {
	l.Text(old).Click(browser.Double())
	editor := l.items().Role("textbox", "")
	editor.ExpectValue(old)
	editor.Fill(text)
	return editor
}

// Each scenario starts with three items: Ferns, Parcel and Kettle.
var scenarios = map[string]func(list){
	"a new item goes last, and the entry is ready for the next": func(l list) {
		l.add("Bicycle")
		l.items().ExpectTexts("Ferns", "Parcel", "Kettle", "Bicycle")
		l.entry().ExpectValue("")
		l.entry().ExpectFocus()
	},
	"spaces are trimmed, and are no item by themselves": func(l list) {
		l.add("  Bicycle  ", "   ")
		l.items().ExpectCount(4)
		l.ExpectStored("react-todos", browsertest.Regexp(`"title":"Bicycle"`))
	},
	"one item is done, and undone": func(l list) {
		l.box("Parcel").Check()
		l.item("Parcel").ExpectClass("completed")
		l.item("Ferns").Not().ExpectClass("completed")
		l.box("Parcel").Uncheck()
		l.item("Parcel").Not().ExpectClass("completed")
	},
	"all are done at once": func(l list) {
		all := l.CSS("#toggle-all")
		all.Check()
		l.CSS("li.completed").ExpectCount(3)
		l.box("Kettle").Uncheck()
		all.ExpectState("checked", false)
	},
	"an edit is kept on Enter and on leaving": func(l list) {
		l.edit("Ferns", "Roses").Press("Enter")
		l.edit("Kettle", "Teapot").Blur()
		l.items().ExpectTexts("Roses", "Parcel", "Teapot")
	},
	"Escape cancels an edit": func(l list) {
		l.edit("Parcel", "Letter").Press("Escape")
		l.items().ExpectTexts("Ferns", "Parcel", "Kettle")
	},
	"an item that is edited to nothing goes": func(l list) {
		l.edit("Parcel", "").Press("Enter")
		l.items().ExpectTexts("Ferns", "Kettle")
	},
	"the counter counts what is left": func(l list) {
		counter := l.CSS("#todo-count")
		counter.ExpectText(browsertest.Exact("3 items left"))
		l.box("Ferns").Check()
		l.box("Parcel").Check()
		counter.ExpectText(browsertest.Exact("1 item left"))
	},
	"what is done can be cleared": func(l list) {
		button := l.Role("button", "Clear completed")
		button.ExpectHidden()
		l.box("Parcel").Check()
		button.Click()
		l.items().ExpectTexts("Ferns", "Kettle")
		button.ExpectHidden()
	},
	"filters are in the history": func(l list) {
		l.box("Parcel").Check()
		l.Role("link", "Active").Click()
		l.items().ExpectTexts("Ferns", "Kettle")
		l.Role("link", "Completed").Click()
		l.Role("link", "Completed").ExpectClass("selected")
		l.items().ExpectTexts("Parcel")
		l.Back()
		l.ExpectURL(browsertest.Regexp(`#/active$`))
		l.items().ExpectTexts("Ferns", "Kettle")
		l.Forward()
		l.items().ExpectTexts("Parcel")
	},
	"the list outlasts a reload": func(l list) {
		l.box("Kettle").Check()
		l.Reload()
		l.items().ExpectTexts("Ferns", "Parcel", "Kettle")
		l.items().Last().Role("checkbox", "").ExpectState("checked", true)
	},
}

func TestTodoMVC(t *testing.T) {
	testbrowser.Need(t)
	if _, err := os.Stat(folder); err != nil {
		t.Fatalf("run npm ci: %v", err)
	}
	for _, provider := range strings.Fields(cmp.Or(os.Getenv("BROWSERTEST_PROVIDER"), "chromedp playwright")) {
		for name, scenario := range scenarios {
			t.Run(provider+"/"+name, func(t *testing.T) {
				t.Parallel()
				l := list{browsertest.Serve(t, http.FileServer(http.Dir(folder)), &browsertest.Options{Provider: provider})}
				l.add("Ferns", "Parcel", "Kettle")
				scenario(l)
			})
		}
	}
}
