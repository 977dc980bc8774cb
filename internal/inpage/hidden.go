package inpage

import (
	"context"
	"maps"
	"slices"

	"github.com/browser/browser/provider"
)

// This file tells the script what only the provider can find out. See listeners.js and suspects.js in isolated/dom.

const (
	// listenerNodeLimit bounds the nodes that one call brings into the script's world: each costs a command.
	listenerNodeLimit = 10_000
	// hubTypes is the number of event types from which a node is a framework's
	// root, which listens for everything on behalf of others.
	hubTypes = 25
)

// listenerKinds are the script's names for the events that matter to it.
var listenerKinds = map[string]string{
	"click": "click", "dblclick": "click", "mousedown": "click", "mouseup": "click", "pointerdown": "click", "pointerup": "click",
	"transitionend": "end", "webkitTransitionEnd": "end", "wheel": "wheel", "keyup": "keyup", "drop": "drop",
	"mouseenter": "hover", "mouseover": "hover", "pointerenter": "hover", "pointerover": "hover",
}

// Listeners are what the script has been told that each node listens for.
type Listeners map[provider.NodeID][]string

// ShareListeners tells the script which nodes the page listens on, if that is
// not what it knows. It returns what the script knows afterwards.
func (r Reader) ShareListeners(ctx context.Context, known Listeners) (Listeners, error) {
	types, err := r.script.Listeners(ctx)
	if err != nil {
		return known, err
	}
	kinds, fresh := Listeners{}, []provider.NodeID{}
	for _, node := range slices.Sorted(maps.Keys(types)) {
		found := kindsOf(types[node])
		if len(found) == 0 || known[node] == nil && len(fresh) == listenerNodeLimit {
			continue
		}
		if kinds[node] = found; known[node] == nil {
			fresh = append(fresh, node)
		}
	}
	if maps.EqualFunc(kinds, known, slices.Equal) {
		return known, nil
	}
	if err := do(ctx, r.script, "setListeners", args{"kinds": kinds, "fresh": fresh}, fresh...); err != nil {
		return known, err
	}
	return kinds, nil
}

func kindsOf(types []string) (kinds []string) {
	slices.Sort(types)
	if types = slices.Compact(types); len(types) >= hubTypes {
		return nil
	}
	for _, name := range types {
		if kind := listenerKinds[name]; kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// ShareClosedRoots gives the script the closed shadow roots of the elements
// that its last snapshot suspected, and reports whether there were any.
func (r Reader) ShareClosedRoots(ctx context.Context) (bool, error) {
	elements, err := r.script.Inspect(ctx, "suspects", "null")
	var roots []provider.NodeID
	for _, element := range elements {
		if element.ClosedRoot != "" {
			roots = append(roots, element.ClosedRoot)
		}
	}
	if len(roots) == 0 {
		return false, err
	}
	return true, do(ctx, r.script, "adoptRoots", nil, roots...)
}

// Frames returns the frame that each node embeds, or "" for one that embeds none.
func (r Reader) Frames(ctx context.Context, nodes []int) ([]provider.FrameID, error) {
	elements, err := inspect(ctx, r.script, nodes)
	frames := make([]provider.FrameID, len(nodes))
	for i, element := range elements {
		frames[i] = element.Frame
	}
	return frames, err
}

// NodeID returns the provider's name for a target's element.
func (r Reader) NodeID(ctx context.Context, target Target) (provider.NodeID, error) {
	return onlyNode(inspect(ctx, r.script, []int{target.ID}))
}

func onlyNode(elements []provider.Element, err error) (provider.NodeID, error) {
	if err != nil {
		return "", err
	}
	if len(elements) != 1 || elements[0].Node == "" {
		return "", &Refusal{Kind: Gone, Reason: "it is no longer in the page"}
	}
	return elements[0].Node, nil
}
