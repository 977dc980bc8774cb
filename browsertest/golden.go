package browsertest

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/picture"
)

// ExpectSnapshot waits until the whole page's snapshot equals the file
// testdata/NAME.snapshot. Refs, the header and the server's port are left out of it.
func (p *Page) ExpectSnapshot(name string) {
	p.t.Helper()
	p.golden(name+".snapshot", func() ([]byte, error) {
		view, err := p.session.Snapshot(p.ctx, &browser.SnapshotOptions{MaxChars: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		var text strings.Builder
		for _, l := range view.Lines {
			l.Ref = ""
			text.WriteString(l.String() + "\n")
		}
		return []byte(strings.ReplaceAll(text.String(), p.resolve("/"), "/")), nil
	}, func(want, got []byte) error {
		// Git may have checked the file out with Windows line ends.
		wanted, have := strings.Split(strings.ReplaceAll(string(want), "\r\n", "\n"), "\n"), strings.Split(string(got), "\n")
		for i := range max(len(wanted), len(have)) {
			if a, b := lineAt(wanted, i), lineAt(have, i); a != b {
				return fmt.Errorf("line %d differs\n  want: %s\n  got:  %s", i+1, a, b)
			}
		}
		return nil
	})
}

func lineAt(lines []string, i int) string {
	if i >= len(lines) || lines[i] == "" {
		return "(the end)"
	}
	return lines[i]
}

// ExpectScreenshot waits until a picture of the whole page differs from
// testdata/NAME.png in at most a share of its pixels, from 0 to 1. Fonts differ
// between machines, so make golden pictures where they are checked.
func (p *Page) ExpectScreenshot(name string, threshold float64) {
	p.t.Helper()
	const tolerance = 8 // of 255, for anti-aliasing
	p.golden(name+".png", func() ([]byte, error) {
		shot, err := p.session.Screenshot(p.ctx, &browser.ScreenshotOptions{FullPage: true})
		if err != nil {
			return nil, err
		}
		return shot.PNG, nil
	}, func(want, got []byte) error {
		diff, err := picture.Compare(want, got, tolerance)
		if err != nil || diff.Share <= threshold {
			return err
		}
		return &withDiff{fmt.Errorf("%.3g%% of the pixels differ, and %.3g%% may", 100*diff.Share, 100*threshold), diff.PNG}
	})
}

// withDiff is a failure that has a picture to save.
type withDiff struct {
	error
	png []byte
}

func (p *Page) golden(file string, take func() ([]byte, error), compare func(want, got []byte) error) {
	p.t.Helper()
	const hint = "set BROWSERTEST_UPDATE=1 to write it"
	path := filepath.Join("testdata", file)
	p.eventually(nil, func() error {
		got, err := take()
		if err != nil {
			return err
		}
		if isSet("BROWSERTEST_UPDATE") {
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, got, 0o644)) //nolint:gosec // a source file
		}
		want, err := os.ReadFile(path)
		if err != nil {
			return final{fmt.Errorf("%w; %s", err, hint)}
		}
		if err := compare(want, got); err != nil {
			return fmt.Errorf("%s (%s): %w", path, hint, err)
		}
		return nil
	})
}
