// Package trace writes the steps of a session as one HTML page.
package trace

import (
	_ "embed"
	"encoding/base64"
	"errors"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/browser/browser/internal/address"
)

//go:embed trace.html
var source string

var page = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(source)) })

// A Step is one call on a session.
type Step struct {
	Name string
	// Within names the part of a test that it belongs to.
	Within string
	Began  time.Time
	Took   time.Duration
	Result string // the snapshot or the error
	Failed bool
	PNG    []byte
	// Redrawn says that the picture is of a copy of the DOM, and not of the screen.
	Redrawn bool
	// Source is the file and line of a test, and Code what stands there.
	Source, Code string
	// Console and Requests are the lines that have come since the step before.
	Console, Requests []string
}

// A Trace appends to its file, so the page can be opened at any moment, and
// survives a program that is killed.
type Trace struct {
	path  string
	steps int
}

// Create starts a trace, after any that the file has. The file is private, because pages may be.
func Create(path, title string) (*Trace, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	t := &Trace{path: path}
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		if err := t.write("head", nil); err != nil {
			return nil, err
		}
	}
	return t, t.write("session", title)
}

// Add appends a step. The URLs in its texts lose their passwords.
func (t *Trace) Add(step Step) error {
	t.steps++
	step.Console, step.Requests = slices.Clone(step.Console), slices.Clone(step.Requests)
	for _, lines := range [][]string{step.Console, step.Requests} {
		for i := range lines {
			lines[i] = address.WithoutPasswords(lines[i])
		}
	}
	step.Result, step.Code = address.WithoutPasswords(step.Result), address.WithoutPasswords(step.Code)
	data := struct {
		Step
		Number int
		Image  template.URL
	}{Step: step, Number: t.steps}
	if len(step.PNG) > 0 {
		data.Image = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(step.PNG)) //nolint:gosec // base64 is inert
	}
	return t.write("step", data)
}

func (t *Trace) write(name string, data any) error {
	file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(page().ExecuteTemplate(file, name, data), file.Close())
}
