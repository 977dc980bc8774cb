package devtools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/browser/browser/provider"
)

const (
	worldName = "browser"
	// starter is a function that evaluates the script, in each document that has begun since [Page.Setup].
	// Sending the source anew would cost several times as much as running it.
	starter    = `globalThis[Symbol.for('start')]`
	callMethod = `function (method, ...args) { return this[method](...args) }`
)

// A world is the script in one document. It implements provider.Script.
//
// The script is held by object ID: context IDs are reused after a cross-site
// navigation, and a stale one would run in the new document.
type world struct {
	session Session
	frame   provider.FrameID
	main    bool
	gone    atomic.Bool
	loans   atomic.Int64

	starting *semaphore.Weighted
	context  runtime.ExecutionContextID
	script   runtime.RemoteObjectID
	document atomic.Pointer[runtime.RemoteObjectID]
}

func newWorld(s Session, frame provider.FrameID, main bool) *world {
	return &world{session: s, frame: frame, main: main, starting: semaphore.NewWeighted(1)}
}

// start evaluates the script, unless that has been done.
func (w *world) start(ctx context.Context, source string) error {
	if err := w.starting.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.starting.Release(1)
	if w.script != "" {
		return nil
	}
	created, err := Call(ctx, w.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{
		FrameID: cdp.FrameID(w.frame), WorldName: worldName,
	})
	if err != nil || w.gone.Load() {
		return w.failure(err, nil)
	}
	for _, expression := range []string{starter + "?.()", source} {
		result, err := Call(ctx, w.session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ContextID: created.ExecutionContextID})
		if err = w.failure(err, result.ExceptionDetails); err != nil {
			return err
		}
		if w.context, w.script = created.ExecutionContextID, result.Result.ObjectID; w.script != "" {
			break
		}
	}
	return nil
}

// pageDocument returns the document as the page's own world has it. Asked for
// listeners through our world's, Chromium can leave us with nodes that have
// the page's prototypes.
func (w *world) pageDocument(ctx context.Context) (runtime.RemoteObjectID, error) {
	if known := w.document.Load(); known != nil {
		return *known, nil
	}
	result, err := Call(ctx, w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "() => document", ObjectID: w.script,
		SerializationOptions: &runtime.SerializationOptions{Serialization: runtime.SerializationOptionsSerializationDeep},
	})
	if err != nil || result.Result.DeepSerializedValue == nil {
		return "", cmp.Or(err, provider.ErrDocumentGone)
	}
	var node serializedNode
	if err := Decode(result.Result.DeepSerializedValue.Value, &node.Value); err != nil {
		return "", err
	}
	resolved, err := Call(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.Value.ID})
	if err != nil {
		return "", err
	}
	w.document.Store(&resolved.Object.ObjectID)
	return resolved.Object.ObjectID, nil
}

// failure returns the provider's error for the outcome of a command, or nil.
func (w *world) failure(err error, thrown *runtime.ExceptionDetails) error {
	closed := errors.Is(err, provider.ErrClosed)
	switch {
	case closed && w.main:
		return err
	// Stopping the page's script can hit ours, which then starts afresh.
	case closed || isGone(err) || w.gone.Load() || err != nil && strings.Contains(err.Error(), "Execution was terminated"):
		w.gone.Store(true)
		return provider.ErrDocumentGone
	case thrown != nil:
		return provider.ScriptError(exceptionText(thrown))
	}
	return err
}

// isGone recognises Chromium's ways to say that a document has been replaced.
func isGone(err error) bool {
	return err != nil && slices.ContainsFunc([]string{
		"Cannot find context", "Could not find object", "context was destroyed", "No frame for given id",
		"Inspected target navigated", "Promise was collected", "Could not create isolated world", "Not attached to an active page",
		"Node with given id", "No node with given id",
	}, func(text string) bool { return strings.Contains(err.Error(), text) })
}

func (w *world) Call(ctx context.Context, method, arg string, nodes ...provider.NodeID) (string, error) {
	params := w.params(method, arg)
	params.AwaitPromise = True()
	if len(nodes) > 0 {
		group, release := w.lend(ctx)
		defer release()
		params.Arguments = append(params.Arguments, w.resolve(ctx, nodes, group)...)
	}
	// Decoded here in one pass: a snapshot is a string of a megabyte.
	var reply struct {
		Result struct {
			Value string `json:"value"`
		} `json:"result"`
		Thrown *runtime.ExceptionDetails `json:"exceptionDetails"`
	}
	err := w.session.Call(ctx, runtime.CallFunctionOn.Method, params, &reply)
	if err == nil && reply.Thrown == nil {
		return reply.Result.Value, nil
	}
	return "", w.failure(err, reply.Thrown)
}

