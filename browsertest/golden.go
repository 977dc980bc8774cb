package browsertest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/picture"
	"github.com/browser/browser/refs"
)

// ExpectSnapshot waits until the whole page's snapshot equals the file
// testdata/NAME.snapshot. Refs, the header and the server's port are left out of it.
func (p *Page) ExpectSnapshot(name string) {
	p.t.Helper()
	p.golden(nil, name+".snapshot", func() ([]byte, error) {
		lines, err := p.linesOf("")
		return p.snapshotFile(lines), err
	}, compareSnapshots)
}

// ExpectSnapshot is [Page.ExpectSnapshot] for the match. What the masks find is written as ***.
func (l *Locator) ExpectSnapshot(name string, masks ...*Locator) {
	l.page.t.Helper()
	l.page.golden(l, name+".snapshot", func() ([]byte, error) {
		match, masked, err := l.withMasks(masks)
		if err != nil {
			return nil, err
		}
		lines, err := l.page.linesOf(match.Ref)
		for _, m := range masked {
			part, errPart := l.page.linesOf(m.Ref)
			lines, err = maskLines(lines, part, m), cmp.Or(err, errPart)
		}
		return l.page.snapshotFile(lines), err
	}, compareSnapshots)
}

func (l *Locator) withMasks(masks []*Locator) (match drive.Match, masked []drive.Match, err error) {
	match, err = l.one()
	for _, mask := range masks {
		found, _, errMask := mask.matches(drive.All)
		masked, err = append(masked, found...), cmp.Or(err, errMask)
	}
	return match, slices.DeleteFunc(masked, func(m drive.Match) bool { return !m.Visible }), err
}

func (p *Page) linesOf(ref string) ([]refs.Line, error) {
	view, err := p.session.Snapshot(p.ctx, &browser.SnapshotOptions{Ref: ref, MaxChars: math.MaxInt32})
	if err != nil {
		return nil, err
	}
	return view.Lines, nil
}

const maskText = "***"

// maskLines makes one line of an element's own lines. One that has none is a part of a line's text.
func maskLines(lines, part []refs.Line, m drive.Match) []refs.Line {
	same := func(a, b refs.Line) bool { return a.Role == b.Role && a.Name == b.Name && a.Value == b.Value }
	for i := 0; len(part) > 0 && i+len(part) <= len(lines); i++ {
		if slices.EqualFunc(lines[i:i+len(part)], part, same) {
			return slices.Replace(lines, i, i+len(part), refs.Line{Element: refs.Element{Role: part[0].Role, Name: maskText}, Depth: lines[i].Depth})
		}
	}
	if at := slices.IndexFunc(lines, func(l refs.Line) bool { return m.Text != "" && strings.Contains(l.Name, m.Text) }); at >= 0 {
		lines[at].Name = strings.Replace(lines[at].Name, m.Text, maskText, 1)
	}
	return lines
}

func (p *Page) snapshotFile(lines []refs.Line) []byte {
	var text strings.Builder
	for _, l := range lines {
		l.Ref = ""
		text.WriteString(l.String() + "\n")
	}
	return []byte(strings.ReplaceAll(text.String(), p.resolve("/"), "/"))
}

func compareSnapshots(want, got []byte) error {
	// Git may have checked the file out with Windows line ends, and an editor may have changed its start and end.
	decoded, _ := io.ReadAll(files.Text(bytes.NewReader(want))) // from memory
	tidy := func(text []byte) string {
		return strings.TrimRight(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n") + "\n"
	}
	if diff := udiff.Unified("want", "got", tidy(decoded), tidy(got)); diff != "" {
		return errors.New("the snapshot differs\n" + diff)
	}
	return nil
}

// ExpectScreenshot waits until a picture of the whole page differs from
// testdata/NAME.png in at most a share of its pixels, from 0 to 1. Fonts differ
// between machines, so make golden pictures where they are checked.
func (p *Page) ExpectScreenshot(name string, threshold float64) {
	p.t.Helper()
	p.golden(nil, name+".png", func() ([]byte, error) {
		shot, err := p.session.Screenshot(p.ctx, &browser.ScreenshotOptions{FullPage: true})
		if err != nil {
			return nil, err
		}
		return shot.PNG, nil
	}, comparePictures(threshold))
}

// ExpectScreenshot is [Page.ExpectScreenshot] for the match. The boxes of what the masks find,
// in the same frame, are painted over; what overflows a box still shows.
func (l *Locator) ExpectScreenshot(name string, threshold float64, masks ...*Locator) {
	l.page.t.Helper()
	l.page.golden(l, name+".png", func() ([]byte, error) {
		match, masked, err := l.withMasks(masks)
		if err != nil {
			return nil, err
		}
		shot, err := l.page.session.Screenshot(l.page.ctx, &browser.ScreenshotOptions{Ref: match.Ref})
		if err != nil {
			return nil, err
		}
		return maskPicture(shot.PNG, match.Box, masked)
	}, comparePictures(threshold))
}

func maskPicture(data []byte, whole browser.Rect, masked []drive.Match) ([]byte, error) {
	shot, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(shot.Bounds())
	draw.Draw(canvas, canvas.Rect, shot, image.Point{}, draw.Src)
	scale := float64(canvas.Rect.Dx()) / whole.Width
	for _, m := range masked {
		x, y := m.Box.X-whole.X, m.Box.Y-whole.Y
		box := image.Rect(int(x*scale), int(y*scale), int((x+m.Box.Width)*scale), int((y+m.Box.Height)*scale)).Inset(-1)
		draw.Draw(canvas, box, image.NewUniform(color.RGBA{R: 255, B: 255, A: 255}), image.Point{}, draw.Src)
	}
	return picture.Encode(canvas)
}

func comparePictures(threshold float64) func(want, got []byte) error {
	const tolerance = 8 // of 255, for anti-aliasing
	return func(want, got []byte) error {
		diff, err := picture.Compare(want, got, tolerance)
		if err != nil || diff.Share <= threshold {
			return err
		}
		return &withDiff{fmt.Errorf("%.3g%% of the pixels differ, and %.3g%% may", 100*diff.Share, 100*threshold), diff.PNG}
	}
}

// withDiff is a failure that has a picture to save.
type withDiff struct {
	error
	png []byte
}

func (p *Page) golden(about *Locator, file string, take func() ([]byte, error), compare func(want, got []byte) error) {
	p.t.Helper()
	const hint = "set BROWSERTEST_UPDATE=1 to write it"
	path := filepath.Join("testdata", file)
	began := time.Now()
	p.eventually(about, func() error {
		if about == nil && p.negated || about != nil && about.negated {
			return final{errors.New("a golden file cannot follow Not")}
		}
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
	p.traceAssertion(about, "what "+path+" has", began)
}
