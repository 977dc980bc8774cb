package browser_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/providers/chromedp"
)

// openFakePage returns a browser, and a session that is on a fake page of these elements.
func openFakePage(ctx context.Context, elements ...fake.Element) (browser.Browser, *browser.Session) {
	const url = "https://shop.test/"
	b := orPanic(browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{url: {Title: "Shop", Elements: elements}}}))
	s := orPanic(b.Session(ctx, "agent-7", nil))
	orPanic(s.Navigate(ctx, url))
	return b, s
}

func ExampleSession_Navigate() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	page := orPanic(s.Navigate(ctx, "https://shop.test/"))
	fmt.Println(page.URL, page.Status, page.Title)

	// An HTTP error status is a note, and no error.
	page, err := s.Navigate(ctx, "https://shop.test/gone")
	fmt.Println(page.Notes, err)
	// Output:
	// https://shop.test/ 200 Shop
	// [HTTP status 404] <nil>
}

func ExampleSession_Click() {
	ctx := context.Background()
	b, s := openFakePage(ctx,
		fake.Element{Role: "checkbox", Name: "Gift wrap"},
		fake.Element{Role: "button", Name: "Pay", States: []string{"disabled"}},
	)
	defer b.Close()

	page := orPanic(s.Click(ctx, `checkbox "Gift wrap"`)) // or its ref, "e1"
	fmt.Println(page.Lines[0])

	// What a person could not click is an error that says why.
	_, err := s.Click(ctx, `button "Pay"`)
	fmt.Println(err)
	// Output:
	// - checkbox "Gift wrap" [checked, ref=e1]
	// NOT_ACTIONABLE: e2 (button "Pay"): it is disabled
}

func ExampleSession_Fill() {
	ctx := context.Background()
	b, s := openFakePage(ctx, fake.Element{Role: "textbox", Name: "Town", Value: "Leeds"})
	defer b.Close()

	// The text replaces what the field held.
	page := orPanic(s.Fill(ctx, `textbox "Town"`, "York"))
	fmt.Println(page.Lines[0])
	// Output: - textbox "Town" [value="York", ref=e1]
}

func ExampleSession_Press() {
	ctx := context.Background()
	b, s := openFakePage(ctx, fake.Element{Role: "searchbox", Name: "Search", To: "/results"})
	defer b.Close()

	// With no ref, the key goes to whatever has the focus.
	orPanic(s.Click(ctx, "searchbox"))
	page := orPanic(s.Press(ctx, "", "Enter"))
	fmt.Println(page.URL)
	// Output: https://shop.test/results
}

func ExampleSession_Snapshot() {
	ctx := context.Background()
	b, s := openFakePage(ctx,
		fake.Element{Role: "heading", Name: "Assam"},
		fake.Element{Name: "Strong and malty."},
		fake.Element{Role: "button", Name: "Buy"},
	)
	defer b.Close()

	fmt.Println(orPanic(s.Snapshot(ctx, &browser.SnapshotOptions{InteractiveOnly: true})))
	// Output:
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
}

func ExampleSession_Find() {
	ctx := context.Background()
	b, s := openFakePage(ctx,
		fake.Element{Role: "button", Name: "Buy Assam"},
		fake.Element{Role: "button", Name: "Buy Sencha"},
		fake.Element{Name: "Sencha ships in May."},
	)
	defer b.Close()

	// Every match has a ref, plain text too.
	for _, line := range orPanic(s.Find(ctx, "sencha", "")).Lines {
		fmt.Println(line)
	}
	// Output:
	// - button "Buy Sencha" [ref=e2]
	// - text "Sencha ships in May." [ref=e3]
}

func ExampleSession_Read() {
	ctx := context.Background()
	b, s := openFakePage(ctx,
		fake.Element{Role: "link", Name: "Home", To: "/"},
		fake.Element{Role: "main", Children: []fake.Element{
			{Role: "heading", Name: "Assam", States: []string{"level=1"}},
			{Name: "Strong and malty."},
		}},
	)
	defer b.Close()

	// A ref or a target keeps the Markdown to one part of the page.
	fmt.Println(orPanic(s.Read(ctx, "main")))
	// Output:
	// # Assam
	//
	// Strong and malty.
}

