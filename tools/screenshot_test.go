package tools_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/testbrowser"
	"github.com/browser/browser/internal/testsite"
	"github.com/browser/browser/tools"
)

func TestATallPageIsSavedWholeAndShownInPart(t *testing.T) {
	dir, site := t.TempDir(), testsite.New(t)
	set := tools.New(testbrowser.Open(t, testbrowser.Providers[0], browser.Config{Viewport: browser.Size{Width: 400, Height: 800}}), &tools.Options{Store: tools.Dir(dir)})
	set.Call(t.Context(), "a", "browser_navigate", []byte(`{"url": "`+site.Add("/reset", "<body style='margin:0;height:6000px'>")+`?token=abc#key"}`))
	got := set.Call(t.Context(), "a", "browser_screenshot", []byte(`{"fullPage": true}`))
	inline, _ := png.DecodeConfig(bytes.NewReader(got.Image))
	if inline.Height != 2000 || !strings.Contains(got.Text, "shrunk to 200 by 2000\nNote: fine detail is lost") || !strings.Contains(got.Text, "top 4000 of 6000 px") {
		t.Errorf("got an image %d high, and %s", inline.Height, got.Text)
	}
	names, _ := filepath.Glob(filepath.Join(dir, "*-reset-1.png"))
	if len(names) != 1 {
		t.Fatalf("no file is named for the path alone: %s", got.Text)
	}
	data, _ := os.ReadFile(names[0])
	if saved, _ := png.DecodeConfig(bytes.NewReader(data)); saved.Width != 400 || saved.Height != 6000 {
		t.Errorf("saved %d by %d", saved.Width, saved.Height)
	}
}
