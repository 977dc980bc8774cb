package browsertest

import (
	"errors"
	"time"

	"github.com/browser/browser/internal/outline"
)

// ExpectOutline waits until the page's snapshot has some lines, in their order, among any others:
//
//	page.ExpectOutline(`
//		- heading "Basket" [level=1]
//		- list
//		  - checkbox /^Assam/ [checked]
//		  - checkbox "Bancha" [checked=false]`)
//
// A line that is indented further must be within the one above, at any depth. A name matches
// in full, or as an expression between slashes. What a line leaves out may be anything.
func (p *Page) ExpectOutline(lines string) {
	p.t.Helper()
	p.expectOutline(nil, p.negated, lines, func() (string, error) { return "", nil })
}

// ExpectOutline is [Page.ExpectOutline] for the match and what is in it.
func (l *Locator) ExpectOutline(lines string) {
	l.page.t.Helper()
	l.page.expectOutline(l, l.negated, lines, func() (string, error) {
		match, err := l.one()
		return match.Ref, err
	})
}

func (p *Page) expectOutline(about *Locator, negated bool, text string, root func() (ref string, err error)) {
	p.t.Helper()
	want, err := outline.Parse(text)
	if negated {
		err = errors.New("an outline cannot follow Not, since any slip in it would pass")
	}
	if err != nil {
		p.fail(about, err)
	}
	began := time.Now()
	p.eventually(about, func() error {
		ref, err := root()
		if err != nil {
			return err
		}
		lines, err := p.linesOf(ref)
		if err != nil {
			return err
		}
		return want.Find(lines)
	})
	p.traceAssertion(about, "an outline", began)
}
