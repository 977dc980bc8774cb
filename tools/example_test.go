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

func ExampleConversation_Answer() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	conversation := tools.New(b, nil).Conversation("agent-7")

	// A loop for any API makes a turn of a reply's calls. Each writes its result into the history.
	history := make([]string, 2)
	conversation.Answer(ctx, tools.Turn{Calls: []tools.Call{
		{Name: "browser_fill", Arguments: []byte(`{"ref": "e7", "text": "Kim"}`), Write: func(r tools.Result) { history[0] = r.Text }},
		{Name: "browser_press", Arguments: []byte(`{"key": "Enter"}`), Write: func(r tools.Result) { history[1] = r.Text }},
	}})
	for _, text := range history {
		fmt.Println(text)
	}
	// Output:
	// REF_NOT_FOUND: e7 is not on the current page; take a new snapshot
	// CANCELED: not run, because call 1 of this turn failed; call it again if it still applies
}
