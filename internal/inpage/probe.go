package inpage

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/settle"
)

// A Probe is the result of [Actor.Probe].
type Probe struct {
	Report               int // its number, which the next probe acknowledges
	Started              []Work
	Open, Late           []int
	Changed, Grew, IsNew bool
	Elements             int
	// These are those of settle.Journal.
	Unchanged, Typed, Busy, Loader, Unrun, Terse, Overflowed bool
	// Notices are all that have appeared since the input.
	Notices []Notice
	// Refused describes the field for which the browser has refused a form, with its message.
	Refused *struct{ Field, Message string }
	Loading bool // the document is not complete
	// Refresh, if not nil, says that a meta element will send the page on: so
	// many milliseconds after its load, which was so long ago.
	Refresh     *struct{ Delay, Age float64 }
	Downloading bool // a download link was followed
	Missed      bool // a click landed on something else, and was kept from the page
	// Passwords are the password fields that have taken input.
	Passwords []secrets.Field
}

// A Notice is a toast, an alert or a status message.
type Notice struct {
	Text string
	Live bool // it is in a live region, and does not only float over the page
	Gone bool
}

// Work is an entry of the hook's journal.
type Work struct {
	ID, Parent, Delay         int
	Kind                      settle.Kind
	Site, Callback            string
	Recurs, Earlier, Cosmetic bool
}

// SharedWorkers returns the URLs of the shared workers that the page has started.
func (p *Probe) SharedWorkers() (urls []string) {
	for _, work := range p.Started {
		if work.Kind == "shared" {
			urls = append(urls, work.Site)
		}
	}
	return urls
}

// HasCosmetic reports whether an animation has begun for whose end nobody is known to listen.
func (p *Probe) HasCosmetic() bool {
	return slices.ContainsFunc(p.Started, func(work Work) bool { return work.Cosmetic })
}

// Loads returns what the browser is doing for the document.
func (p *Probe) Loads() (loads []settle.Load) {
	const label = "the page's load event"
	if p.Loading {
		loads = append(loads, settle.Load{Kind: settle.Content, Label: label, Earlier: !p.IsNew})
	}
	if r := p.Refresh; r != nil {
		loads = append(loads, settle.Load{Kind: settle.Refresh, Label: label, Earlier: !p.IsNew, Delay: milliseconds(r.Delay), Age: milliseconds(r.Age)})
	}
	return loads
}

func milliseconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Millisecond))
}

// Journal returns the part of the probe that package settle reads.
func (p *Probe) Journal(document int) settle.Journal {
	j := settle.Journal{
		Document: document, New: p.IsNew, Open: p.Open, Late: p.Late, Changed: p.Changed, Grew: p.Grew,
		Unchanged: p.Unchanged, Typed: p.Typed, Busy: p.Busy, Loader: p.Loader, Unrun: p.Unrun, Terse: p.Terse, Overflowed: p.Overflowed,
	}
	for _, from := range p.Started {
		work := settle.Work{
			ID: from.ID, Parent: from.Parent, Kind: from.Kind, Site: from.Site, Delay: time.Duration(from.Delay) * time.Millisecond,
			Callback: from.Callback, Recurs: from.Recurs, Earlier: from.Earlier, Cosmetic: from.Cosmetic,
		}
		if work.Kind == settle.Request {
			// The query and the body are cut short in the page, where they cannot be masked.
			address, _, _ := strings.Cut(strings.ReplaceAll(from.Site, "?", "\n"), "\n")
			work.Label = "the request " + strconv.Quote(address)
		}
		j.Started = append(j.Started, work)
	}
	return j
}
