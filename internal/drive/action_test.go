package drive

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/browser/browser/internal/egress"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// A scripted provider has one tab with one button, e1. Each call takes the next
// of the replies listed for its name; the last is repeated.
type scripted struct {
	provider.Browser
	emit func(provider.Event)

	mu      sync.Mutex
	replies map[string][]string
	calls   []string
}

// Replies that are more than the script's JSON.
const (
	opensDialog = "dialog"
	freezes     = "freeze"
	fails       = "fail"
)

func (s *scripted) reply(ctx context.Context, name string) (string, error) {
	s.mu.Lock()
	s.calls = append(s.calls, name)
	reply, list := "{}", s.replies[name]
	if len(list) > 0 {
		reply, s.replies[name] = list[0], list[min(1, len(list)-1):]
	}
	s.mu.Unlock()
	switch reply {
	case fails:
		return "", errors.New("broken")
	case opensDialog:
		s.emit(provider.Event{Page: "tab", Detail: provider.Dialog{Type: "confirm"}})
		fallthrough
	case freezes:
		<-ctx.Done()
		return "", ctx.Err()
	}
	return reply, nil
}

func (s *scripted) NewContext(_ context.Context, opts provider.ContextOptions) (provider.Context, error) {
	s.emit = opts.OnEvent
	return scriptedContext{s: s}, nil
}

type scriptedContext struct {
	provider.Context
	s *scripted
}

func (scriptedContext) Close(context.Context) error { return nil }

func (c scriptedContext) NewPage(context.Context) (provider.Page, error) {
	page := scriptedPage{s: c.s}
	c.s.emit(provider.Event{Page: "tab", Detail: provider.PageOpened{Page: page}})
	return page, nil
}

type scriptedPage struct {
	provider.Page
	s *scripted
}

func (scriptedPage) ID() provider.PageID         { return "tab" }
func (scriptedPage) Close(context.Context) error { return nil }

func (scriptedPage) Frames(context.Context) ([]provider.FrameID, error) {
	return []provider.FrameID{"top"}, nil
}

func (p scriptedPage) Script(context.Context, provider.FrameID) (provider.Script, error) {
	return scriptedScript{s: p.s}, nil
}

func (p scriptedPage) Click(ctx context.Context, _ provider.Point, _ provider.Button, _ int) error {
	_, err := p.s.reply(ctx, "click")
	return err
}

func (p scriptedPage) Interrupt(ctx context.Context, _ provider.FrameID) error {
	_, err := p.s.reply(ctx, "interrupt")
	return err
}

type scriptedScript struct {
	provider.Script
	s *scripted
}

func (s scriptedScript) Call(ctx context.Context, method, _ string, _ ...provider.NodeID) (string, error) {
	return s.s.reply(ctx, method)
}

func (s *scripted) open(t *testing.T) *Window {
	t.Helper()
	policy, _ := egress.New(egress.Rules{})
	vault := new(secrets.Vault)
	w, err := Open(t.Context(), s, Options{
		Provider: "scripted", ActionTimeout: time.Second, NavigationTimeout: time.Second, Policy: policy, Secrets: vault,
		Log: slog.New(slog.DiscardHandler), Table: new(refs.Table), Notes: notes.New(vault.Excerpt), Clipboard: new(Clipboard),
	})
	if err == nil {
		err = w.documents.withMain(t.Context(), 0, func(d *Document) error {
			w.opts.Table.Ref(&refs.Node{Element: refs.Element{Role: "button", Name: "Go"}, Target: refs.Target{Document: d.id, Node: 1}})
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close(context.WithoutCancel(t.Context())) })
	return w
}

func clickAndVerify(s *scripted) *Action {
	return &Action{
		Ref: "e1",
		Aim: func(ctx context.Context, r *Run) error {
			r.GuardPress()
			_, err := r.Element.Aim(ctx, inpage.AimOptions{})
			return err
		},
		Send: func(ctx context.Context, r *Run) error {
			return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
				return page.Click(ctx, provider.Point{}, provider.Left, 1)
			})
		},
		Verify: func(ctx context.Context, _ *Run) (*Action, error) {
			reply, err := s.reply(ctx, "verify")
			if reply == "again" {
				return clickAndVerify(s), nil
			}
			return Done, err
		},
	}
}

