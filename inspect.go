package browser

import (
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/logs"
)

// get runs a call that returns a value other than a snapshot.
func get[T any](ctx context.Context, s *Session, name string, f func(context.Context) (T, error)) (T, error) {
	var value, none T
	if err := s.do(ctx, name, func(ctx context.Context) (err error) {
		value, err = f(ctx)
		return err
	}); err != nil {
		return none, err
	}
	return value, nil
}

func convert[From, To any](from []From, as func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = as(item)
	}
	return to
}

// A Tab is an open tab.
type Tab struct {
	URL, Title string
	Current    bool
}

// Tabs lists the session's tabs. There is always at least one, and at most 32.
func (s *Session) Tabs(ctx context.Context) ([]Tab, error) {
	return get(ctx, s, "tabs", func(ctx context.Context) ([]Tab, error) {
		tabs, err := s.window.Reader().Tabs(ctx)
		return convert(tabs, func(t drive.Tab) Tab { return Tab(t) }), err
	})
}

// Read returns what the page shows as Markdown, or what an element does if ref is not empty.
func (s *Session) Read(ctx context.Context, ref string) (string, error) {
	return get(ctx, s, "read", func(ctx context.Context) (string, error) { return s.window.Reader().Markdown(ctx, ref) })
}

// ScreenshotOptions say what to take a picture of. The default is the viewport.
type ScreenshotOptions struct {
	// FullPage takes the page's whole height, at the viewport's width.
	FullPage bool
	// Ref takes one element.
	Ref string
	// Labels draws each control's ref on the picture.
	Labels bool
	// MaxSide, if not zero, shrinks the picture until neither side is longer.
	MaxSide int
	// Preview also makes [Screenshot.Preview].
	Preview bool
}

// A Screenshot is a picture of a page.
type Screenshot struct {
	PNG           []byte
	Width, Height int
	// Cut says that the bottom is missing, because the picture would have more than 160 million pixels or about 128 MiB.
	Cut bool
	// Pending is "fonts" or "images" if some had not loaded within the action timeout.
	Pending string
	// Missing says in words what else the picture lacks, such as sections that
	// show only while they are scrolled to. It is empty for a whole picture.
	Missing string
	// Preview, if asked for, is a PNG for a model: at most 2,000 pixels a side and 3.5 MB.
	// It shows the first PreviewRows of Height: all, unless the text would be too small to read.
	Preview     []byte
	PreviewRows int
}

// Screenshot takes a picture of the current tab once its fonts have loaded, and
// for a full page its images too. A full page is scrolled through first, and
// its scroll position is put back. The options may be nil.
func (s *Session) Screenshot(ctx context.Context, opts *ScreenshotOptions) (*Screenshot, error) {
	if opts == nil {
		opts = &ScreenshotOptions{}
	}
	if opts.MaxSide < 0 {
		return nil, fault.InvalidArgument.Errorf("MaxSide cannot be negative")
	}
	return get(ctx, s, "screenshot", func(ctx context.Context) (*Screenshot, error) {
		picture, err := s.window.Screenshot(ctx, drive.Shot(*opts))
		return (*Screenshot)(&picture), err
	})
}

// A ConsoleMessage is a console message or an uncaught exception.
type ConsoleMessage struct {
	Level string // "error", "warning", "log", ...
	Text  string // at most 4,000 characters
}

// Console returns the session's last 500 console messages, oldest first, and
// how many earlier ones were dropped.
func (s *Session) Console(ctx context.Context) (messages []ConsoleMessage, dropped int, err error) {
	err = s.do(ctx, "console", func(context.Context) error {
		var logged []logs.Message
		logged, dropped = s.window.Console().Latest()
		messages = convert(logged, func(m logs.Message) ConsoleMessage { return ConsoleMessage(m) })
		return nil
	})
	return messages, dropped, err
}

// A Request is a network request. It is under way while Status and Failure are both zero.
type Request struct {
	Method, URL string
	Type        string // "document", "script", "fetch", ...
	Status      int
	Failure     string // "ERR_CONNECTION_REFUSED"
	ID          int    // counts from 1; for [Session.Exchange]
}

// Network returns the session's last 500 requests, oldest first, and how many
// earlier ones were dropped.
func (s *Session) Network(ctx context.Context) (requests []Request, dropped int, err error) {
	err = s.do(ctx, "network", func(context.Context) error {
		var logged []logs.Request
		logged, dropped = s.window.Network().Latest()
		requests = convert(logged, func(r logs.Request) Request { return Request(r) })
		return nil
	})
	return requests, dropped, err
}

// A Query finds elements by one of CSS, Role, Label and Text. Names, labels and
// texts match in full if any element does, and else in part, whatever their case.
type Query struct {
	// CSS is a selector for the tab's own document and its open shadow roots.
	// It finds hidden elements too. The others find what shows, in every frame.
	CSS string
	// Role is an ARIA role, and Name, if not empty, the accessible name.
	Role, Name string
	// Label finds a control by its label, aria-label or placeholder.
	Label string
	// Text finds the innermost elements that show it.
	Text string
}

// A Match is an element that a [Query] found.
type Match struct {
	Ref, Role, Name string // Role is "generic" for an element that snapshots leave out
	Text, Value     string
	States          []string // as in a snapshot: "checked", "disabled"
	Visible         bool
}

// Query returns the elements that match, each with a ref, and their number. Of
// more than 200 in one document it returns 200, the visible ones first.
func (s *Session) Query(ctx context.Context, q Query) (matches []Match, count int, err error) {
	var path locator.Path
	for kind, text := range map[locator.Kind]string{locator.CSS: q.CSS, locator.Role: q.Role, locator.Label: q.Label, locator.Text: q.Text} {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if kind == locator.Role {
			text = q.Name
		}
		path = append(path, locator.Step{Kind: kind, Role: q.Role, Text: locator.Pattern(text)})
	}
	if len(path) != 1 || q.Name != "" && q.Role == "" {
		return nil, 0, fault.InvalidArgument.Errorf("give exactly one of a CSS selector, a role (with or without a name), a label and a text")
	}
	err = s.do(ctx, "query", func(ctx context.Context) (err error) {
		var found []drive.Match
		found, count, err = s.window.Reader().Locate(ctx, path, drive.WithRefs)
		matches = convert(found, func(m drive.Match) Match {
			return Match{m.Ref, m.Role, m.Name, m.Text, m.Value, m.States, m.Visible}
		})
		return err
	})
	return matches, count, err
}
