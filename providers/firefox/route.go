package firefox

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// Input that goes through Firefox's widget finds its frame, but is answered before the page has it, and
// aims at the last picture that was drawn. The direct kind keeps its order, and stays in one process.
// So we find the frame, and send input straight to that.

//go:embed page/route.js
var routeScript string

// A stop is a frame on the way of input.
type stop struct {
	*frame
	Foreign       bool          // it is of another origin than its parent, and so may have another process
	Into          inpage.Origin // takes a point of the tab's viewport into the frame's
	Width, Height float64
}

// A route leads from a tab's own frame to the innermost one that input is for.
type route []stop

// entries returns the stops that each need input of their own. The others get it from the one before.
func (r route) entries() route {
	return slices.DeleteFunc(slices.Clone(r), func(s stop) bool { return !s.Foreign })
}

func (r route) last() stop { return r[len(r)-1] }

// routeTo finds the frames at a point, or those that have the focus if that is nil.
func (t *tab) routeTo(ctx context.Context, at *provider.Point) (route, error) {
	found := route{{frame: t.own, Foreign: true, Into: inpage.Shift(0, 0)}}
	for t.hasChildren(found.last().frame) {
		inner, err := found.last().next(ctx, at)
		// A document that is going has no frames to speak of. Its error would pass for an effect of the input.
		if errors.Is(err, provider.ErrDocumentGone) || err == nil && inner.frame == nil {
			break
		} else if err != nil {
			return nil, err
		}
		found = append(found, inner)
	}
	return found, nil
}

func (t *tab) hasChildren(parent *frame) bool {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	return slices.ContainsFunc(t.frames, func(f *frame) bool { return f.parent == parent })
}

// next asks page/route.js for the following stop, which has no frame if there is none.
func (s stop) next(ctx context.Context, at *provider.Point) (inner stop, err error) {
	root, point := params{"type": "null"}, params{"type": "undefined"}
	if at != nil {
		here := s.Into.Point(*at)
		point = params{"type": "array", "value": []params{{"type": "number", "value": here.X}, {"type": "number", "value": here.Y}}}
	}
	for {
		value, err := s.tab.run(ctx, s.id, params{
			"functionDeclaration": "(root, at) => {" + routeScript + "\nreturn findReceiver(root ?? document, at) }", "arguments": []params{root, point},
			"serializationOptions": params{"maxDomDepth": 0, "includeShadowTree": "all"},
		})
		answer := value.items()
		switch {
		case err != nil:
			return inner, err
		case len(answer) > 1:
			s.tab.c.mu.Lock()
			defer s.tab.c.mu.Unlock()
			err := json.Unmarshal([]byte(answer[2].text()), &inner)
			inner.frame, inner.Into = s.tab.c.frames[answer[1].details().Context], s.Into.Within(inner.Into)
			return inner, err
		}
		// Only the protocol can see into a closed shadow root.
		closed := answer[0].details().ShadowRoot
		if closed == nil || closed.details().Mode != "closed" || closed.SharedID == root["sharedId"] {
			return inner, nil
		}
		root = params{"sharedId": closed.SharedID}
	}
}
