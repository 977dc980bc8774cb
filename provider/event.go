package provider

import (
	"context"
	"io"
)

// An Event is something that happened in a page.
type Event struct {
	// Page is empty if the provider cannot tell which page it was.
	Page PageID
	// Detail is one of the types below that implement it.
	Detail Detail
}

// Detail says what happened. A receiver ignores types that it does not know.
type Detail interface{ detail() }

// PageOpened comes before every other event of a page, popup or not.
type PageOpened struct{ Page Page }

// PageClosed is the last event of a page.
type PageClosed struct{}

// PageCrashed says that the page's process died. Only Close still works.
type PageCrashed struct{}

// PopupRequested says that the page asked for a new tab, which may follow.
type PopupRequested struct{ URL string }

// Navigation reports a step of a frame's navigation.
type Navigation struct {
	Step  NavigationStep
	Frame FrameID
	Main  bool // the frame is the tab's own
	URL   string
	// ErrorPage says that what was committed is the browser's own page about URL.
	ErrorPage bool
}

// A NavigationStep is how far a navigation has come. Any may be left out.
type NavigationStep int

// The steps of a navigation.
const (
	// Requested: the page has asked to leave. It arrives before the answer to
	// any script call made after the request.
	Requested NavigationStep = iota
	// Started: another document is being fetched.
	Started
	// Committed: the frame shows another document.
	Committed
	// Moved: the URL changed and the document did not.
	Moved
	// Stopped: the frame is loading nothing, or was removed.
	Stopped
)

// RequestStarted reports a network request. Each hop of a redirect is one.
type RequestStarted struct {
	ID, Method, URL string
	// Type is the resource type in lower case: "document", "script", "fetch".
	Type string
	// Main says that the request is for the tab's own document.
	Main bool
}

// RequestAnswered reports the head of a response.
type RequestAnswered struct {
	ID     string
	Status int
}

// RequestEnded says that a request is over.
type RequestEnded struct {
	ID      string
	Failure NetworkError // empty on success
}

// Content is the event of a provider with the ability [RequestContent]. One
// follows each [RequestStarted], and one each [RequestAnswered].
type Content struct {
	ID       string
	Response bool
	// Headers may lack those that the browser's network layer handles, such as cookies.
	Headers map[string]string
	// Body fails if the browser has not kept the body. It is nil if there is none. For a
	// response it is called only after [RequestEnded]. Hundreds are kept, so it must hold little memory.
	Body func(ctx context.Context) ([]byte, error)
}

// Console reports a console message, or an uncaught exception.
type Console struct {
	// Level is "error", "warning" or another name of the console's.
	Level string
	Text  string
	URL   string // the script or resource that it is about
}

// Dialog reports an alert, confirm, prompt or beforeunload dialog. The page is
// blocked until Answer is called.
type Dialog struct {
	Type, Message, Default string
	Answer                 func(ctx context.Context, accept bool, text string) error
}

// FileChooser says that a file input would have opened its dialog. None opens.
type FileChooser struct {
	Frame FrameID
	Input NodeID // empty if a script has asked with showOpenFilePicker or its like
}

// Download reports that a download has begun.
type Download struct {
	// Name is the file name that the page suggests. It is not safe to use.
	Name string
	// Received returns how many bytes the browser has so far. It may lag by a second.
	Received func() int64
	// Save waits for the download, writes it to w and drops the provider's copy.
	// If ctx ends first, the download is cancelled.
	Save func(ctx context.Context, w io.Writer) error
}

func (PageOpened) detail()      {}
func (PageClosed) detail()      {}
func (PageCrashed) detail()     {}
func (PopupRequested) detail()  {}
func (Navigation) detail()      {}
func (RequestStarted) detail()  {}
func (RequestAnswered) detail() {}
func (RequestEnded) detail()    {}
func (Content) detail()         {}
func (Console) detail()         {}
func (Dialog) detail()          {}
func (FileChooser) detail()     {}
func (Download) detail()        {}
