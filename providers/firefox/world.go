package firefox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/provider"
)

const sandbox = "browser"

// A world is the library's script in one document. It implements provider.Script.
type world struct {
	tab   *tab
	frame string
	alive context.Context // ends with the document
	leave context.CancelFunc

	starting *semaphore.Weighted
	handle   string // of the script; the next document does not know it

	mu    sync.Mutex
	nodes map[string]provider.NodeID // by their numbers in page/listeners.js
}

func (t *tab) Script(ctx context.Context, id provider.FrameID) (provider.Script, error) {
	t.c.mu.Lock()
	f := t.c.frames[string(id)]
	if f != nil && (f.world == nil || f.world.alive.Err() != nil) {
		f.world = &world{tab: t, frame: f.id, starting: semaphore.NewWeighted(1)}
		f.world.alive, f.world.leave = context.WithCancel(context.Background())
	}
	var w *world
	if f != nil {
		w = f.world
	}
	t.c.mu.Unlock()
	switch {
	case t.isClosed():
		return nil, provider.ErrClosed
	case w == nil:
		return nil, provider.ErrDocumentGone
	}
	if err := w.starting.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer w.starting.Release(1)
	if w.handle == "" {
		script, err := w.run(ctx, params{
			"functionDeclaration": "() => (EventTarget.prototype.dispatchEvent.call(window, new Event('channel:join')), " + t.c.opts.Script + ")", "resultOwnership": "root", "serializationOptions": params{"maxObjectDepth": 0},
		})
		if err != nil {
			return nil, err
		}
		w.handle = script.Handle
	}
	return w, nil
}

// run calls a function in a frame: in our sandbox, unless the arguments name a target.
func (t *tab) run(ctx context.Context, frame string, arguments params) (remoteValue, error) {
	if arguments["target"] == nil {
		arguments["target"] = params{"context": frame, "sandbox": sandbox}
	}
	method := "script.callFunction"
	if arguments["expression"] != nil {
		method = "script.evaluate"
	}
	arguments["awaitPromise"] = true
	var outcome struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
	err := t.callIn(ctx, frame, method, arguments, &outcome)
	// Firefox fails to describe an error that has no stack, as one from a rejected promise may not.
	if _, thrown, ok := strings.Cut(fmt.Sprint(err), "exceptionDetails for exception: "); ok {
		return outcome.Result, provider.ScriptError(thrown)
	}
	switch {
	// The page that stands in for a crashed one runs no script of ours.
	case hasCode(err, "unsupported operation") && frame == t.id:
		return outcome.Result, provider.ErrClosed
	case err == nil && outcome.ExceptionDetails != nil:
		return outcome.Result, provider.ScriptError(outcome.ExceptionDetails.Text)
	}
	return outcome.Result, err
}

// run is [tab.run] for as long as the document lasts.
func (w *world) run(ctx context.Context, arguments params) (remoteValue, error) {
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.alive, cancel)()
	value, err := w.tab.run(inner, w.frame, arguments)
	switch {
	case err == nil || errors.Is(err, provider.ErrClosed):
		return value, err
	case errors.Is(err, provider.ErrDocumentGone) || w.alive.Err() != nil:
		w.leave()
		return value, provider.ErrDocumentGone
	}
	return value, err
}

func (w *world) method(declaration, method, arg string, nodes ...provider.NodeID) params {
	arguments := []any{text(method), text(arg)}
	for _, node := range nodes {
		if node == "" {
			arguments = append(arguments, params{"type": "null"})
		} else {
			arguments = append(arguments, params{"sharedId": node})
		}
	}
	return params{"functionDeclaration": declaration, "this": params{"handle": w.handle}, "arguments": arguments}
}

func (w *world) Call(ctx context.Context, method, arg string, nodes ...provider.NodeID) (string, error) {
	const call = `function (method, ...args) { return this[method](...args) }`
	value, err := w.run(ctx, w.method(call, method, arg, nodes...))
	// One node that has gone fails the call before it runs, and the error does not say which.
	if hasCode(err, "no such node") {
		nodes = slices.Clone(nodes)
		for i, node := range nodes {
			if _, err := w.run(ctx, w.method("() => {}", "", "", node)); err != nil {
				nodes[i] = ""
			}
		}
		value, err = w.run(ctx, w.method(call, method, arg, nodes...))
	}
	return value.text(), err
}

func (w *world) Inspect(ctx context.Context, method, arg string) ([]provider.Element, error) {
	arguments := w.method(`function (method, arg) { return this[method](arg).flatMap((el) => [el, el?.contentWindow ?? el?.getSVGDocument?.()?.defaultView]) }`, method, arg)
	arguments["serializationOptions"] = params{"maxDomDepth": 0, "includeShadowTree": "all"}
	value, err := w.run(ctx, arguments)
	var elements []provider.Element
	for pair := range slices.Chunk(value.items(), 2) {
		element := provider.Element{Node: provider.NodeID(pair[0].SharedID), Frame: provider.FrameID(pair[1].details().Context)}
		if root := pair[0].details().ShadowRoot; root != nil && root.details().Mode == "closed" {
			element.ClosedRoot = provider.NodeID(root.SharedID)
		}
		elements = append(elements, element)
	}
	return elements, err
}

// Listeners asks page/listeners.js. A node is dear to send, so each comes only the first time.
func (w *world) Listeners(ctx context.Context) (map[provider.NodeID][]string, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	value, err := w.run(ctx, params{
		"target": params{"context": w.frame}, "serializationOptions": params{"maxDomDepth": 0}, "arguments": []params{{"type": "boolean", "value": w.nodes == nil}},
		"functionDeclaration": `(all) => window[Symbol.for('listeners')](all)`,
	})
	answer, known := value.items(), w.nodes
	if w.nodes = nil; errors.As(err, new(provider.ScriptError)) || err == nil && len(answer) == 0 { // a page of the browser's own, or one that has broken its built-ins
		return map[provider.NodeID][]string{}, nil
	} else if err != nil {
		return nil, err
	}
	var listed []struct {
		Number string
		Types  []string
		Fresh  bool
	}
	_ = json.Unmarshal([]byte(answer[0].text()), &listed) // the page could have written it
	types, fresh := map[provider.NodeID][]string{}, answer[1:]
	w.nodes = map[string]provider.NodeID{}
	for _, entry := range listed {
		node := known[entry.Number]
		if entry.Fresh && len(fresh) > 0 {
			node, fresh = provider.NodeID(fresh[0].SharedID), fresh[1:]
		}
		if node != "" {
			w.nodes[entry.Number], types[node] = node, entry.Types
		}
	}
	return types, nil
}
