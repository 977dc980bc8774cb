package tabs

import (
	"maps"
	"slices"

	"github.com/browser/browser/provider"
)

// documents numbers what frames show. Refs hold these numbers, so a ref ends with its document.
type documents struct {
	shown  map[place]document
	lastID int
}

type place struct {
	tab   *Tab
	frame provider.FrameID
}

type document struct {
	id     int
	script provider.Script
}

func (d *documents) leaveFrame(t *Tab, frame provider.FrameID) { delete(d.shown, place{t, frame}) }

func (d *documents) leaveTab(t *Tab) {
	maps.DeleteFunc(d.shown, func(p place, _ document) bool { return p.tab == t })
}

// Document returns the ID of the document in which a frame runs a script. A
// script that is not the last one shows that the frame has moved on.
func (t *Tab) Document(frame provider.FrameID, script provider.Script) int {
	t.state.mu.Lock()
	defer t.state.mu.Unlock()
	d, at := &t.state.documents, place{t, frame}
	if known, ok := d.shown[at]; ok && known.script == script {
		return known.id
	}
	d.lastID++
	if d.shown == nil {
		d.shown = map[place]document{}
	}
	if !t.facts.Closed {
		d.shown[at] = document{d.lastID, script}
	}
	return d.lastID
}

// Shows reports whether a frame still shows a document.
func (t *Tab) Shows(frame provider.FrameID, id int) bool {
	t.state.mu.Lock()
	defer t.state.mu.Unlock()
	return t.state.documents.shown[place{t, frame}].id == id
}

// KeepFrames ends the documents of the tab's other frames, whose removal has no event of its own.
func (t *Tab) KeepFrames(frames []provider.FrameID) {
	t.state.mu.Lock()
	defer t.state.mu.Unlock()
	maps.DeleteFunc(t.state.documents.shown, func(p place, _ document) bool {
		return p.tab == t && p.frame != MainFrame && !slices.Contains(frames, p.frame)
	})
}
