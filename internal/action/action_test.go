package action

import (
	"reflect"
	"strings"
	"testing"

	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/provider"
)

func newScope(to destination) *Scope {
	vault := new(secrets.Vault)
	return &Scope{Vault: vault, Passwords: new(secrets.Passwords), Notes: notes.New(vault.Excerpt), destination: to}
}

func decode(s Step) Action { return Wire[string, string](s).Decode() }

// fullSteps give each action every argument that it takes.
func fullSteps() []Step {
	one := 1.0
	return []Step{
		{Action: "navigate", URL: "http://a.test/", WaitFor: "networkidle"}, {Action: "open_tab", URL: "http://a.test/", WaitFor: "load"},
		{Action: "back"}, {Action: "forward"}, {Action: "reload"}, {Action: "switch_tab", Index: 1}, {Action: "close_tab", Index: 1},
		{Action: "click", Ref: "e1", Button: "right", Double: true, Count: 2, Modifiers: []string{"Shift"}},
		{Action: "click_at", Ref: "e1", X: 1, Y: 2, Button: "right", Double: true, Count: 2, Modifiers: []string{"Shift"}},
		{Action: "hover", Ref: "e1", Corner: true}, {Action: "hover", Ref: "e1", X: 1, Y: 2},
		{Action: "drag", Ref: "e1", FromX: &one, FromY: &one, To: "e2", X: 1, Y: 2, Via: []provider.Point{{X: 3}}},
		{Action: "fill", Ref: "e1", Text: "tea", Slowly: true}, {Action: "type", Ref: "e1", Text: "tea"}, {Action: "select_text", Ref: "e1", Text: "tea"},
		{Action: "press", Ref: "e1", Key: "a"}, {Action: "scroll", Ref: "e1", Direction: "up", Amount: 9},
		{Action: "upload", Ref: "e1", Paths: []string{"a"}}, {Action: "resize", Width: 1, Height: 2}, {Action: "dialog", Accept: true, Text: "tea"},
		{Action: "wait", Text: "a", TextGone: "b", MS: 9}, {Action: "evaluate", Ref: "e1", Expression: "1"},
	}
}

func TestAnActionGivesBackTheStepThatItCameFrom(t *testing.T) {
	for _, step := range fullSteps() {
		a := decode(step)
		if _, stray := a.(withStray); stray || !step.IsKnown() || a.Check() != nil {
			t.Errorf("%+v gave %+v, and the error %v", step, a, a.Check())
		}
		if got := a.Redacted(newScope(plainField)); !reflect.DeepEqual(got, step) {
			t.Errorf("got %+v, want %+v", got, step)
		}
	}
}

func TestAnArgumentThatAnActionDoesNotTakeIsNoted(t *testing.T) {
	for want, step := range map[string]Step{
		"fill takes no key, so that was ignored":     {Action: "fill", Ref: "e1", Key: "new text"},
		"click takes no x or y, so that was ignored": {Action: "click", Ref: "e1", X: 1, Y: 2, Corner: true},
		"": {Action: "click_at", Corner: true, Paths: []string{}},
	} {
		scope := newScope(unknown)
		_, err := decode(step).Plan(scope)
		if got := strings.Join(scope.Notes.Take(), "; "); err != nil || got != want {
			t.Errorf("got %q and the error %v, want %q", got, err, want)
		}
	}
}

func TestAnUnknownActionFailsItsCheck(t *testing.T) {
	if err := decode(Step{Action: "focus"}).Check(); err == nil || err.Error() != `INVALID_ARGUMENT: there is no action "focus"` {
		t.Error(err)
	}
}

func TestRedacted(t *testing.T) {
	for _, c := range []struct {
		action Action
		to     destination
		want   string // the step's URL, text or key
		plain  bool
	}{
		{Fill{Text: "hunter2"}, passwordField, "{{secret:PASSWORD}}", false},
		{Fill{Text: "hunter2"}, unknown, "(hidden)", false},
		{Fill{Text: "Assam"}, plainField, "Assam", true},
		{Fill{}, passwordField, "", true},
		{Type{Text: "hunter2\n"}, passwordField, "{{secret:PASSWORD}}\n", false},
		{AtOnce{Type{Text: "abc{{secret:pin}}"}}, passwordField, "{{secret:PASSWORD}}{{secret:pin}}", false},
		{Press{Key: "h"}, passwordField, "{{secret:PASSWORD}}", false},
		{Press{Key: "Shift+h"}, passwordField, "{{secret:PASSWORD}}", false},
		{Press{Key: "Shift+h"}, unknown, "(hidden)", false},
		{Press{Key: "space"}, unknown, "(hidden)", false},
		{Press{Key: "hunter2"}, unknown, "(hidden)", false},
		{Press{Key: "h"}, plainField, "h", true},
		{Press{Key: "Enter"}, unknown, "Enter", true},
		{Press{Key: "Control+a"}, unknown, "Control+a", true},
		{Navigate{URL: "http://kim:hunter2@a.test/"}, unknown, "http://kim:{{secret:PASSWORD}}@a.test/", false},
		{OpenTab{URL: "http://kim:hunter2@a.test/"}, unknown, "http://kim:{{secret:PASSWORD}}@a.test/", false},
		{Navigate{URL: "kim:hunter2@a.test"}, unknown, "kim:(hidden)@a.test", false},
		{Navigate{URL: "http://a.test:80/to:kim@b.test"}, unknown, "http://a.test:80/to:kim@b.test", true},
	} {
		scope := newScope(c.to)
		if step := c.action.Redacted(scope); step.URL+step.Text+step.Key != c.want || scope.Withheld() == c.plain {
			t.Errorf("%+v gave %+v, withheld: %v", c.action, step, scope.Withheld())
		}
	}
}
