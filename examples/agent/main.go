// Agent lets a model behind any OpenAI-compatible endpoint do a task on a bundled page:
//
//	go run ./examples/agent -base-url http://localhost:11434/v1 -model qwen3
//
// The key, if the endpoint needs one, is in OPENAI_API_KEY.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/browser/browser"
	"github.com/browser/browser/examples/internal/shop"
	"github.com/browser/browser/providers/chromedp"
	"github.com/browser/browser/tools"
)

const turnLimit = 20

func main() {
	baseURL := flag.String("base-url", "http://localhost:11434/v1", "the endpoint")
	model := flag.String("model", "qwen3", "a model that can call tools")
	flag.Parse()
	if err := run(context.Background(), *baseURL, *model); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, baseURL, model string) error {
	site := httptest.NewServer(shop.Handler())
	defer site.Close()
	b, err := chromedp.New(ctx, browser.Config{Compact: true, AllowedDomains: []string{"127.0.0.1"}})
	if err != nil {
		return err
	}
	defer b.Close()

	set := tools.New(b, nil)
	chat := openai.ChatCompletionNewParams{
		Model:    model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("Order Assam for Table 4 at " + site.URL)},
	}
	for _, tool := range set.List() {
		function := openai.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
		if err := json.Unmarshal(tool.Schema, &function.Parameters); err != nil {
			return err
		}
		chat.Tools = append(chat.Tools, openai.ChatCompletionFunctionTool(function))
	}

	client := openai.NewClient(option.WithBaseURL(baseURL))
	for range turnLimit {
		completion, err := client.Chat.Completions.New(ctx, chat)
		if err != nil || len(completion.Choices) == 0 {
			return errors.Join(errors.New("the model did not answer"), err)
		}
		reply := completion.Choices[0].Message
		if len(reply.ToolCalls) == 0 {
			fmt.Println(reply.Content)
			return nil
		}
		chat.Messages = append(chat.Messages, reply.ToParam())
		var requests []tools.Request
		for _, call := range reply.ToolCalls {
			fmt.Println(call.Function.Name, call.Function.Arguments)
			requests = append(requests, tools.Request{Name: call.Function.Name, Arguments: []byte(call.Function.Arguments)})
		}
		// An error is a result like any other: the model reads it and goes on.
		for i, result := range set.CallInOrder(ctx, "agent", requests) {
			chat.Messages = append(chat.Messages, openai.ToolMessage(result.Text, reply.ToolCalls[i].ID))
		}
	}
	return fmt.Errorf("the task was not done in %d turns", turnLimit)
}
