package fake

import (
	"context"
	"encoding/json"

	"github.com/browser/browser/provider"
)

// An object is a result, in the form that internal/inpage reads. Like any provider, this one cannot import that.
type object = map[string]any

// A refusal is the reason not to do something.
type refusal string

// arguments are those of all the methods that a document answers.
type arguments struct {
	ID      int
	Target  struct{ ID int }
	Options struct{ Press bool }
	Text    string
	Point   *provider.Point
}

// Call answers as the library's script would in a page that has loaded, and does nothing by itself.
func (d *document) Call(_ context.Context, method, arg string, _ ...provider.NodeID) (string, error) {
	var args arguments
	if err := json.Unmarshal([]byte(arg), &args); err != nil {
		return "", err
	}
	d.tab.mu.Lock()
	defer d.tab.mu.Unlock()
	if d.tab.shown != d {
		return "", provider.ErrDocumentGone
	}
	result, known := d.answer(method, args)
	if !known {
		return "", d.tab.cannot("lay itself out or run the script " + method)
	}
	reply := object{"result": result}
	if reason, refused := result.(refusal); refused {
		// This kind is final. Nothing on a fake page passes with time, so a retry would only wait.
		reply = object{"refusal": object{"kind": "refused", "reason": reason}}
	}
	encoded, err := json.Marshal(reply)
	return string(encoded), err
}

func (d *document) answer(method string, args arguments) (result any, known bool) {
	switch method {
	case "loaded":
		return true, true
	case "pageFacts", "endWithFacts":
		return d.facts(), true
	case "snapshot":
		return d.tree(d.nodes[args.ID]), true
	case "arm", "probe":
		return nil, true
	}
	if d.tab.provider().Pages == nil {
		return nil, false
	}
	n := d.nodes[args.Target.ID]
	switch method {
	case "check", "inputWork", "clickDoubt", "focusField", "focusedFrame", "keyOutcome":
	case "readable":
		return object{"pieces": []object{{"html": d.html(n)}}}, true
	case "aim", "checkUsable":
		if n.isDisabled() && (method == "checkUsable" || args.Options.Press) {
			return refusal("it is disabled"), true
		}
		return object{"point": n.place()}, true
	case "receivers":
		return []int{d.focus.id}, args.Point == nil
	case "passwordInFocus":
		return d.focus.password(), true
	case "focusOn":
		d.focus = n
	case "aimAtField":
		if reason := n.whyNotFilled(args.Text); reason != "" {
			return refusal(reason), true
		}
		d.field, d.text = n, args.Text
		// A picker takes its value in one go, so a fill is one action however it was typed.
		return object{"picker": true, "origin": d.origin(), "password": n.password()}, true
	case "enterField":
		d.fill(d.field, d.text)
	case "readBack":
		return object{"same": true}, true
	default:
		return nil, false
	}
	return nil, true
}

func (*document) Inspect(context.Context, string, string) ([]provider.Element, error) {
	return nil, nil
}

func (*document) Listeners(context.Context) (map[provider.NodeID][]string, error) {
	return map[provider.NodeID][]string{}, nil
}
