package gemini_test

import (
	"context"
	"fmt"
	"log"

	"google.golang.org/genai"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/gemini"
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
	conversation := tools.New(b, nil).Conversation("agent-7")
	contents := genai.Text("Open the shop.")

	// An agent gets this from client.Models.GenerateContent, with gemini.Tools in its config.
	reply := &genai.GenerateContentResponse{Candidates: []*genai.Candidate{{
		Content:      genai.NewContentFromFunctionCall("browser_navigate", map[string]any{"url": "https://shop.test/"}, genai.RoleModel),
		FinishReason: genai.FinishReasonStop,
	}}}

	// The reply and its results join contents, which is then the next request.
	fmt.Println("ask again:", gemini.Answer(ctx, conversation, &contents, reply))
	fmt.Println(contents[2].Parts[0].FunctionResponse.Response["output"])
	// Output:
	// ask again: true
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
}
