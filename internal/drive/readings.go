package drive

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
	"github.com/browser/browser/settle"
)

const (
	subjectLimit = 200
	// valueLimit bounds the JSON that an expression may return.
	valueLimit = 4 << 20
)

// Measure returns a settled reading, as JSON, of each ref or CSS selector.
func (w *Window) Measure(ctx context.Context, subjects, styles []string) ([]json.RawMessage, error) {
	if len(subjects) == 0 || len(subjects) > subjectLimit {
		return nil, fault.InvalidArgument.Errorf("give 1 to %d refs or CSS selectors", subjectLimit)
	}
	styles = append([]string{}, styles...)
	// Reading does not wait for a probe that overruns, and the window serves one call at a time.
	turn := make(chan struct{}, 1)
	defer func() { turn <- struct{}{} }()
	inTurn := func(ctx context.Context, f func(*document) error) error {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			return w.withMain(ctx, 0, f)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	fonts := func(ctx context.Context) error {
		for waiting := "fonts"; waiting != ""; {
			if err := inTurn(ctx, func(d *document) (err error) {
				waiting, err = call[string](ctx, d, "assets", inpage.Args{"patience": 500})
				return err
			}); err != nil {
				return sent(err) // the probe has words for a page that is leaving
			}
		}
		return nil
	}
	readings, err := settle.Reading(ctx, settle.SystemClock{}, fonts, func(ctx context.Context) (readings []json.RawMessage, err error) {
		err = inTurn(ctx, func(d *document) (err error) {
			readings, err = w.measure(ctx, d, subjects, styles)
			return err
		})
		if errors.Is(err, errNavigating) {
			err = settle.Blocker("a navigation is under way")
		}
		return readings, err
	})
	if errors.Is(err, settle.ErrNotSettled) {
		return nil, fault.NotSettled.Errorf("the page %w", err)
	}
	return readings, invalid(err)
}

func (w *Window) measure(ctx context.Context, main *document, subjects, styles []string) ([]json.RawMessage, error) {
	type result struct {
		Readings     []json.RawMessage
		FontsLoading bool
	}
	var selectors []inpage.Args
	for _, subject := range subjects {
		if !refForm.MatchString(subject) {
			selectors = append(selectors, inpage.Args{"selector": subject})
		}
	}
	selected, err := call[result](ctx, main, "measure", inpage.Args{"subjects": append([]inpage.Args{}, selectors...), "styles": styles})
	if err != nil {
		return nil, err
	}
	if selected.FontsLoading {
		return nil, settle.Blocker("fonts are loading")
	}
	readings := selected.Readings
	for i, subject := range subjects {
		if !refForm.MatchString(subject) {
			continue
		}
		e, err := w.element(subject)
		if err != nil {
			return nil, err
		}
		one, err := call[result](ctx, e.doc, "measure", inpage.Args{"subjects": []inpage.Args{{"target": e.binding()}}, "styles": styles})
		if err != nil {
			return nil, e.explain(err)
		}
		readings = slices.Insert(readings, i, one.Readings[0])
	}
	for i := range readings {
		readings[i] = w.maskJSON(readings[i])
	}
	return readings, nil
}

// invalid gives a code to a refusal that is about no element.
func invalid(err error) error {
	if errors.As(err, new(*inpage.Refusal)) && fault.Of(err) == "" {
		return fault.InvalidArgument.Errorf("%w", err)
	}
	return err
}

// Evaluate runs an expression in the page's own world, and waits for what it set going.
func (w *Window) Evaluate(ctx context.Context, expression string) (value json.RawMessage, err error) {
	err = w.act(ctx, func(ctx context.Context, t *tab) error {
		w.release()
		// A promise that never settles is no frozen page, so this has a limit of its own.
		limit := w.patience() - time.Second
		bounded, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		err := w.send(bounded, t, func(ctx context.Context) (err error) {
			value, err = t.page.Evaluate(ctx, expression)
			return err
		})
		var thrown provider.ScriptError
		switch {
		case errors.As(err, &thrown):
			return fault.EvaluateFailed.Errorf("%s", w.quote(string(thrown)))
		case errors.Is(err, provider.ErrDocumentGone):
			return fault.EvaluateFailed.Errorf("the page navigated before the expression had a value")
		case err != nil && ctx.Err() == nil && bounded.Err() != nil:
			w.locked(func() { w.interrupt(t, mainFrame, "the expression was stopped") })
			return fault.ActionTimeout.Errorf("the expression had no value after %v", limit)
		case len(value) > valueLimit:
			return fault.EvaluateFailed.Errorf("the value has %d bytes of JSON, and the limit is %d; return less", len(value), valueLimit)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return w.maskJSON(value), nil
}

// A Match is an element that a query found.
type Match struct {
	Ref, Role, Name string
	Text, Value     string
	States          []string
	Visible         bool
}

// Query returns the first matches of a query in the page, and how many there are.
func (w *Window) Query(ctx context.Context, query inpage.Args, inFrames bool) (matches []Match, count int, err error) {
	err = w.withMain(ctx, w.ActionTimeout, func(main *document) error {
		matches, count = nil, 0
		// Reading the page finds its frames, listeners and closed roots.
		roots, _, err := main.tree(ctx, 0)
		if err != nil {
			return err
		}
		documents := []*document{main}
		walk(roots, func(n *refs.Node) {
			if d := read(w, func() *document { return w.documents[n.Target.Document] }); inFrames && d != nil && !slices.Contains(documents, d) {
				documents = append(documents, d)
			}
		})
		for _, d := range documents {
			found, total, err := w.queryIn(ctx, d, query)
			if err != nil && (d == main || !isPassing(err)) {
				return err
			}
			matches, count = append(matches, found...), count+total
		}
		return nil
	})
	return matches, count, invalid(err)
}

func (w *Window) queryIn(ctx context.Context, d *document, query inpage.Args) (matches []Match, count int, err error) {
	result, err := call[struct {
		Count   int
		Matches []struct {
			Match
			ID       int
			Volatile bool
		}
	}](ctx, d, "query", query)
	for _, found := range result.Matches {
		m := found.Match
		m.Ref = w.Table.Ref(&refs.Node{
			Element: refs.Element{Role: m.Role, Name: m.Name}, Target: refs.Target{Document: d.id, Node: found.ID}, Volatile: found.Volatile,
		})
		m.Name, m.Text, m.Value = w.Secrets.Mask(m.Name), w.Secrets.Mask(m.Text), w.Secrets.Mask(m.Value)
		matches = append(matches, m)
	}
	return matches, result.Count, err
}

// maskJSON masks the strings, keys and numbers of a JSON value, and keeps it valid.
func (w *Window) maskJSON(data json.RawMessage) json.RawMessage {
	return jsonAtom.ReplaceAllFunc(data, func(atom []byte) []byte {
		text := string(atom)
		_ = json.Unmarshal(atom, &text) // a number stays as it is
		masked := w.Secrets.Mask(text)
		if masked == text {
			return atom
		}
		quoted, _ := json.Marshal(masked)
		return quoted
	})
}

var jsonAtom = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)
