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

// Offers are the elements that the steps of a path may find, by numbers that hold until the next call.
type Offers struct {
	Offers  [][]locator.Offer[int] // for each search
	Parents []int                  // by number; -1 for none
	Subject int                    // the number of the node that was asked for, or -1
}

// Offers returns the elements for some searches. With strict, a role that does not exist is refused.
func (r Reader) Offers(ctx context.Context, searches []locator.Search, strict bool, subject int) (Offers, error) {
	all := make([]args, len(searches))
	for i, s := range searches {
		all[i] = args{"kind": s.Kind, "role": s.Role, "words": s.Text.Part(), "needsName": s.Text != "", "needsContent": s.NeedsContent}
	}
	return call[Offers](ctx, r.script, "offers", args{"searches": all, "strict": strict, "subject": subject})
}

// Describe returns the first of some elements on offer. It refuses, as [Blocked], if one has left the page since.
func (r Reader) Describe(ctx context.Context, numbers []int, details bool) ([]Match, error) {
	return call[[]Match](ctx, r.script, "describeOffers", args{"numbers": numbers, "details": details})
}

// Paths returns the element of a target, and ways that may lead to it, the plainest first. They call its row by the first of the names that they can.
func (r Reader) Paths(ctx context.Context, target Target, rowNames []string) (id int, paths []locator.Path, err error) {
	result, err := call[struct {
		ID    int
		Paths []locator.Path
	}](ctx, r.script, "pathsTo", args{"target": target, "rowNames": rowNames})
	return result.ID, result.Paths, err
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
