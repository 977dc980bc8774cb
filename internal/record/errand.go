package record

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/replay"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

// patience, in milliseconds, is what an expected change gets after its action, which has waited already.
const patience = 5000

// An errand is a recording as the steps of a batch.
type errand struct {
	*held
	steps []action.Step
}

// newErrand leaves an earlier errand as it is, and then takes the next free name. Each starts without a login, so none can follow another.
func newErrand(path string) (e *errand, note string, err error) {
	e = new(errand)
	for name, n := path, 2; ; name, n = fmt.Sprintf("%s-%d.json", strings.TrimSuffix(path, ".json"), n), n+1 {
		if e.held, err = hold(name); err != nil || len(bytes.TrimSpace(e.written)) == 0 {
			return e, note, err
		}
		if _, err := replay.Read[string, string](bytes.NewReader(e.written)); err != nil && name == path {
			return nil, "", fmt.Errorf("%s exists, and is no recording (%w); name another file", path, err)
		}
		note = fmt.Sprintf("%s has an earlier recording, so this one goes to %s-%d.json", filepath.Base(path), strings.TrimSuffix(filepath.Base(path), ".json"), n)
	}
}

// An errandStep is a step of an errand.
type errandStep struct {
	*errand
	*Begun
	index       int // of the steps, at which its own begin
	subject     *refs.Node
	ref, to     string // targets; "" if there is none
	subjectsRow []string
}

func (e *errand) begin(ctx context.Context, begun *Begun, ref, to string) func(context.Context, view) error {
	b := &errandStep{errand: e, Begun: begun, index: len(e.steps), subjectsRow: begun.rowNames(ctx, ref)}
	if b.subject = b.before.Node(b.page.TargetOf(ref)); b.subject != nil {
		b.ref = b.before.Describe(b.subject, b.subjectsRow, b.mayWrite)
	}
	if end := b.before.Node(b.page.TargetOf(to)); end != nil {
		b.to = b.before.Describe(end, b.rowNames(ctx, to), b.mayWrite)
	}
	return b.add
}

func (b *errandStep) add(ctx context.Context, after view) (err error) {
	b.steps = b.steps[:b.index]
	step, reason := b.repeated(after)
	if reason != "" {
		step = action.Step{}
		step.Action, err = b.stop(reason)
	}
	if b.index == 0 && step.URL == "" {
		if !strings.HasPrefix(b.before.URL, "http") {
			return err
		}
		b.steps = []action.Step{{Action: "navigate", URL: b.vault.InData().Mask(b.before.URL)}} // in a browser that was attached to
	}
	b.steps = append(b.steps, step)
	for _, accept := range b.answers {
		b.steps = append(b.steps, action.Step{Action: "dialog", Accept: accept})
	}
	if b.steps = append(b.steps, b.waits(ctx, after)...); len(b.steps) > action.BatchLimit {
		err = fmt.Errorf("it has more than the %d steps that one replay takes", action.BatchLimit)
	}
	return errors.Join(err, b.replace(replay.Encode(b.steps)))
}

// repeated returns the step as it can be done again, or why it cannot.
func (b *errandStep) repeated(after view) (step action.Step, obstacle string) {
	step = b.step
	for _, text := range []*string{&step.Text, &step.TextGone, &step.Expression} {
		*text = b.vault.Mask(*text)
	}
	if step.URL != "" {
		step.URL = address.Complete(step.URL, b.before.URL)
		// Only the first address is then to be edited for another server.
		if current, _ := url.Parse(b.before.URL); b.index > 0 {
			step.URL = relative(step.URL, current)
		}
	}
	if step.Action == "wait" {
		// Its element was not there to be described, so the caller's words stay unless they cannot.
		if action.Wire[string, string](step).CheckStored() != nil || !b.mayWrite(step.Ref) {
			step.Ref, step.MS = "", cmp.Or(min(step.MS, patience), patience)
		}
		return step, ""
	}
	switch step.Ref, step.To = b.ref, b.to; {
	case b.step.Ref != "" && b.ref == "" || b.step.To != "" && b.to == "":
		return step, "no target finds its element"
	case !step.IsKnown():
		return step, "no step stands for it"
	case b.hasSecret(address.WithoutPassword(step.URL)) || step.Expression != b.step.Expression:
		return step, "it has a secret where none is filled in"
	}
	// A click that clears a mark must find it there, or it would set it.
	if now := b.subjectIn(after); now != nil && !target.IsCounted(b.ref) {
		for _, state := range toggled(b.subject.States, now.States) {
			if state != "expanded" && state != "selected" && slices.Contains(b.subject.States, state) {
				step.Ref = target.WithProperty(step.Ref, state)
			}
		}
	}
	return step, ""
}

func (b *errandStep) hasSecret(address string) bool {
	return secrets.HasPlaceholder(b.vault.InData().Mask(address))
}

func (b *errandStep) subjectIn(after view) *refs.Node {
	if b.subject == nil || after.URL != b.before.URL {
		return nil
	}
	return after.Node(b.subject.Target)
}

// waits returns steps that pass now, and did not before the step.
func (b *errandStep) waits(ctx context.Context, after view) (steps []action.Step) {
	if after.URL == "" || b.step.Action == "wait" {
		return nil
	}
	expect := func(source string) bool {
		tells := after.Has(source) && !b.before.Has(source)
		if tells {
			steps = append(steps, action.Step{Action: "wait", Ref: source, MS: patience})
		}
		return tells
	}
	if now := b.subjectIn(after); now != nil && !target.IsCounted(b.ref) {
		for _, state := range toggled(b.subject.States, now.States) {
			expect(target.WithProperty(b.ref, state))
		}
		// A fill reads its own text back.
		if !b.entersText() && len(now.Value) <= longestText && b.isRepeatable(ctx, now.Value) {
			expect(target.WithProperty(b.ref, "value="+strconv.Quote(now.Value)))
		}
	}
	b.onTexts(ctx, after, len(steps) > 0 || b.entersText(), func(t text, came bool) bool {
		for _, words := range []string{b.lastingPart(t.name), t.name} {
			if drive.Shows(b.before.Page.Page, words) == came || drive.Shows(after.Page.Page, words) != came {
				continue
			}
			step := action.Step{Action: "wait", Text: words, MS: patience}
			if !came {
				step.Text, step.TextGone = "", words
			}
			steps = append(steps, step)
			return true
		}
		return came && expect(target.Of(t.role, t.name))
	})
	return steps
}

// lastingPart returns the longest part of a text that has no number which the app has handed out, as in "Order 17 was placed".
func (b *errandStep) lastingPart(text string) (longest string) {
	known := numbersIn(strings.Join(append([]string{b.typed, b.ref}, b.subjectsRow...), " "))
	if !slices.ContainsFunc(numbersIn(text), func(number string) bool { return !slices.Contains(known, number) }) {
		return text
	}
	for part := range strings.FieldsFuncSeq(text, unicode.IsDigit) {
		if part = strings.TrimSpace(part); len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

func numbersIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}
