package drive

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/settle"
)

const subjectLimit = 200

// Measure returns a settled reading, as JSON, of each ref, target or CSS selector.
func (r Reader) Measure(ctx context.Context, subjects, styles []string) ([]json.RawMessage, error) {
	if len(subjects) == 0 || len(subjects) > subjectLimit {
		return nil, fault.InvalidArgument.Errorf("give 1 to %d refs or CSS selectors", subjectLimit)
	}
	styles = append([]string{}, styles...)
	refs := make([]string, len(subjects)) // "" for a selector
	for i, subject := range subjects {
		if !target.IsMarked(subject) {
			continue
		}
		var err error
		if refs[i], err = r.Resolve(ctx, subject); err != nil {
			return nil, err
		}
	}
	// Reading does not wait for a probe that overruns, and the window serves one call at a time.
	turn := make(chan struct{}, 1)
	defer func() { turn <- struct{}{} }()
	inTurn := func(ctx context.Context, f func(*Document) error) error {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			return r.documents.withMain(ctx, 0, f)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	fonts := func(ctx context.Context) error {
		for waiting := "fonts"; waiting != ""; {
			if err := inTurn(ctx, func(d *Document) (err error) {
				waiting, err = d.AwaitFonts(ctx, askAgain)
				return err
			}); err != nil {
				return IgnoreAfterInput(err) // the probe has words for a page that is leaving
			}
		}
		return nil
	}
	readings, err := settle.Reading(ctx, settle.SystemClock{}, fonts, func(ctx context.Context) (readings []json.RawMessage, err error) {
		err = inTurn(ctx, func(d *Document) (err error) {
			readings, err = r.measureOnce(ctx, d, subjects, refs, styles)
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
	return readings, asInvalid(err)
}

func (r Reader) measureOnce(ctx context.Context, main *Document, subjects, refs, styles []string) ([]json.RawMessage, error) {
	selectors := []inpage.Subject{}
	for i, subject := range subjects {
		if refs[i] == "" {
			selectors = append(selectors, inpage.Subject{Selector: subject})
		}
	}
	selected, err := main.Measure(ctx, selectors, styles)
	if err != nil {
		return nil, err
	}
	if selected.FontsLoading {
		return nil, settle.Blocker("fonts are loading")
	}
	readings := selected.Readings
	for i, ref := range refs {
		if ref == "" {
			continue
		}
		e, err := r.documents.element(ref)
		if err != nil {
			return nil, err
		}
		one, err := e.Doc.Measure(ctx, []inpage.Subject{{Target: &e.Target}}, styles)
		if err != nil {
			return nil, e.Explain(err)
		}
		readings = slices.Insert(readings, i, one.Readings[0])
	}
	for i := range readings {
		if readings[i], err = r.maskReading(readings[i]); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

func (r Reader) maskReading(reading json.RawMessage) (json.RawMessage, error) {
	var broken struct {
		Words []string `json:"broken_words"`
		In    string   `json:"broken_in"`
	}
	var fields map[string]any
	if err := errors.Join(json.Unmarshal(reading, &broken), json.Unmarshal(reading, &fields)); err != nil {
		return nil, err
	}
	delete(fields, "broken_in")
	fields["broken_words"] = r.opts.Secrets.MaskWords(broken.Words, broken.In)
	reading, err := json.Marshal(fields)
	return r.opts.Secrets.MaskJSON(reading), err
}
