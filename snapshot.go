package browser

import (
	"cmp"
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/refs"
)

// A Snapshot is a view of a page, with a ref for each control. Its String
// method gives the text for a model, and its Lookup method finds a ref for a program. It has:
//
//	URL, Title string
//	Status     int         // the HTTP status of its document, or 0
//	Notes      []string    // what else the reader must know: a dialog, a blocked request, work that is pending
//	Lines      []refs.Line // each with Role, Name, States, Value, URL, Ref and Depth
//	Truncated  bool        // the page has more than Lines shows
//	Effects                // embedded
type Snapshot = refs.Snapshot

// Effects are the downloads, dialogs, toasts and tabs that the notes of a [Snapshot] tell of:
//
//	Downloads     []refs.Download // each with Name and Path
//	Dialogs       []refs.Dialog   // answered without the caller; each with Type and Message
//	OpenDialog    *refs.Dialog    // waits for Session.AnswerDialog
//	Toasts        []string        // came and went
//	NewTab        bool
//	ScriptStopped bool
type Effects = refs.Effects

// SnapshotOptions narrow or widen a snapshot.
type SnapshotOptions struct {
	// InteractiveOnly leaves out what has no ref.
	InteractiveOnly bool
	// Ref limits the snapshot to that element and what is in it.
	Ref string
	// MaxChars, if not zero, is the only bound, and names and texts stay whole.
	MaxChars int
}

// Snapshot returns the current tab as it is now. The options may be nil.
func (s *Session) Snapshot(ctx context.Context, opts *SnapshotOptions) (*Snapshot, error) {
	lens := session.Lens(*cmp.Or(opts, &SnapshotOptions{}))
	if lens.MaxChars < 0 {
		return nil, fault.InvalidArgument.Errorf("maxChars cannot be negative")
	}
	return s.engine().Snapshot(ctx, lens)
}

// Find returns the lines of the whole page that contain text, whatever its case,
// each with a ref. A role that is not empty must match too. A note says
// if a part of the page was cut, and so not searched.
func (s *Session) Find(ctx context.Context, text, role string) (*Snapshot, error) {
	if strings.TrimSpace(text) == "" && role == "" {
		return nil, fault.InvalidArgument.Errorf("give a text or a role to find")
	}
	return s.engine().Find(ctx, text, role)
}

// Read returns what the page shows as Markdown, or what an element does if ref is not empty.
func (s *Session) Read(ctx context.Context, ref string) (string, error) {
	return session.Read(ctx, s.engine(), "read", func(ctx context.Context, w *drive.Window) (string, error) {
		return w.Reader().Markdown(ctx, ref)
	})
}

// HTML returns the page's markup as it is now, or an element's if ref is not empty. What is in frames and shadow roots is not a part of it.
func (s *Session) HTML(ctx context.Context, ref string) (string, error) {
	return session.Read(ctx, s.engine(), "html", func(ctx context.Context, w *drive.Window) (string, error) {
		return w.Reader().HTML(ctx, ref)
	})
}

// A Query finds elements by one of CSS, Role, Label and Text. Names, labels and
// texts match in full if any element does, and else in part, whatever their case.
type Query struct {
	// CSS is a selector for the tab's own document and its open shadow roots.
	// It finds hidden elements too. The others find what shows, in every frame.
	CSS string
	// Role is an ARIA role, and Name, if not empty, the accessible name.
	Role, Name string
	// Label finds a control by its label, aria-label or placeholder, and failing that anything else that is labelled.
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
	Attributes      map[string]string // as they are written, so a URL may be relative
}

// Query returns all the elements that match, in their order and each with a ref, and their number.
// It does not wait for one. To read thousands, [Session.EvaluateInto] is quicker.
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
	matches, err = session.Read(ctx, s.engine(), "query", func(ctx context.Context, w *drive.Window) ([]Match, error) {
		found, total, err := w.Reader().Locate(ctx, path, drive.WithRefs, drive.All)
		count = total
		return convert(found, func(m drive.Match) Match {
			return Match{m.Ref, m.Role, m.Name, m.Text, m.Value, m.States, m.Visible, m.Attributes}
		}), err
	})
	return matches, count, err
}
