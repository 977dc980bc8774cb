package mcpserver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
	"github.com/browser/browser/tools/mcpserver"
)

func ExampleNew() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{Pages: map[string]fake.Page{
		"https://shop.test/": {Title: "Shop", Elements: []fake.Element{{Role: "button", Name: "Buy"}}},
	}})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()

	// The server runs on any transport. For the usual two, see ServeStdio and Handler.
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err = mcpserver.New(tools.New(b, nil), nil).Connect(ctx, serverEnd, nil); err != nil {
		log.Panic(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Panic(err)
	}
	defer client.Close()

	result, err := client.CallTool(ctx, &mcp.CallToolParams{Name: "browser_navigate", Arguments: map[string]any{"url": "https://shop.test/"}})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
	// Output:
	// URL: https://shop.test/
	// Title: Shop
	// Refs: 1
	//
	// - button "Buy" [ref=e1]
}
