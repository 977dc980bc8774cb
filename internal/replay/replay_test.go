package replay_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/replay"
)

// rewritten returns a file as it is written once it has been read.
func rewritten(file string) (string, error) {
	read, err := replay.Read[string, string](strings.NewReader(file))
	var steps []action.Step
	for _, step := range read {
		steps = append(steps, action.Step(step))
	}
	return string(replay.Encode(steps)), err
}

func stored(tb testing.TB) string {
	tb.Helper()
	file, err := os.ReadFile("testdata/errand-v1.json")
	if err != nil {
		tb.Fatal(err)
	}
	return string(bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n")))
}

func TestAStoredFileOpensWholeHoweverItWasSaved(t *testing.T) {
	want, utf16 := stored(t), "\xff\xfe"
	for _, r := range want {
		utf16 += string([]byte{byte(r), byte(r >> 8)})
	}
	for _, file := range []string{want, "\ufeff" + strings.ReplaceAll(want, "\n", "\r\n"), utf16} {
		if got, err := rewritten(file); got != want || err != nil {
			t.Errorf("got %v and\n%s", err, got)
		}
	}
}

func TestAWrongFileNamesItsStep(t *testing.T) {
	second := func(step string) string {
		return "{\"version\": 1, \"steps\": [\n{\"action\": \"back\"},\n" + step + "]}"
	}
	for file, want := range map[string]string{
		second(`{"action": "clik"}`):                                `step 2: there is no action "clik"`,
		second(`{"action": "click", "target": "Save"}`):             `step 2: unknown field "target"`,
		second(`{"action": "click"}`):                               `step 2: click needs ref`,
		second(`{"action": "click", "ref": "Save", "text": "x"}`):   "step 2: click takes no text",
		second(`{"action": "click", "ref": "e4 > button"}`):         "step 2: a ref holds in one session only",
		second(`{"action": "click", "ref": "button \"Save"}`):       "is no target",
		second(`{"action": "fill", "ref": "Name"}`):                 "step 2: fill needs text",
		second(`{"action": "fill", "ref": "Name", "text": 4}`):      "step 2: text cannot be a number",
		second(`{"action": "hover", "x": 4}`):                       "step 2: give both x and y",
		second(`{"action": "click", "ref": "Gr` + "\xf6" + `sse"}`): "step 2: it is not UTF-8",
		second(`{"action": "click", "ref": "button "Save""}`):       "step 2, line 3: invalid character",
		second(`"back"`): "step 2: it is no object",
		second(strings.Repeat(`{"action": "back"},`, 999) + `{}`): "1001 steps, and the limit is 1000",
		`{"version": 2, "steps": []}`:                             "it has version 2",
		`[{"action": "back"}]`:                                    "not of the form",
		strings.Repeat(" ", 17<<20):                               "longer than",
	} {
		if _, err := rewritten(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.100s: got %v, want %s", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(stored(f))
	f.Add("")
	f.Fuzz(func(t *testing.T, file string) {
		once, err := rewritten(file)
		if twice, again := rewritten(once); err == nil && (again != nil || twice != once) {
			t.Errorf("%s became %s: %v", once, twice, again)
		}
	})
}
