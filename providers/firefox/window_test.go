package firefox

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/provider"
)

// replying returns the address of a Firefox that sends these messages after the first command.
func replying(t *testing.T, messages []string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		_, _, _ = socket.Read(r.Context())
		for _, message := range messages {
			_ = socket.Write(r.Context(), websocket.MessageText, []byte(message))
		}
		<-socket.CloseRead(r.Context()).Done()
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestATabOpensWhileAProcessDies(t *testing.T) {
	const (
		announces = `{"method":"browsingContext.contextCreated","params":{"context":"T","userContext":"ours"}}`
		crashes   = `{"method":"browsingContext.navigationCommitted","params":{"context":"T","url":"about:tabcrashed"}}`
		answers   = `{"id":1,"result":{"context":"T"}}`
	)
	for name, c := range map[string]struct{ messages, want []string }{
		"in peace":        {[]string{announces, answers}, []string{"opened"}},
		"never announced": {[]string{answers}, []string{"opened"}},
		"never answered":  {[]string{announces, crashes}, []string{"opened", "PageCrashed{}"}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			var told []string
			ours := listening(func(e provider.Event) { told = append(told, inWords(e.Detail)) })
			link, err := dial(ctx, provider.Remote{URL: replying(t, c.messages)}, ours.handle)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = link.socket.CloseNow() }()
			ours.conn, ours.focus = link, semaphore.NewWeighted(1)

			page, err := ours.NewPage(ctx)
			if err != nil || page.ID() != "T" || !slices.Equal(told, c.want) {
				t.Errorf("got %v, %v and the events %q; want the tab T and %q", page, err, told, c.want)
			}
		})
	}
}
