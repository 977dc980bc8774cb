package inpage

import (
	"context"

	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/provider"
)

// A Match is an element that a path leads to.
type Match struct {
	ID                      int
	Role, Name, Text, Value string
	States                  []string
	Visible, Volatile       bool

	// These are details, for a test.
	Attributes map[string]string
	Focused    bool
	Password   string        // the value of a password field
	Box        provider.Rect // in its frame's viewport
}

// Query returns the first matches of a path, and how many there are.
func (r Reader) Query(ctx context.Context, path locator.Path, details bool) (matches []Match, count int, err error) {
	result, err := call[struct {
		Matches []Match
		Count   int
	}](ctx, r.script, "query", args{"path": path, "details": details})
	return result.Matches, result.Count, err
}

// Paths returns ways to an element, the plainest first.
func (r Reader) Paths(ctx context.Context, target Target) ([]locator.Path, error) {
	return call[[]locator.Path](ctx, r.script, "pathsTo", args{"target": target})
}

// Stored returns an item of localStorage, or nil.
func (r Reader) Stored(ctx context.Context, key string) (*string, error) {
	return call[*string](ctx, r.script, "storedItem", args{"key": key})
}

// A Likeness is a page without its scripts, that looks as another did at one moment.
type Likeness struct {
	URL, HTML string // both empty if the page is too large
}

// Likeness copies the document.
func (r Reader) Likeness(ctx context.Context) (Likeness, error) {
	return call[Likeness](ctx, r.script, "likeness", args{})
}

// SetFocus gives an element the focus, or takes it away.
func (a Actor) SetFocus(ctx context.Context, target Target, focused bool) error {
	method := "blurOf"
	if focused {
		method = "focusOn"
	}
	_, err := call[any](ctx, a.script, method, args{"target": target})
	return err
}

// TellTimes reports of each text whether it has a time in words, such as "yesterday", in the document's language.
func (r Reader) TellTimes(ctx context.Context, texts []string) ([]bool, error) {
	return call[[]bool](ctx, r.script, "tellTimes", args{"texts": texts})
}
