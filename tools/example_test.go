package tools_test

import (
	"context"
	"fmt"
	"log"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
)

func ExampleSet() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test/":     {Title: "Shop", Elements: []fake.Element{{Role: "button", Name: "Buy", To: "/done"}}},
		"https://shop.test/done": {Title: "Done", Elements: []fake.Element{{Name: "Thank you"}}},
	}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()

	set := tools.New(b, nil)
	fmt.Println(set.Call(ctx, "agent-7", "browser_navigate", []byte(`{"url": "https://shop.test/"}`)).Text)
	fmt.Println(set.Call(ctx, "agent-7", "browser_click", []byte(`{"ref": "e1"}`)).Text)
	// Output:
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
	// URL: https://shop.test/done
	// Title: Done
	// Refs: 0
	//
	// - text "Thank you"
}
