package fake

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
)

// The flags of a node in a snapshot, as in internal/inpage/tree.go.
const (
	control = 1 << iota
	prose
	inView
)

func (d *document) facts() object {
	return object{"url": d.url, "title": d.title, "status": d.status, "elements": len(d.nodes)}
}

// tree returns a node and what is in it, for a snapshot.
func (d *document) tree(top *node) object {
	var numbers []int
	var texts []string
	for _, n := range d.nodes[max(top.id, 1):] {
		if n != top && n.depth <= top.depth {
			break
		}
		flags, states, target := inView, n.States, ""
		if n.isControl() {
			flags |= control
		} else if n.is("text", "paragraph", "listitem", "cell", "alert", "status") {
			flags |= prose
		}
		if n.has("password") && n.Value != "" && !n.has("filled") {
			states = append(slices.Clip(states), "filled")
		}
		if n.is("link") {
			target = n.To
		}
		numbers = append(numbers, n.id, n.depth-max(top.depth, 0), flags)
		texts = append(texts, n.Role, strings.Join(states, " "), n.Name, n.shownValue(), "", target, "")
	}
	tree := d.facts()
	tree["numbers"], tree["texts"] = numbers, texts
	return tree
}

func (n *node) shownValue() string {
	if n.has("password") {
		return ""
	}
	return n.Value
}

// html returns a node and what is in it, to be read as Markdown.
func (d *document) html(n *node) string {
	var content strings.Builder
	if !n.is("list", "table", "row") {
		content.WriteString(html.EscapeString(strings.TrimSpace(n.Name + " " + n.shownValue())))
	}
	if !n.isSelect() {
		for _, child := range n.children {
			content.WriteString(" " + d.html(child))
		}
	}
	if n.is("link") && n.To != "" {
		return `<a href="` + html.EscapeString(d.resolve(n.To)) + `">` + content.String() + "</a>"
	}
	tag := n.tag()
	return "<" + tag + ">" + content.String() + "</" + tag + ">"
}

func (n *node) tag() string {
	if n.is("heading") {
		for level := 1; level <= 6; level++ {
			if n.has("level=" + strconv.Itoa(level)) {
				return "h" + strconv.Itoa(level)
			}
		}
	}
	tags := map[string]string{"heading": "h2", "list": "ul", "listitem": "li", "table": "table", "row": "tr", "columnheader": "th", "rowheader": "th", "cell": "td"}
	return cmp.Or(tags[n.Role], "div")
}
