package tools_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/provider/fake"
	"github.com/browser/browser/tools"
)

func TestATurnStopsAtAFailedAction(t *testing.T) {
	set := tools.New(testbrowser.Open(t, &fake.Provider{}, browser.Config{}), nil)
	got := set.CallInOrder(t.Context(), "a", []tools.Request{
		{Name: "browser_find", Arguments: []byte(`{}`)},
		{Name: "browser_navigate", Arguments: []byte(`{"url": "http://127.0.0.1/first"}`)},
		{Name: "browser_click", Arguments: []byte(`{"ref": "e7"}`)},
		{Name: "browser_navigate", Arguments: []byte(`{"url": "http://127.0.0.1/second"}`)},
	})
	for i, want := range []error{browser.ErrInvalidArgument, nil, browser.ErrRefNotFound, browser.ErrCanceled} {
		if !errors.Is(got[i].Err, want) {
			t.Errorf("call %d: got %s, want %v", i+1, got[i].Text, want)
		}
	}
	if page := set.Call(t.Context(), "a", "browser_snapshot", nil).Text; !strings.Contains(page, "/first") {
		t.Errorf("the page is %s", page)
	}
}
