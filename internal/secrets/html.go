package secrets

import (
	"strings"

	"golang.org/x/net/html"
)

// MaskHTML masks the text of a tree. The innermost element that a secret is spread over loses its markup.
func (v *Vault) MaskHTML(n *html.Node) {
	if n.Type == html.TextNode {
		n.Data = v.Mask(n.Data)
		return
	}
	if len(v.needles()) == 0 || !v.isIn(textOf(n)) {
		return
	}
	for child := range n.ChildNodes() {
		v.MaskHTML(child)
	}
	if text := textOf(n); v.isIn(text) {
		for n.FirstChild != nil {
			n.RemoveChild(n.FirstChild)
		}
		n.AppendChild(&html.Node{Type: html.TextNode, Data: v.Mask(text)})
	}
}

func (v *Vault) isIn(text string) bool { return v.Mask(text) != text }

func textOf(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
