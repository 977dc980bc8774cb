package drive

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

const (
	// blindProbe is how long a probe lasts while the page cannot be asked.
	blindProbe = 50 * time.Millisecond
	// pendingShown is how many pieces of pending work a note names.
	pendingShown = 5
)

var errMissed = errors.New("the press landed elsewhere, and was kept from the page")

// settle waits for what the input set going.
func (r *Run) settle(ctx context.Context, action *Action) error {
	if action.manner.skipSettle {
		return nil
	}
	w := r.w
	p := &prober{w: w, checked: map[*Document]bool{}, reports: map[*Document]*inpage.Probe{}}
	if action.manner.atOnce {
		_, err := p.probe(ctx) // tells whether the press has missed
		return IgnoreAfterInput(err)
	}
	outcome, err := settle.Waiter{Clock: settle.SystemClock{}, SkipContent: action.manner.skipContent, Memory: w.opts.Memory}.Action(ctx, p.probe)
	p.noteWhatWasShown()
	if pending := outcome.Pending; len(pending) > 0 {
		r.Notef("still pending after %v: %s", settle.ActionLimit, strings.Join(pending[:min(len(pending), pendingShown)], "; "))
	} else if len(outcome.Unfinished) > 0 {
		r.Notef("more may come: %s; to see it, use wait", strings.Join(outcome.Unfinished, "; "))
	}
	// A link that opens a download in a new tab leaves that tab empty.
	if t := w.state.Current(); t != nil && w.state.Action().Downloaded && t.Facts().Unannounced && t.Facts().URL == tabs.Blank {
		w.strip.close(ctx, t)
	}
	if errors.Is(err, errDialog) {
		return nil
	}
	return err
}

// A prober gathers, for package settle to judge, what the current tab has done for one input.
type prober struct {
	w      *Window
	probed bool

	mu       sync.Mutex // frames are probed in parallel
	activity settle.Activity
	missed   bool
	checked  map[*Document]bool          // whose listeners are up to date
	reports  map[*Document]*inpage.Probe // the latest of each
}

func (p *prober) probe(ctx context.Context) (settle.Activity, error) {
	p.activity = settle.Activity{}
	t, err := p.w.strip.current(ctx)
	if err != nil {
		return p.activity, err
	}
	if err = p.probeTab(ctx, t); isPassing(err) {
		p.w.calls.awaitDocument(ctx, t, blindProbe)
		p.activity.Loading, err = []string{"the page"}, ctx.Err()
	}
	if p.missed {
		err = errMissed
	}
	p.activity.Loads = append(p.activity.Loads, t.Loads(time.Now())...)
	if p.w.events.downloads.UnderWay() {
		p.activity.Loads = append(p.activity.Loads, settle.Load{Kind: settle.Request, Label: "a download", Earlier: !p.w.state.Action().Downloaded})
	}
	return p.activity, err
}

func (p *prober) probeTab(ctx context.Context, t *tabs.Tab) error {
	frames, err := p.w.documents.childFrames(ctx, t)
	if err != nil {
		return err
	}
	paints := 1
	if len(frames) > 0 && !p.probed {
		paints = 2 // a message to or from another process needs a moment
	}
	p.probed = true
	if err := p.probeFrame(ctx, t, tabs.MainFrame, paints); err != nil {
		return err
	}
	if frames, err = p.w.documents.childFrames(ctx, t); err != nil {
		return err
	}
	// A frame that cannot be asked has nothing to wait for but its navigation.
	parallel(frames, func(_ int, frame provider.FrameID) { _ = p.probeFrame(ctx, t, frame, 0) })
	return nil
}

// probeFrame asks a frame once it has been painted so many times.
func (p *prober) probeFrame(ctx context.Context, t *tabs.Tab, frame provider.FrameID, paints int) error {
	d, err := p.w.documents.in(ctx, t, frame)
	if err != nil {
		return err
	}
	report, err := d.Probe(ctx, paints, d.heard)
	if err != nil {
		return err
	}
	d.elements, d.heard = report.Elements, report.Report
	if stale := p.add(d, &report); !stale {
		return nil
	}
	if err := d.updateListeners(ctx); err != nil {
		return err
	}
	return p.probeFrame(ctx, t, frame, 0)
}

// add takes in a report, and tells whether it rests on listeners that may be out of date.
func (p *prober) add(d *Document, report *inpage.Probe) (stale bool) {
	p.w.state.SharedWorkersStarted(report.SharedWorkers())
	for _, field := range report.Passwords {
		p.w.opts.Passwords.Saw(field)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.activity.Documents = append(p.activity.Documents, report.Journal(d.id))
	p.activity.Loads = append(p.activity.Loads, report.Loads()...)
	// The browser says nothing of a download link until its server has answered.
	if so := p.w.state.Action(); report.Downloading && !so.Downloaded && so.Blocked == nil && !so.Unreached {
		p.activity.Loads = append(p.activity.Loads, settle.Load{Kind: settle.Request, Label: "a download"})
	}
	p.reports[d], p.missed = report, p.missed || report.Missed
	stale = report.HasCosmetic() && !p.checked[d]
	p.checked[d] = p.checked[d] || stale
	return stale
}

// noteWhatWasShown tells of what a person would have read, and the view will not have.
func (p *prober) noteWhatWasShown() {
	notes := p.w.opts.Notes
	for _, d := range slices.SortedFunc(maps.Keys(p.reports), func(a, b *Document) int { return a.id - b.id }) {
		for _, notice := range p.reports[d].Notices {
			if notice.Gone || notice.Live && !d.isShown() {
				notes.AddToast(notice.Text)
			}
		}
		if refused := p.reports[d].Refused; refused != nil {
			notes.Addf("the browser refused the form, and says of the field %s: %s", notes.Quote(refused.Field), notes.Quote(refused.Message))
		}
	}
}
