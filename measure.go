package browser

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/provider"
)

// A Rect is a box in CSS pixels, from the top left corner of its document.
type Rect = provider.Rect

// A Measurement is a reading of the first visible match of a selector, or of
// the first match if none is visible.
type Measurement struct {
	Found  bool `json:"found"`
	Count  int  `json:"count"` // of all matches
	Hidden bool `json:"hidden"`

	Geometry Rect `json:"geometry"`
	// Computed has color, background-color, font-family, font-size, font-weight,
	// line-height, the four padding-*, gap, border-radius, min-width, and the styles asked for.
	Computed map[string]string `json:"computed"`
	// Attributes has class and every aria-*.
	Attributes map[string]string `json:"attributes"`

	// Text is what the element says, or a field's value. Only an interaction's readings have it.
	Text string `json:"text,omitempty"`
	// HoldsText says that some match has text inside.
	HoldsText bool `json:"holds_text"`
	// BrokenWords are the words that are split over lines.
	BrokenWords []string `json:"broken_words"`
	// OverflowsX says that the content is wider than the element, or that the element sticks out of the page's width.
	OverflowsX bool `json:"overflows_x"`
	// ClippedText says that some text is cut off by a box that cannot be scrolled.
	ClippedText bool     `json:"clipped_text"`
	Contrast    Contrast `json:"contrast"`
}

// Contrast is the lowest WCAG 2 contrast ratio of an element's text.
type Contrast struct {
	// Ratio is from 1 to 21, rounded down to two places; nil if it cannot be known.
	Ratio *float64 `json:"ratio"`
	// Unknown says why there is no ratio: "an image or gradient is behind the text".
	Unknown string `json:"unknown,omitempty"`
}

// MarshalJSON leaves out the readings of an element that was not found.
func (m Measurement) MarshalJSON() ([]byte, error) {
	if !m.Found {
		return []byte(`{"found":false,"count":0}`), nil
	}
	type fields Measurement
	return json.Marshal(fields(m))
}

// Measure waits for fonts and for the values to stop changing, and returns a
// reading of each subject: a ref, a target with a quoted name, or a CSS selector that sees
// into open shadow roots. Styles adds CSS properties to those that every reading has.
// A page that keeps moving for 10 s gives [ErrNotSettled].
func (s *Session) Measure(ctx context.Context, subjects []string, styles ...string) (map[string]Measurement, error) {
	return session.Read(ctx, s.engine(), "measure "+strings.Join(subjects, ", "), func(ctx context.Context, w *drive.Window) (map[string]Measurement, error) {
		readings, err := w.Reader().Measure(ctx, subjects, styles)
		if err != nil {
			return nil, err
		}
		results := make(map[string]Measurement, len(subjects))
		for i, reading := range readings {
			var m Measurement
			if err := json.Unmarshal(reading, &m); err != nil {
				return nil, err
			}
			results[subjects[i]] = m
		}
		return results, nil
	})
}
