package observe

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
)

const (
	logName = "console.log"
	// errorLimit bounds what one page can write to the log.
	errorLimit = 10_000
)

// An errorLog keeps the console errors of one visit, and appends each to the
// folder's log at once, so that a killed run keeps it.
type errorLog struct {
	dir, source string

	mu    sync.Mutex
	texts []string
	err   error
}

func (l *errorLog) add(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case len(l.texts) > errorLimit:
		return
	case len(l.texts) == errorLimit:
		text = fmt.Sprintf("(cut: the page logged more than %d errors)", errorLimit)
	}
	l.texts = append(l.texts, text)
	if l.err == nil {
		l.err = l.write(fmt.Sprintf("%s %s %q\n", time.Now().UTC().Format(time.RFC3339), line.Flatten(l.source), text))
	}
}

// write appends a line in one write, which parallel runs cannot tear.
func (l *errorLog) write(entry string) error {
	if err := os.MkdirAll(l.dir, 0o755); err != nil { //nolint:gosec // as for artifacts
		return err
	}
	file, err := os.OpenFile(filepath.Join(l.dir, logName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644) //nolint:gosec // as for artifacts
	if err != nil {
		return err
	}
	_, err = file.WriteString(entry)
	return errors.Join(err, file.Close())
}

func (l *errorLog) all() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return append([]string{}, l.texts...)
}

func (l *errorLog) failure() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.err != nil {
		return fault.SaveFailed.Errorf("cannot write the console log to the folder %s: %w; choose another (--out)", l.dir, l.err)
	}
	return nil
}