func TestTheRunner(t *testing.T) {
	const (
		fine, missed, loading = `{}`, `{"result":{"missed":true}}`, `{"result":{"loading":true,"isNew":true}}`
		covered, gone         = `{"refusal":{"kind":"covered","reason":"a banner"}}`, `{"refusal":{"kind":"gone","reason":"covered in name only"}}`
		once                  = "aim arm click probe"
	)
	for name, c := range map[string]struct {
		replies map[string][]string
		calls   string // with repeats in a row left out
		says    string // the error, or else the notes
	}{
		"the stages run in order":     {nil, once + " verify", ""},
		"a cover is waited out":       {map[string][]string{"aim": {covered, covered, fine}}, once + " verify", ""},
		"a cover that stays":          {map[string][]string{"aim": {covered}}, "aim", `NOT_ACTIONABLE: e1 (button "Go"): a banner; close that or deal with it first`},
		"the kind decides, not words": {map[string][]string{"aim": {gone, fine}}, "aim", `REF_NOT_FOUND: e1 (button "Go"): covered in name only; take a new snapshot`},
		"a kept press is aimed again": {map[string][]string{"probe": {missed, fine}}, once + " " + once + " verify", ""},
		"input is never repeated":     {map[string][]string{"click": {fails, fine}}, "aim arm click", "broken"},
		"a dialog is an effect":       {map[string][]string{"click": {opensDialog}}, "aim arm click", ""},
		"a further action follows":    {map[string][]string{"verify": {"again", fine}}, once + " verify " + once + " verify", ""},
		"pending work is noted":       {map[string][]string{"probe": {loading}}, once + " verify", "still pending after 5s: the page's load event"},
		"a frozen page is replaced": {map[string][]string{"probe": {freezes}}, once + " interrupt",
			"PAGE_UNRESPONSIVE: the page does not answer, and its tab was replaced by a blank one; navigate to go on"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &scripted{replies: c.replies}
				w := s.open(t)
				sent, err := w.Run(t.Context(), clickAndVerify(s))
				says := strings.Join(w.opts.Notes.Take(), "; ")
				if err != nil {
					says = err.Error()
				}
				s.mu.Lock() // a stop is sent in the background
				defer s.mu.Unlock()
				if calls := strings.Join(slices.Compact(s.calls), " "); calls != c.calls || says != c.says {
					t.Errorf("got %q after %q, want %q after %q", says, calls, c.says, c.calls)
				}
				if sent != slices.Contains(s.calls, "click") {
					t.Errorf("sent is %v after %v", sent, s.calls)
				}
			})
		})
	}
}

func TestAPressThatAlwaysMissesTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &scripted{replies: map[string][]string{"probe": {`{"result":{"missed":true}}`}}}
		action := clickAndVerify(s)
		action.Send = func(ctx context.Context, _ *Run) error { return Pause(ctx, 20*time.Millisecond) }
		if sent, err := s.open(t).Run(t.Context(), action); sent || !errors.Is(err, fault.ActionTimeout) || slices.Contains(s.calls, "verify") {
			t.Errorf("got %v after %v", err, s.calls)
		}
	})
}

func TestOnlyAnElementThatHasGoneCanShowThatSendSentNothing(t *testing.T) {
	for kind, want := range map[inpage.RefusalKind]bool{inpage.Gone: false, inpage.Refused: true} {
		sent, err := new(scripted).open(t).Run(t.Context(), &Action{Ref: "e1", Send: func(context.Context, *Run) error {
			return UnsentIfGone(&inpage.Refusal{Kind: kind})
		}})
		if sent != want || fault.Of(err) == "" {
			t.Errorf("%s: sent is %v, with %v", kind, sent, err)
		}
	}
}

func TestAMissingCapabilityNamesItsProvider(t *testing.T) {
	sent, err := new(scripted).open(t).Run(t.Context(), &Action{Send: func(_ context.Context, r *Run) error {
		_, err := Capability[interface{ Fly() }](r, provider.Gap("fly"))
		return err
	}})
	if err = fault.Cannot("scripted", err); sent || !errors.Is(err, fault.Unsupported) || err.Error() != "UNSUPPORTED: the scripted provider cannot fly" {
		t.Error(err)
	}
}
