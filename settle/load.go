package settle

import (
	"slices"
	"time"
)

const (
	// UnsurePatience is how long a navigation or a tab that a page has only asked for may take to begin.
	UnsurePatience = time.Second
	// codeLinger covers the time between a script's arrival and its running.
	codeLinger = 40 * time.Millisecond
	// compileLimit is added while there is a sign that it has not run. Firefox took 700 ms over a large one.
	compileLimit = 2 * time.Second
	// refreshLinger is the time that the browser gets to start on the next page once a refresh is due.
	refreshLinger = 200 * time.Millisecond
	// networkQuiet is Playwright's and Puppeteer's meaning of "networkidle".
	networkQuiet = 500 * time.Millisecond
)

// A Load is something that the browser itself is doing, with no callback of the page's to show for it.
type Load struct {
	// Kind is [Navigation], [Content], [Refresh], [Code] or [Request].
	Kind  Kind
	Label string        // for a note
	Age   time.Duration // since it reached its present step
	Delay time.Duration // of a refresh, from the page's load
	// Unsure says that it has been asked for and may never begin.
	Unsure bool
	// Earlier says that it began before the action.
	Earlier bool
}

// The kinds of [Load], besides [Request].
const (
	Navigation Kind = "navigation" // of a tab, or to a new one
	Content    Kind = "content"    // what a document's load event waits for, or a frame's navigation
	Refresh    Kind = "refresh"    // a meta element will send the page on
	Code       Kind = "code"       // a script or style sheet has arrived, and may not have run
)

// awaited reports whether a load is worth waiting for, if code may take so long to run.
func (l Load) awaited(skipContent bool, linger time.Duration) bool {
	switch {
	case l.Earlier, l.Unsure && l.Age >= UnsurePatience:
		return false
	case l.Kind == Code:
		return l.Age < linger
	case l.Kind == Refresh:
		return !skipContent && l.Delay <= longestTimer && l.Age < longestTimer+refreshLinger
	}
	return l.Kind != Content || !skipContent
}

// NetworkIdle reports whether a page has finished with the network, given the
// resource types of its requests under way and the time since any began or ended.
func NetworkIdle(underWay []string, quiet time.Duration) bool {
	return quiet >= networkQuiet && !slices.ContainsFunc(underWay, func(kind string) bool { return kind != "eventsource" })
}
