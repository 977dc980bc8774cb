package anthropic_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/anthropic"
)

func ExampleAnswer() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test/": {Title: "Shop", Elements: []fake.Element{{Role: "button", Name: "Buy"}}},
	}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	set := tools.New(b, nil)
	conversation := set.Conversation("agent-7")
	params := sdk.MessageNewParams{
		Tools:    anthropic.Tools(set),
		Messages: []sdk.MessageParam{sdk.NewUserMessage(sdk.NewTextBlock("Open the shop."))},
	}

	// An agent gets this from client.Messages.New(ctx, params).
	var reply sdk.Message
	err = json.Unmarshal([]byte(`{"role": "assistant", "stop_reason": "tool_use", "content": [
		{"type": "tool_use", "id": "call_1", "name": "browser_navigate", "input": {"url": "https://shop.test/"}}
	]}`), &reply)
	if err != nil {
		log.Panic(err)
	}

	// The reply and its results join params, which is then the next request.
	fmt.Println("ask again:", anthropic.Answer(ctx, conversation, &params, &reply))
	fmt.Println(params.Messages[2].OfUser.Content[0].OfToolResult.Content[0].OfText.Text)
	// Output:
	// ask again: true
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
}
