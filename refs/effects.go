package refs

// Effects are what has happened beside the page since the last snapshot. The notes tell the same in words.
type Effects struct {
	Downloads []Download
	// Dialogs have been answered without the caller, as every alert is.
	Dialogs []Dialog
	// OpenDialog waits for an answer, and hides the page. It is nil if there is none.
	OpenDialog *Dialog
	// Toasts are the texts that came and went while an action was waited for.
	Toasts []string
	// NewTab says that a page has opened a tab.
	NewTab bool
	// ScriptStopped says that a script did not end, and had to be stopped.
	ScriptStopped bool `json:",omitempty"`
}

// A Download is a file that has been saved.
type Download struct {
	Name string // as the page gave it, made safe
	Path string
}

// A Dialog is one of the browser's own.
type Dialog struct {
	Type    string // "alert", "confirm", "prompt" or "beforeunload"
	Message string
}
