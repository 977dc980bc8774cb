package inpage

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/browser/browser/settle"
)

// A Probe is the result of the method probe.
type Probe struct {
	Report               int // its number, which the next probe acknowledges
	Started              []Work
	Open, Late           []int
	Changed, Grew, IsNew bool
	Elements             int
	// Painting says that a transition was left out because nobody seems to listen for its end.
	Painting    bool
	Loading     bool // the document is not complete
	Downloading bool // a download link was followed
	Missed      bool // a click landed on something else, and was kept from the page
}

// Work is an entry of the hook's journal.
type Work struct {
	ID, Parent, Delay int
	Kind              settle.Kind
	Site              string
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

// Copied reports whether the page has written to the clipboard.
func (p *Probe) Copied() bool {
	return slices.ContainsFunc(p.Started, func(work Work) bool { return work.Kind == "copy" })
}

// Journal returns the part of the probe that package settle reads.
func (p *Probe) Journal(document int) settle.Journal {
	j := settle.Journal{Document: document, New: p.IsNew, Open: p.Open, Late: p.Late, Changed: p.Changed, Grew: p.Grew}
	for _, from := range p.Started {
		work := settle.Work{ID: from.ID, Parent: from.Parent, Kind: from.Kind, Site: from.Site, Delay: time.Duration(from.Delay) * time.Millisecond}
		if work.Kind == settle.Request {
			// The query and the body are cut short in the page, where they cannot be masked.
			address, _, _ := strings.Cut(strings.ReplaceAll(from.Site, "?", "\n"), "\n")
			work.Label = "the request " + strconv.Quote(address)
		}
		j.Started = append(j.Started, work)
	}
	return j
}
