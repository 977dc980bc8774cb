package browsertest

import (
	"fmt"
	"slices"
	"sync"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/line"
)

// errorsKept bounds the different errors of one user, which are up to 4,000 characters each.
const errorsKept = 10_000

// consoleErrors are all that a user's pages have had, each once.
type consoleErrors struct {
	mu    sync.Mutex
	texts []string
	seen  map[string]bool
}

func (c *consoleErrors) add(m browser.ConsoleMessage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.texts) >= errorsKept {
		m.Text = fmt.Sprintf("(more than %d different errors, of which the later ones were not kept)", errorsKept)
	}
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	if m.Level == "error" && !c.seen[m.Text] {
		c.texts, c.seen[m.Text] = append(c.texts, m.Text), true
	}
}

// ExpectNoConsoleErrors fails if there has been a console error, an uncaught
// exception or a failed request, other than those that contain an ignored text.
// It covers all the tabs of the page's user, and no other user.
func (p *Page) ExpectNoConsoleErrors(ignored ...string) {
	p.t.Helper()
	if p.negated {
		p.await(nil, true, "a console without errors", func() verdict {
			unexpected, err := p.unexpectedErrors(ignored)
			return verdict{len(unexpected) == 0, "there are none", err}
		})
		return
	}
	const listed = 20
	p.once(nil, func() error {
		unexpected, err := p.unexpectedErrors(ignored)
		if len(unexpected) > listed {
			return fmt.Errorf("the console has %d errors; the first: %q", len(unexpected), unexpected[:listed])
		} else if len(unexpected) > 0 {
			return fmt.Errorf("the console has errors: %q", unexpected)
		}
		return err
	})
}

func (p *Page) unexpectedErrors(ignored []string) ([]string, error) {
	_, err := p.session.Tabs(p.ctx) // the page's messages arrive before its answer
	p.errors.mu.Lock()
	defer p.errors.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.errors.texts), func(text string) bool {
		return slices.ContainsFunc(ignored, func(part string) bool { return p.compare("", line.Flatten(text), part, contains).holds })
	}), err
}
