package logs

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/browser/browser/provider"
)

// headerLimit, in bytes, bounds the headers that are kept of one request or response.
const headerLimit = 16 << 10

// Content is the headers and body of a request or a response. Its secrets are still in it.
type Content struct {
	// Headers have names in lower case.
	Headers map[string]string
	// Body is nil if there is none.
	Body func(context.Context) ([]byte, error)
}

// An Exchange is a request with what the provider has told of its content.
type Exchange struct {
	Request
	Ended          bool
	Sent, Received *Content // may be nil
}

// contentOf keeps a value whole or not at all: half a secret would not be recognised later.
func contentOf(from provider.Content) *Content {
	content, room := &Content{Headers: map[string]string{}, Body: from.Body}, headerLimit
	names := slices.SortedFunc(maps.Keys(from.Headers), func(a, b string) int {
		return len(a) + len(from.Headers[a]) - len(b) - len(from.Headers[b])
	})
	for i, name := range names {
		if room -= len(name) + len(from.Headers[name]); room < 0 {
			content.Headers["…"] = fmt.Sprintf("the %d longest are left out", len(names)-i)
			break
		}
		content.Headers[strings.ToLower(name)] = from.Headers[name]
	}
	return content
}

// Count returns how many requests there have been.
func (n *Network) Count() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.log.dropped + len(n.log.entries)
}

// After returns the requests that came after the first so many, and whether all of those are still kept.
func (n *Network) After(count int) (exchanges []Exchange, all bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, e := range n.log.entries[max(0, count-n.log.dropped):] {
		exchanges = append(exchanges, e.Exchange)
	}
	return exchanges, count >= n.log.dropped
}

// IsRedirect reports whether the answer sends the browser on.
func (e Exchange) IsRedirect() bool {
	return e.Status/100 == 3 && e.Received != nil && e.Received.Headers["location"] != ""
}

// HasBody reports whether the answer has one, by its kind and its headers.
func (e Exchange) HasBody() bool {
	isEmpty := e.Received != nil && e.Received.Headers["content-length"] == "0"
	return !e.IsRedirect() && !isEmpty && e.Status != http.StatusNoContent && e.Method != http.MethodHead
}

// Exchange returns the request with an ID, if it is still kept.
func (n *Network) Exchange(id int) (Exchange, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if id <= n.log.dropped || id > n.log.dropped+len(n.log.entries) {
		return Exchange{}, false
	}
	return n.log.entries[id-n.log.dropped-1].Exchange, true
}