func ExampleSession_Batch() {
	ctx := context.Background()
	b, s := openFakePage(ctx,
		fake.Element{Role: "textbox", Name: "Name"},
		fake.Element{Role: "textbox", Name: "Town", States: []string{"readonly"}},
		fake.Element{Role: "button", Name: "Order", To: "/done"},
	)
	defer b.Close()

	// A batch stops at the step that fails, so the form is not sent with a field left out.
	_, err := s.Batch(ctx,
		browser.Step{Action: "fill", Ref: "Name", Text: "Kim"},
		browser.Step{Action: "fill", Ref: "Town", Text: "York"},
		browser.Step{Action: "click", Ref: "Order"},
	)
	fmt.Println(err)
	// Output:
	// NOT_ACTIONABLE: step 2 of 3 (fill Town) failed, and only the steps before it were run: e2 (textbox "Town"): it is read-only
	//
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 3
	//
	// - textbox "Name" [value="Kim", ref=e1]
	// - textbox "Town" [readonly, ref=e2]
	// - button "Order" [ref=e3]
}

func ExampleSession_Wait() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/events" {
			_, _ = io.WriteString(w, `<!doctype html><h1>Queued</h1>
				<script>new EventSource("/events").onmessage = e => document.querySelector("h1").textContent = e.data</script>`)
			return
		}
		time.Sleep(200 * time.Millisecond) // a job on the server
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, "data: Export ready\n\n")
	}))
	defer site.Close()
	ctx := context.Background()
	b := orPanic(chromedp.New(ctx, browser.Config{}))
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	// An action waits for its own effects, but not for what a server pushes later.
	orPanic(s.Navigate(ctx, site.URL))
	page := orPanic(s.Wait(ctx, browser.WaitOptions{Text: "Export ready"}))
	fmt.Println(page.Lines[0])
	// Output: - heading "Export ready" [level=1]
}

func ExampleSession_Screenshot() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><body style="margin: 0; height: 1000px">A long page`)
	}))
	defer site.Close()
	ctx := context.Background()
	b := orPanic(chromedp.New(ctx, browser.Config{Viewport: browser.Size{Width: 800, Height: 600}}))
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))
	orPanic(s.Navigate(ctx, site.URL))

	shot := orPanic(s.Screenshot(ctx, &browser.ScreenshotOptions{FullPage: true}))
	fmt.Println(http.DetectContentType(shot.PNG), shot.Width, shot.Height)
	// Output: image/png 800 1000
}

func ExampleSession_State() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: "Kim"})
		}
		if user, err := r.Cookie("user"); err == nil {
			fmt.Fprintf(w, "<!doctype html><title>Hello, %s</title>", user.Value)
		}
	}))
	defer site.Close()
	ctx := context.Background()
	b := orPanic(chromedp.New(ctx, browser.Config{}))
	defer b.Close()

	first := orPanic(b.Session(ctx, "first", nil))
	orPanic(first.Navigate(ctx, site.URL+"/login"))
	state := orPanic(first.State(ctx)) // state.WriteFile keeps it for another run

	// A session that starts from the state is logged in.
	second := orPanic(b.Session(ctx, "second", &browser.SessionOptions{State: state}))
	fmt.Println(orPanic(second.Navigate(ctx, site.URL)).Title)
	// Output: Hello, Kim
}

func ExampleSession_Tabs() {
	ctx := context.Background()
	b := openShop(ctx)
	defer b.Close()
	s := orPanic(b.Session(ctx, "agent-7", nil))

	orPanic(s.Navigate(ctx, "https://shop.test/"))
	orPanic(s.OpenTab(ctx, "https://shop.test/done"))
	for index, tab := range orPanic(s.Tabs(ctx)) { // SwitchTab and CloseTab take the index
		fmt.Println(index, tab.Title, tab.Current)
	}
	// Output:
	// 0 Shop false
	// 1 Done true
}
