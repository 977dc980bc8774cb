package browser_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/providers/playwright"
)

func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<h1>Kettle</h1><button onclick="setTimeout(() => this.after('Ready'), 200)">Boil</button>`)
	}))
	defer site.Close()

	ctx := context.Background()
	b, err := chromedp.New(ctx, browser.Config{AllowedDomains: []string{"127.0.0.1"}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	s, err := b.Session(ctx, "agent-7", nil)
	if err != nil {
		log.Panic(err)
	}
	page, err := s.Navigate(ctx, site.URL)
	if err != nil {
		log.Panic(err)
	}
	if page, err = s.Click(ctx, page.Ref("button", "Boil")); err != nil {
		log.Panic(err)
	}
	for _, line := range page.Lines {
		fmt.Println(line)
	}
	// Output:
	// - heading "Kettle" [level=1]
	// - button "Boil" [ref=e1]
	// - text "Ready"
}

func ExampleOpen() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{Provider: "chromedp", AllowedDomains: []string{"example.com"}}, chromedp.Provider(), playwright.Provider())
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	s, err := b.Session(ctx, "agent-7", nil)
	if err != nil {
		log.Panic(err)
	}
	_, err = s.Navigate(ctx, "https://example.org/")
	fmt.Println(errors.Is(err, browser.ErrURLNotAllowed))
	fmt.Println(err)
	// Output:
	// true
	// URL_NOT_ALLOWED: example.org is not in AllowedDomains; stay on example.com
}

// openShop returns a browser on fake pages. A real one comes from chromedp.New.
func openShop(ctx context.Context) browser.Browser {
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test/": {Title: "Shop", Elements: []fake.Element{
			{Role: "textbox", Name: "Name"},
			{Role: "button", Name: "Order", To: "/done"},
		}},
		"https://shop.test/done": {Title: "Done", Elements: []fake.Element{{Role: "heading", Name: "Thank you"}}},
	}})
	return orPanic(b, err)
}

func orPanic[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func ExampleBrowser() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()

	// Each owner has its own tabs, cookies and refs, until it is released.
	orPanic(orPanic(b.Session(ctx, "kim", nil)).Navigate(ctx, "https://shop.test/"))
	for _, owner := range []string{"kim", "lee"} {
		s := orPanic(b.Session(ctx, owner, nil))
		fmt.Println(owner, orPanic(s.Snapshot(ctx, nil)).URL)
		if err := b.Release(ctx, owner); err != nil {
			log.Panic(err)
		}
	}
	// Output:
	// kim https://shop.test/
	// lee about:blank
}

func ExampleSession() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	// Each action returns the page once its effects have settled.
	page := orPanic(s.Navigate(ctx, "https://shop.test/"))
	page = orPanic(s.Fill(ctx, orPanic(page.Lookup("textbox", "Name")), "Kim"))
	page = orPanic(s.Click(ctx, orPanic(page.Lookup("button", "Order"))))
	fmt.Println(page.URL)
	fmt.Println(orPanic(s.Read(ctx, "")))
	// Output:
	// https://shop.test/done
	// ## Thank you
}

func ExampleTarget() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	// No snapshot is needed before a target, so a batch can start on a page that nobody has seen.
	page := orPanic(s.Batch(ctx,
		browser.Step{Action: "navigate", URL: "https://shop.test/"},
		browser.Step{Action: "fill", Ref: `textbox "Name"`, Text: "Kim"},
		browser.Step{Action: "click", Ref: browser.Target("button", "Order")},
	))
	fmt.Println(page.Title)
	fmt.Println(browser.Target("row", `12" > 30 cm`))
	// Output:
	// Done
	// row "12\" > 30 cm"
}

func ExampleReadSteps() {
	_, err := browser.ReadSteps(strings.NewReader(`{"version": 1, "steps": [{"action": "back"}, {"action": "fill", "ref": "Name"}]}`))
	fmt.Println(err)
	// Output: INVALID_ARGUMENT: the errand: step 2: fill needs text
}

func ExampleSnapshot() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()
	page := orPanic(orPanic(b.Session(ctx, "agent-7", nil)).Navigate(ctx, "https://shop.test/"))

	fmt.Println(page) // for a model
	fmt.Println(page.Lookup("button", "Order"))
	_, err := page.Lookup("button", "Cancel")
	fmt.Println(err)
	// Output:
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 2
	//
	// - textbox "Name" [ref=e1]
	// - button "Order" [ref=e2]
	// e2 <nil>
	// REF_NOT_FOUND: the view has no button "Cancel"
}

func ExampleEffects() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><button onclick="confirm('Delete it?') && alert('Deleted')">Delete</button>`)
	}))
	defer site.Close()
	ctx := context.Background()
	b := orPanic(chromedp.New(ctx, browser.Config{}))
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	page := orPanic(s.Navigate(ctx, site.URL))
	page = orPanic(s.Click(ctx, orPanic(page.Lookup("button", "Delete"))))
	fmt.Println(page.OpenDialog.Type, page.OpenDialog.Message)
	page = orPanic(s.AnswerDialog(ctx, true, ""))
	for _, dialog := range page.Dialogs {
		fmt.Println(dialog.Type, dialog.Message)
	}
	// Output:
	// confirm Delete it?
	// alert Deleted
}

func ExampleCodeOf() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()

	_, err := orPanic(b.Session(ctx, "agent-7", nil)).Click(ctx, "e99")
	fmt.Println(browser.CodeOf(err))
	// Output: REF_NOT_FOUND
}
