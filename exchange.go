package browser

import "context"

// An Exchange is a request with its content. Secrets show as their placeholders,
// and headers and fields whose names mark them as credentials as "(hidden)".
type Exchange struct {
	Request
	// Received is empty while there is no answer.
	Sent, Received Content
}

// Content is the headers and body of a request or a response.
type Content struct {
	// Headers have names in lower case. Those that the browser's network layer handles, such as cookies, may be absent.
	Headers map[string]string
	// Body has at most 10,000 characters.
	Body string
	// Missing says in words why Body is not the whole body. It is empty if it is.
	Missing string
}

// Exchange returns the content of a request of [Session.Network], by its ID.
func (s *Session) Exchange(ctx context.Context, id int) (*Exchange, error) {
	return get(ctx, s, "network", func(ctx context.Context) (*Exchange, error) {
		request, sent, received, err := s.window.Exchange(ctx, id)
		return &Exchange{Request(request), Content(sent), Content(received)}, err
	})
}
