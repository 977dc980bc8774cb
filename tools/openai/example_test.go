package openai_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	sdk "github.com/openai/openai-go/v3"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/openai"
)

func ExampleAnswerChat() {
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
	params := sdk.ChatCompletionNewParams{
		Tools:    openai.ChatTools(set),
		Messages: []sdk.ChatCompletionMessageParamUnion{sdk.UserMessage("Open the shop.")},
	}

	// An agent gets this from client.Chat.Completions.New(ctx, params).
	var reply sdk.ChatCompletion
	err = json.Unmarshal([]byte(`{"choices": [{"finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [
		{"type": "function", "id": "call_1", "function": {"name": "browser_navigate", "arguments": "{\"url\": \"https://shop.test/\"}"}}
	]}}]}`), &reply)
	if err != nil {
		log.Panic(err)
	}

	// The reply and its results join params, which is then the next request.
	fmt.Println("ask again:", openai.AnswerChat(ctx, conversation, &params, &reply))
	fmt.Println(params.Messages[2].OfTool.Content.OfString.Value)
	// Output:
	// ask again: true
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
}
