package observe

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/internal/picture"
	"github.com/browser/browser/result"
)

// CompareOptions configure [Compare]. The zero value is ready for use.
type CompareOptions struct {
	// Dir is the folder for the artifact. The default is ".ai/playwright".
	Dir string
	// Threshold is the share of pixels, from 0 to 1, that may differ in a pass.
	Threshold float64
	// Tolerance is how far, from 0 to 255, a colour channel may move before its pixel counts.
	Tolerance int
}

// A Comparison is the reading of [Compare]. For measurements it is also the artifact.
type Comparison struct {
	A string `json:"a"`
	B string `json:"b"`
	// ChangedShare is the share of pixels that differ between two captures, from 0 to 1.
	ChangedShare float64 `json:"changed_share,omitempty"`
	// Changes are the values that differ between two measurements.
	Changes []Change `json:"changes"`
}

// A Change is one value that differs between two measurements.
type Change struct {
	Selector string `json:"selector"`
	// Field is the value's path in a reading: "geometry.width", "computed.color".
	Field string `json:"field"`
	// A and B are nil where a measurement has no such value.
	A any `json:"a"`
	B any `json:"b"`
}

// Compare compares two captures or two measurements, by their paths. The verdict
// is fail if they differ by more than the options allow. That is no error: the
// reading and the artifact, a diff image or the list of changes, are then what
// shows the difference. The options may be nil.
func Compare(a, b string, opts *CompareOptions) (*Comparison, Outcome) {
	settings := *cmp.Or(opts, &CompareOptions{})
	settings.Dir = cmp.Or(settings.Dir, result.Dir)
	if usable := settings.Threshold >= 0 && settings.Threshold <= 1 && settings.Tolerance >= 0 && settings.Tolerance <= 255; !usable {
		return nil, failed(fault.InvalidArgument.Errorf("the threshold must be from 0 to 1, and the tolerance from 0 to 255"))
	}
	first, errA := os.ReadFile(a)
	second, errB := os.ReadFile(b)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, failed(fault.InvalidArgument.Errorf("%w", err))
	}
	c := &Comparison{A: a, B: b, Changes: []Change{}}
	name := result.Name{Operation: "compare", URL: strings.TrimSuffix(filepath.Base(b), filepath.Ext(b))}
	switch isPNG := bytes.HasPrefix(first, pngMagic); {
	case isPNG != bytes.HasPrefix(second, pngMagic):
		return nil, failed(fault.InvalidArgument.Errorf("only one of %s and %s is a PNG; give two captures or two measurements", a, b))
	case isPNG:
		return ifSaved(c, c.captures(first, second, name, settings))
	default:
		return ifSaved(c, c.measurements(first, second, name, settings.Dir))
	}
}

var pngMagic = []byte("\x89PNG")

func verdictOf(pass bool) result.Verdict {
	if pass {
		return result.Pass
	}
	return result.Fail
}

func (c *Comparison) captures(first, second []byte, name result.Name, opts CompareOptions) Outcome {
	diff, err := picture.Compare(first, second, opts.Tolerance)
	if err != nil {
		return failed(fault.InvalidArgument.Errorf("comparing %s and %s: %w", c.A, c.B, err))
	}
	c.ChangedShare = diff.Share
	summary := fmt.Sprintf("%s changed (%.4g%%; the threshold is %.4g%%)", plural(diff.Changed, "pixel"), 100*diff.Share, 100*opts.Threshold)
	if diff.A != diff.B {
		summary += fmt.Sprintf("; the size went from %dx%d to %dx%d", diff.A.X, diff.A.Y, diff.B.X, diff.B.Y)
	}
	name.Extension = ".png"
	return save(opts.Dir, verdictOf(diff.Share <= opts.Threshold), summary, artifact{name, diff.PNG})
}

func (c *Comparison) measurements(first, second []byte, name result.Name, dir string) Outcome {
	var sides [2]Measurements
	for i, data := range [][]byte{first, second} {
		if err := decodeJSON(data, &sides[i]); err != nil || sides[i].Results == nil {
			return failed(fault.InvalidArgument.Errorf("%s is neither a capture nor a measurement", []string{c.A, c.B}[i]))
		}
	}
	c.Changes = changesBetween(sides[0].Results, sides[1].Results)
	summary := plural(len(c.Changes), "value") + " changed"
	for i, change := range c.Changes[:min(len(c.Changes), 5)] {
		summary += map[bool]string{true: ": ", false: "; "}[i == 0] + change.String()
	}
	name.Extension = ".json"
	return save(dir, verdictOf(len(c.Changes) == 0), summary, artifact{name, c})
}

// String describes the change on one line.
func (c Change) String() string {
	a, _ := json.Marshal(c.A) // both came from JSON
	b, _ := json.Marshal(c.B)
	return fmt.Sprintf("%s %s %s -> %s", c.Selector, c.Field, a, b)
}

func changesBetween(a, b map[string]browser.Measurement) []Change {
	changes := []Change{}
	for _, selector := range keysOf(a, b) {
		before, after := fieldsOf(a, selector), fieldsOf(b, selector)
		fields := keysOf(before, after)
		if before["found"] != after["found"] {
			fields = []string{"found"} // the rest follows from it
		}
		for _, field := range fields {
			if !reflect.DeepEqual(before[field], after[field]) {
				changes = append(changes, Change{selector, field, before[field], after[field]})
			}
		}
	}
	return changes
}

func keysOf[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// fieldsOf returns the values of a reading by their paths in its JSON.
func fieldsOf(readings map[string]browser.Measurement, selector string) map[string]any {
	reading, measured := readings[selector]
	if !measured {
		return nil
	}
	var fields map[string]any
	encoded, _ := json.Marshal(reading) // plain data
	_ = json.Unmarshal(encoded, &fields)
	for name, value := range maps.Clone(fields) {
		if group, ok := value.(map[string]any); ok {
			delete(fields, name)
			for key, inner := range group {
				fields[name+"."+key] = inner
			}
		}
	}
	return fields
}

func decodeJSON(data []byte, into any) error {
	return json.NewDecoder(files.Text(bytes.NewReader(data))).Decode(into)
}
