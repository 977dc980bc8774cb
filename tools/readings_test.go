package tools

import (
	"strconv"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/provider"
)

func TestReadingsAreBounded(t *testing.T) {
	var r readings
	for i := range readingLimit + 1 {
		r.keep(reading{owner: strconv.Itoa(i), text: []rune("x")})
	}
	if len(r.kept) != readingLimit || r.take("0").text != nil {
		t.Errorf("%d readings are kept, or the oldest is", len(r.kept))
	}
	r.keep(reading{owner: "full", text: make([]rune, readingCharsLimit)})
	r.keep(reading{owner: "over", text: make([]rune, readingCharsLimit+1)})
	if len(r.kept) != 1 || r.kept[0].owner != "full" {
		t.Errorf("%d readings are kept", len(r.kept))
	}
}

func TestLaterPartsComeFromOneReading(t *testing.T) {
	testbrowser.Any(t, func(t *testing.T, p provider.Provider) {
		b := testbrowser.Open(t, p, browser.Config{AllowEvaluate: true})
		set := New(b, nil)
		call := func(name, arguments, want string, kept int) {
			t.Helper()
			if r := set.Call(t.Context(), "a", "browser_"+name, []byte(arguments)); !strings.Contains(r.Text, want) || len(set.readings.kept) != kept {
				t.Fatalf("%s %s: %d readings are kept after %.100s", name, arguments, len(set.readings.kept), r.Text)
			}
		}
		grow := func() { // without a call of the set
			t.Helper()
			s, err := b.Session(t.Context(), "a", nil)
			if err == nil {
				_, err = s.Evaluate(t.Context(), `text.append('x')`)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		call("navigate", `{"url": "`+testsite.New(t).Add("/", "<p id=text>"+strings.Repeat("x", 50_000))+`"}`, "URL", 0)
		call("read", `{}`, "of 50000", 1)
		grow()
		call("read", `{"offset": 20000}`, "of 50000", 1)
		call("read", `{"offset": 40000}`, "of 50000", 0)
		call("read", `{"offset": 20000}`, "of 50001", 1)
		grow()
		call("read", `{}`, "of 50002", 1)
		call("read", `{"offset": 20000, "ref": "e99"}`, "REF_NOT_FOUND", 0)
		call("read", `{}`, "of 50002", 1)
		call("tabs", `{}`, "tab 0", 0)
		call("read", `{}`, "of 50002", 1)
		if err := set.Release(t.Context(), "a"); err != nil || len(set.readings.kept) != 0 {
			t.Errorf("after Release: %v, and %d readings", err, len(set.readings.kept))
		}
	})
}
