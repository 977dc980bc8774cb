package playwright_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/browser/browser"
	"github.com/browser/browser/providers/playwright"
)

func ExampleNew() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><button>Boil</button>`)
	}))
	defer site.Close()

	ctx := context.Background()
	b, err := playwright.New(ctx, browser.Config{})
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
	fmt.Println(page.Lines[0])
	// Output: - button "Boil" [ref=e1]
}
