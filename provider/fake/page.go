package fake

import "slices"

// A Page is what a URL shows.
type Page struct {
	Title string
	// Status is the HTTP status. The default is 200.
	Status   int
	Elements []Element
}

// An Element is one line of a snapshot. A control, such as a button, link or
// textbox, gets a ref, and so does any element with To.
//
// A click toggles a checkbox or a switch, and picks a radio or an option among
// its siblings. A combobox or listbox with options is filled with one's name.
type Element struct {
	// Role is an ARIA role. The default is "text".
	Role, Name, Value string
	// States are as a snapshot prints them: "checked", "level=2". With "disabled"
	// or "readonly" input is refused, and with "password" the value is not shown.
	States []string
	// To is the URL, which may be relative, that a click or Enter leads to. In a field only Enter does.
	To       string
	Children []Element
}

// An Action is something that was done on a page of [Provider.Pages].
type Action struct {
	// Verb is "navigate", "back", "forward", "reload", "click", "fill" or "press".
	Verb string
	// URL is the page on which an input was given, or else the one that was loaded.
	URL string
	// Role and Name are those of the element, if there is one.
	Role, Name string
	// Text is what was filled in, with secrets as the page got them, or the key: "Control+a".
	Text string
}

// Actions returns what has been done in all sessions, in order. What was refused is left out.
func (p *Provider) Actions() []Action {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.actions)
}

func (p *Provider) record(action Action) {
	if p.Pages == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.actions = append(p.actions, action)
}
