package fake_test

import (
	"context"
	"fmt"
	"log"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
)

func ExampleProvider() {
	site := &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test/":        {Title: "Shop", Elements: []fake.Element{{Role: "searchbox", Name: "Search", To: "/results"}}},
		"https://shop.test/results": {Title: "Results", Elements: []fake.Element{{Role: "link", Name: "Kettle", To: "/kettle"}}},
	}}
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, site)
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	s, err := b.Session(ctx, "agent-7", nil)
	if err != nil {
		log.Panic(err)
	}

	page, err := s.Navigate(ctx, "https://shop.test/")
	if err != nil {
		log.Panic(err)
	}
	search := page.Ref("searchbox", "Search")
	if _, err = s.Fill(ctx, search, "kettle"); err != nil {
		log.Panic(err)
	}
	if page, err = s.Press(ctx, search, "Enter"); err != nil {
		log.Panic(err)
	}
	fmt.Println(page.Title)
	for _, action := range site.Actions()[1:] {
		fmt.Println(action.Verb, action.Name, action.Text)
	}
	// Output:
	// Results
	// fill Search kettle
	// press Search Enter
}
