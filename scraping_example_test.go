package browser_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/providers/chromedp"
)

// showHTML returns a real browser, and a session that shows some HTML.
func showHTML(ctx context.Context, html string) (browser.Browser, *browser.Session) {
	b := orPanic(chromedp.New(ctx, browser.Config{AllowEvaluate: true}))
	s := orPanic(b.Session(ctx, "scraper", &browser.SessionOptions{NoViews: true}))
	orPanic(s.Show(ctx, html))
	return b, s
}

func ExampleSession_EvaluateInto() {
	ctx := context.Background()
	b, s := showHTML(ctx, `<li data-price=12>Assam<li data-price=7>Bancha<li data-price=30>Gyokuro`)
	defer b.Close()

	var teas []struct {
		Name  string
		Price int
	}
	const cheaperThan = `(most) => [...document.querySelectorAll('li')]
		.map((li) => ({name: li.textContent, price: +li.dataset.price})).filter((tea) => tea.price < most)`
	if err := s.EvaluateInto(ctx, &teas, "", cheaperThan, 20); err != nil {
		log.Panic(err)
	}
	fmt.Println(teas)
	// Output: [{Assam 12} {Bancha 7}]
}

func ExampleSession_Query() {
	ctx := context.Background()
	b, s := showHTML(ctx, `<a href="/teas/1"><b>Assam</b></a>`)
	defer b.Close()

	links, _, err := s.Query(ctx, browser.Query{Role: "link"})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(links[0].Text, links[0].Attributes["href"])
	fmt.Println(orPanic(s.HTML(ctx, links[0].Ref)))
	// Output:
	// Assam /teas/1
	// <a href="/teas/1"><b>Assam</b></a>
}

func ExampleSession_Responses() {
	site := http.NewServeMux()
	site.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><button onclick="fetch('/api/teas?page=2').then((r) => r.json())">More</button>`)
	})
	site.HandleFunc("/api/teas", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `["Assam"]`) })
	server := httptest.NewServer(site)
	defer server.Close()
	ctx := context.Background()
	b := orPanic(chromedp.New(ctx, browser.Config{}))
	defer b.Close()
	s := orPanic(b.Session(ctx, "scraper", nil))

	orPanic(s.Navigate(ctx, server.URL))
	orPanic(s.Click(ctx, `button "More"`))
	for _, response := range orPanic(s.Responses(ctx, "GET /api/teas")) {
		fmt.Printf("%d %s\n", response.Status, response.Body)
	}
	// Output: 200 ["Assam"]
}

func ExampleSession_Print() {
	ctx := context.Background()
	b, s := showHTML(ctx, `<h1>Invoice</h1>`)
	defer b.Close()

	pdf := orPanic(s.Print(ctx, &browser.PrintOptions{Paper: "A4", Margin: "20mm", Footer: `Page <span class=pageNumber></span>`}))
	fmt.Println(http.DetectContentType(pdf))

	_, err := s.Print(ctx, &browser.PrintOptions{Pages: "2-1"})
	fmt.Println(err)
	// Output:
	// application/pdf
	// INVALID_ARGUMENT: Pages has "2-1", which is neither a page from 1 nor a range such as 2-5
}
