package inpage

import (
	"strings"

	"github.com/browser/browser/refs"
)

// Facts is the result of [Reader.Facts].
type Facts struct {
	URL, Title string
	Status     int
	Scrolls    bool
	Elements   int
}

// A Tree is the result of [Reader.Snapshot].
type Tree struct {
	Facts
	Numbers  []int          // for each node: ID, depth, flags
	Texts    []string       // for each node: role; then states, name, value, placeholder, URL and hint, but for those that its flags omit
	Looks    map[int]string // by ID, as in [refs.Node]
	Suspects bool           // some elements may have a closed shadow root
	Cut      bool           // the document is too large to be read to its end
}

const numbersPerNode = 3

// The flags of a node, as in snapshot.js.
const (
	control = 1 << iota
	prose
	inView
	modal
	volatile
	partial
	tooltip
	row
	inert
	firstOmitted // and one more for each further text
)

// Nodes returns the top nodes of the tree, and those at any depth that embed a frame.
func (t *Tree) Nodes(document int) (roots, frames []*refs.Node) {
	nodes := make([]refs.Node, len(t.Numbers)/numbersPerNode)
	rest := t.Texts
	var path []*refs.Node
	for i := range nodes {
		numbers, n := t.Numbers[i*numbersPerNode:], &nodes[i]
		depth, flags := min(numbers[1], len(path)), numbers[2]
		var texts [7]string
		for j := range texts {
			if len(rest) > 0 && (j == 0 || flags&(firstOmitted<<(j-1)) == 0) {
				texts[j], rest = rest[0], rest[1:]
			}
		}
		*n = refs.Node{
			Element: refs.Element{Role: texts[0], Name: texts[2], Value: texts[3], Placeholder: texts[4], URL: texts[5], Hint: texts[6]},
			Target:  refs.Target{Document: document, Node: numbers[0]}, Look: t.Looks[numbers[0]],
			Control: flags&control != 0, Prose: flags&prose != 0, InView: flags&inView != 0,
			Modal: flags&modal != 0, Volatile: flags&volatile != 0, Partial: flags&partial != 0, Tooltip: flags&tooltip != 0,
			Row: flags&row != 0, Inert: flags&inert != 0,
		}
		if texts[1] != "" {
			n.States = strings.Fields(texts[1])
		}
		if depth == 0 {
			roots = append(roots, n)
		} else {
			path[depth-1].Children = append(path[depth-1].Children, n)
		}
		path = append(path[:depth], n)
		if n.Role == "iframe" {
			frames = append(frames, n)
		}
	}
	return roots, frames
}
