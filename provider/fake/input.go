package fake

import (
	"slices"
	"unicode/utf8"
)

// This file has what input does to a document. The tab's lock is held throughout.

func (d *document) record(verb string, n *node, text string) {
	action := Action{Verb: verb, URL: d.url, Text: text}
	if n.parent != nil {
		action.Role, action.Name = n.Role, n.Name
	}
	d.tab.provider().record(action)
}

func (d *document) click(n *node) {
	d.record("click", n, "")
	if d.focus = n; !n.takesText() {
		d.activate(n)
	}
}

func (d *document) activate(n *node) {
	switch {
	case n.toggles():
		n.set("checked", !n.has("checked"))
		n.set("mixed", false)
	case n.is("radio", "menuitemradio"):
		n.pick("checked")
	case n.is("option", "tab"):
		n.pick("selected")
	}
	d.follow(n)
}

// pick takes a state from the node's siblings and gives it to the node.
func (n *node) pick(state string) {
	for _, sibling := range n.parent.children {
		if sibling.Role == n.Role {
			sibling.set(state, sibling == n)
		}
	}
	if n.parent.isSelect() {
		n.parent.Value = n.Name
	}
}

// follow loads the page that a node leads to, or else the nearest one around it.
func (d *document) follow(n *node) {
	for n.To == "" {
		if n = n.parent; n == nil {
			return
		}
	}
	if url, allow := d.resolve(n.To), d.tab.context.opts.AllowPage; allow == nil || allow(url) {
		d.tab.visit(url)
	}
}

func (d *document) press(key string) {
	n := d.focus
	d.record("press", n, key)
	editable := n.takesText() && !n.has("readonly")
	switch {
	case key == "Tab":
		d.focusNext()
	case key == "Enter" && n.is("button", "option", "tab"), key == " " && !n.takesText() && !n.is("link"):
		d.activate(n)
	case key == "Enter":
		d.follow(n)
	case key == "Backspace" && editable:
		_, size := utf8.DecodeLastRuneInString(n.Value)
		n.Value = n.Value[:len(n.Value)-size]
	case utf8.RuneCountInString(key) == 1 && editable:
		n.Value += key
	}
}

func (d *document) focusNext() {
	later := d.nodes[d.focus.id+1:]
	d.focus = d.nodes[0]
	if at := slices.IndexFunc(later, func(n *node) bool { return n.isControl() && !n.isDisabled() && !n.is("option") }); at >= 0 {
		d.focus = later[at]
	}
}

// option returns the enabled option with a name, or nil.
func (n *node) option(name string) *node {
	for _, child := range n.children {
		if child.is("option") && child.Name == name && !child.isDisabled() {
			return child
		}
	}
	return nil
}

// whyNotFilled returns the reason that a node does not take a text, or "".
func (n *node) whyNotFilled(text string) string {
	switch {
	case n.isDisabled():
		return "it is disabled"
	case n.has("readonly"):
		return "it is read-only"
	case n.isSelect() && n.option(text) == nil:
		return "it has no such option"
	case !n.isSelect() && !n.takesText() && !n.is("slider"):
		return "it is not a field"
	}
	return ""
}

func (d *document) fill(n *node, text string) {
	d.record("fill", n, text)
	d.focus, n.Value = n, text
	if option := n.option(text); option != nil {
		option.pick("selected")
	}
}