func (w *world) params(method, arg string) runtime.CallFunctionOnParams {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: callMethod, ObjectID: w.script, Silent: True()}
	for _, text := range []string{method, arg} {
		encoded, _ := Encode(text) // cannot fail for a string
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: encoded})
	}
	return params
}

// resolve brings nodes into the world. One that cannot be brought is null.
func (w *world) resolve(ctx context.Context, nodes []provider.NodeID, objectGroup string) []*runtime.CallArgument {
	arguments := make([]*runtime.CallArgument, len(nodes))
	var group errgroup.Group
	group.SetLimit(64)
	for i, node := range nodes {
		group.Go(func() error {
			arguments[i] = &runtime.CallArgument{Value: []byte("null")}
			if result, err := Call(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{
				BackendNodeID: backendID(node), ExecutionContextID: w.context, ObjectGroup: objectGroup,
			}); err == nil && result.Object.ObjectID != "" {
				arguments[i] = &runtime.CallArgument{ObjectID: result.Object.ObjectID}
			}
			return nil
		})
	}
	_ = group.Wait()
	return arguments
}

// lend names a group of objects that live for one call. Nothing waits for their release.
func (w *world) lend(ctx context.Context) (group string, release func()) {
	group = fmt.Sprint("lent-", w.frame, "-", w.loans.Add(1))
	return group, func() {
		go Do(context.WithoutCancel(ctx), w.session, runtime.ReleaseObjectGroup, //nolint:errcheck // else they go with the document
			runtime.ReleaseObjectGroupParams{ObjectGroup: group})
	}
}

// serializedNode is a DOM node in the protocol's deep serialization.
type serializedNode struct {
	Value struct {
		ID         cdp.BackendNodeID `json:"backendNodeId"`
		Frame      provider.FrameID  `json:"frameId"`
		Mode       string            `json:"mode"`
		ShadowRoot *serializedNode   `json:"shadowRoot"`
	} `json:"value"`
}

func (w *world) Inspect(ctx context.Context, method, arg string) ([]provider.Element, error) {
	params := w.params(method, arg)
	group, release := w.lend(ctx)
	defer release()
	params.ObjectGroup = group
	params.SerializationOptions = &runtime.SerializationOptions{
		Serialization: runtime.SerializationOptionsSerializationDeep, MaxDepth: ptr[int64](2),
		AdditionalParameters: []byte(`{"maxNodeDepth":0,"includeShadowTree":"all"}`),
	}
	result, err := Call(ctx, w.session, runtime.CallFunctionOn, params)
	if err := w.failure(err, result.ExceptionDetails); err != nil {
		return nil, err
	}
	var nodes []serializedNode
	if err := Decode(result.Result.DeepSerializedValue.Value, &nodes); err != nil {
		return nil, err
	}
	elements := make([]provider.Element, len(nodes))
	for i, node := range nodes {
		elements[i].Frame, elements[i].Node = node.Value.Frame, nodeID(node.Value.ID)
		if root := node.Value.ShadowRoot; root != nil && root.Value.Mode == "closed" {
			elements[i].ClosedRoot = nodeID(root.Value.ID)
		}
	}
	return elements, nil
}

func (w *world) Listeners(ctx context.Context) (map[provider.NodeID][]string, error) {
	document, err := w.pageDocument(ctx)
	if err := w.failure(err, nil); err != nil {
		return nil, err
	}
	result, err := Call(ctx, w.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
		ObjectID: document, Depth: ptr[int64](-1), Pierce: True(),
	})
	if err := w.failure(err, nil); err != nil {
		return nil, err
	}
	types := map[provider.NodeID][]string{}
	for _, listener := range result.Listeners {
		id := nodeID(listener.BackendNodeID)
		types[id] = append(types[id], listener.Type)
	}
	return types, nil
}

func nodeID(id cdp.BackendNodeID) provider.NodeID {
	if id == 0 {
		return ""
	}
	return provider.NodeID(strconv.FormatInt(int64(id), 10))
}

func backendID(node provider.NodeID) cdp.BackendNodeID {
	id, _ := strconv.ParseInt(string(node), 10, 64) // nodeID wrote it
	return cdp.BackendNodeID(id)
}
