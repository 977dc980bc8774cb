package live_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/browser/browser"
	"github.com/browser/browser/live"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
)

// A model asks for a person, and a hook takes the link to them.
func Example() {
	ctx := context.Background()
	b, err := browser.Open(ctx, browser.Config{}, &fake.Provider{})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()

	view, err := live.New("https://agents.example.com/live/", nil)
	if err != nil {
		log.Panic(err)
	}
	defer view.Close()
	http.NewServeMux().Handle("/live/", view) // in a service, behind its login

	set := tools.New(b, &tools.Options{Link: view.Link, Deliver: func(_ context.Context, h tools.Handoff) error {
		fmt.Printf("To the user of %s: %s\n", h.Owner, h.Reason) // with h.Link
		return nil
	}})
	fmt.Println(set.Call(ctx, "agent-7", "browser_handoff", []byte(`{"reason": "Please sign in"}`)).Text)
	fmt.Println(set.Call(ctx, "agent-7", "browser_snapshot", nil).Text)
	// Output:
	// To the user of agent-7: Please sign in
	// The session waits for a person, who has been sent its link. Wait with handedBack.
	// HANDED_OFF: the session waits for a person, so nothing was done; wait with handedBack, or take it back: handoff with takeBack
}
