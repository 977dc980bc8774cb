package tools_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/live"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
)

const liveURL = "http://127.0.0.1:1/live/"

// handing returns the tools of a browser with a live view, and a way to call one and check its text.
func handing(t *testing.T, opts tools.Options) func(tool, arguments, says string) tools.Result {
	view, err := live.New(liveURL, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = view.Close() })
	opts.Link = view.Link
	set := tools.New(testbrowser.Open(t, &fake.Provider{}, browser.Config{}), &opts)
	return func(tool, arguments, says string) tools.Result {
		t.Helper()
		got := set.Call(t.Context(), "a", "browser_"+tool, []byte(arguments))
		if !strings.Contains(got.Text, says) {
			t.Errorf("%s %s: no %q in\n%s", tool, arguments, says, got.Text)
		}
		return got
	}
}

func TestAHandOffThatNobodyComesTo(t *testing.T) {
	call := handing(t, tools.Options{})
	call("handoff", `{}`, "INVALID_ARGUMENT: give a reason")
	if got := call("handoff", `{"reason": "Sign in"}`, liveURL+"#"); strings.Contains(got.Summary, liveURL) {
		t.Errorf("the summary has the link: %s", got.Summary)
	}
	call("snapshot", `{}`, "HANDED_OFF")
	call("wait", `{"ms": 1}`, "HANDED_OFF")
	call("wait", `{"handedBack": true, "text": "Hello"}`, "only with ms")
	call("wait", `{"handedBack": true, "ms": 600001}`, "0 to 600000")
	call("wait", `{"handedBack": true, "ms": 1}`, "ACTION_TIMEOUT: after 1ms, nobody has come")
	call("handoff", `{"takeBack": true}`, "URL: about:blank")
	call("wait", `{"handedBack": true}`, "URL: about:blank")
	call("batch", `{"steps": [{"action": "wait", "handedBack": true}]}`, "INVALID_ARGUMENT")
}

func TestAHookKeepsTheLinkFromTheModel(t *testing.T) {
	var sent []tools.Handoff
	call := handing(t, tools.Options{
		Approve: func(_ context.Context, p tools.Proposal) error {
			if p.Step.Action == "handoff" && p.Step.Text == "Pay" {
				return errors.New("not at night")
			}
			return nil
		},
		Deliver: func(_ context.Context, h tools.Handoff) error {
			if sent = append(sent, h); len(sent) == 1 {
				return fmt.Errorf("could not post %s", h.Link)
			}
			return nil
		},
	})
	results := []tools.Result{
		call("handoff", `{"reason": "Pay"}`, "NOT_APPROVED"),
		call("handoff", `{"reason": "Sign in"}`, "NOT_APPROVED: no person could be asked: could not post"),
		call("snapshot", `{}`, "URL: about:blank"),
		call("handoff", `{"reason": "Sign in"}`, "has been sent its link"),
	}
	if len(sent) != 2 || sent[1].Owner != "a" || sent[1].Reason != "Sign in" || sent[0].Link == sent[1].Link {
		t.Fatalf("the hook got %v", sent)
	}
	for _, h := range sent {
		if _, token, _ := strings.Cut(h.Link, "#"); strings.Contains(fmt.Sprint(results), token) {
			t.Errorf("%s is in %v", token, results)
		}
	}
}
