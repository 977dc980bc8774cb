package inpage

import (
	"context"
	"slices"

	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/provider"
)

// A Match is an element that a path leads to.
type Match struct {
	ID                      int
	Role, Name, Text, Value string
	States                  []string
	Visible, Volatile       bool
	Attributes              map[string]string

	// These are details, for a test.
	Values             []string // as a person sees it, and as a form sends it; none unless it is a field
	Checkable, Focused bool
	PassesMouse        bool          // to what lies behind it
	Password           string        // the value of a password field
	Box                provider.Rect // in its frame's viewport
	Control            *Match        // that it is a part or a label of; may be nil
}

// Offers are the elements that the steps of a path may find, by numbers that hold until the next call. The document's own is -1.
type Offers struct {
	Offers  [][]locator.Offer[int] // for each search
	Parents []int                  // by number
	Subject int                    // the number of the node that was asked for, or -1
	// Hosts tells of each frame that was asked for what it is in, and whether a modal dialog is in front of it.
	Hosts []struct {
		Nearest int
		Behind  bool
	}
}

// Offers returns the elements for some searches. With strict, a role that does not exist is refused. Hosts are the nodes of frames.
func (r Reader) Offers(ctx context.Context, searches []locator.Search, strict bool, subject int, hosts []int) (Offers, error) {
	all := make([]args, len(searches))
	for i, s := range searches {
		all[i] = args{"kind": s.Kind, "role": s.Role, "words": s.Text.Part(), "needsName": s.Text != "", "needsContent": s.NeedsContent, "nested": s.Nested}
	}
	return call[Offers](ctx, r.script, "offers", args{"searches": all, "strict": strict, "subject": subject, "hosts": append([]int{}, hosts...)})
}

// describedAtOnce keeps one call well short of counting as a frozen page.
const describedAtOnce = 2000

// Describe returns some elements on offer. It refuses, as [Blocked], if one has left the page since.
func (r Reader) Describe(ctx context.Context, numbers []int, details bool) (all []Match, err error) {
	for some := range slices.Chunk(numbers, describedAtOnce) {
		described, err := call[[]Match](ctx, r.script, "describeOffers", args{"numbers": some, "details": details, "more": len(all)+len(some) < len(numbers)})
		if err != nil {
			return nil, err
		}
		all = append(all, described...)
	}
	return all, nil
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
