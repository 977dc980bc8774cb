package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/record"
	"github.com/browser/browser/refs"
)

func errandAt(t *testing.T, path string) *take {
	t.Helper()
	k := newTake(t, path, record.SessionOptions{})
	k.must(action.Step{Action: "navigate", URL: site + "/"}, func() { k.url = site + "/" })
	return k
}

func TestAnErrandHasTargetsAndWaitsForWhatChanged(t *testing.T) {
	k := errandAt(t, filepath.Join(t.TempDir(), "errand.json"))
	show := func(role, text string) func() {
		return func() { k.elements = append(k.elements, refs.Element{Role: role, Name: text}) }
	}
	k.must(action.Step{Action: "fill", Ref: "Tea", Text: "hunter2"}, nil)
	k.must(action.Step{Action: "click", Ref: "Milk"}, func() { k.elements[2].States = []string{"checked"} })
	k.must(action.Step{Action: "click", Ref: "Milk"}, func() { k.elements[2].States = nil })
	k.must(action.Step{Action: "press", Key: "Enter"}, show("status", "Order 417 has been placed"))
	k.must(action.Step{Action: "navigate", URL: site + "/orders"}, show("link", "Order"))
	k.must(action.Step{Action: "back"}, func() { k.elements = k.elements[:3] })
	if err := k.do(action.Step{Action: "click", Ref: "Gone"}, nil); !strings.Contains(fmt.Sprint(err), "no target finds") {
		t.Errorf("got %v", err)
	}
	const want = `
    {"action":"fill","ref":"textbox \"Tea\"","text":"{{secret:api-key}}"},
    {"action":"click","ref":"checkbox \"Milk\""},
    {"action":"wait","ref":"checkbox \"Milk\" [checked]","ms":5000},
    {"action":"click","ref":"checkbox \"Milk\" [checked]"},
    {"action":"press","key":"Enter"},
    {"action":"wait","text":"has been placed","ms":5000},
    {"action":"navigate","url":"/orders"},
    {"action":"wait","ref":"link \"Order\"","ms":5000},
    {"action":"back"},
    {"action":"wait","textGone":"has been placed","ms":5000},
    {"action":"write the click that was made here: no target finds its element"}
  ]`
	if got, _ := os.ReadFile(k.path); !strings.Contains(string(got), want) {
		t.Errorf("got\n%s", got)
	}
}

func TestNoFileIsLostToAnErrand(t *testing.T) {
	dir := t.TempDir()
	first := errandAt(t, filepath.Join(dir, "errand.json"))
	second := errandAt(t, first.path)
	second.must(action.Step{Action: "back"}, nil)
	kept, _ := os.ReadFile(first.path)
	added, _ := os.ReadFile(filepath.Join(dir, "errand-2.json"))
	if strings.Contains(string(kept), "back") || !strings.Contains(string(added), "back") || !strings.HasSuffix(second.recorder.Note, "goes to errand-2.json") {
		t.Errorf("got the note %q, and\n%s\n%s", second.recorder.Note, kept, added)
	}

	const other = `{"name": "shop"}`
	if err := os.WriteFile(first.path, []byte(other), 0o600); err != nil {
		t.Fatal(err)
	}
	_, opening := record.New(first.path, record.SessionOptions{}, nil)
	adding := first.do(action.Step{Action: "back"}, nil)
	if now, _ := os.ReadFile(first.path); opening == nil || adding == nil || string(now) != other {
		t.Errorf("got the errors %v and %v, and\n%s", opening, adding, now)
	}
}
