package observe_test

import (
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/observe"
	"github.com/browser/browser/provider"
)

func TestAnInteractionStoresTextAndNoPassword(t *testing.T) {
	url := testsite.New(t).Add("/", `<input id=word type=password oninput="s.textContent = 'Strong'"><p id=s>Empty</p>`)
	testbrowser.Any(t, func(t *testing.T, p provider.Provider) {
		o := observe.Observer{Browser: testbrowser.Open(t, p, browser.Config{}), Dir: t.TempDir()}
		got, outcome := o.Interact(t.Context(), url, observe.Action{Verb: "type", Value: "Tr0ub4dor", Selector: "#word"},
			observe.Action{Verb: "read", Selector: "#s"}, observe.Action{Verb: "read", Selector: "#word"})
		if stored := passed(t, outcome); strings.Contains(stored, "Tr0ub4dor") || got.Actions[0] != "type:***:#word" {
			t.Errorf("the password is in\n%s", stored)
		}
		if before, after := got.Before["#s"].Text, got.After["#s"].Text; before != "Empty" || after != "Strong" {
			t.Errorf("the text went from %q to %q", before, after)
		}
	})
}
