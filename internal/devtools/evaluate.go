package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/browser/browser/provider"
)

const (
	evaluateGroup = "evaluate"
	// parked is where an element waits for the code, which cannot be given arguments.
	parked = `globalThis[Symbol.for('element')]`
)

func (p *Page) realmCreated(e *runtime.EventExecutionContextCreated) {
	var about struct {
		IsDefault bool             `json:"isDefault"`
		Frame     provider.FrameID `json:"frameId"`
	}
	if Decode(e.Context.AuxData, &about) == nil && about.IsDefault {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.realms[about.Frame] = e.Context.UniqueID
	}
}

// Evaluate implements provider.Scripter. Code whose value is a function has it called.
func (p *Page) Evaluate(ctx context.Context, code string) (json.RawMessage, error) {
	tab, err := p.Tab(ctx)
	if err != nil {
		return nil, err
	}
	return evaluation{session: tab}.run(ctx, code)
}

// EvaluateOn implements provider.ElementEvaluator.
func (p *Page) EvaluateOn(ctx context.Context, frame provider.FrameID, node provider.NodeID, code string) (json.RawMessage, error) {
	w, err := p.world(ctx, frame)
	if err != nil {
		return nil, err
	}
	resolved, err := Call(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: backendID(node), ObjectGroup: evaluateGroup})
	if err != nil {
		return nil, w.failure(err, nil)
	}
	p.mu.Lock()
	realm := p.realms[frame]
	p.mu.Unlock()
	return evaluation{w.session, realm, resolved.Object.ObjectID}.run(ctx, code)
}

// An evaluation runs code as the browser's console does.
type evaluation struct {
	session Session
	realm   string                 // empty for the main frame's
	element runtime.RemoteObjectID // may be empty
}

func (e evaluation) run(ctx context.Context, code string) (json.RawMessage, error) {
	defer Do(ctx, e.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: evaluateGroup}) //nolint:errcheck // else they go with the document
	if trimmed := strings.TrimSpace(code); strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}") && e.compiles(ctx, "async () => ("+code+")") {
		code = "(" + code + ")" // an object, and not a block
	}
	first, err := e.statements(ctx, code)
	// Nothing has run: this is the parser's error.
	if err == nil && first.ExceptionDetails != nil && exceptionText(first.ExceptionDetails) == "SyntaxError: Illegal return statement" {
		first, err = e.statements(ctx, "(async () => {"+code+"\n})()")
	}
	value, thrown := first.Result, first.ExceptionDetails
	if err == nil && thrown == nil && value.ObjectID != "" {
		params := runtime.CallFunctionOnParams{
			FunctionDeclaration: `function (...args) { return typeof this === 'function' ? this(...args) : this }`,
			ObjectID:            value.ObjectID, AwaitPromise: True(), ReturnByValue: True(), UserGesture: True(),
		}
		if e.element != "" {
			params.Arguments = []*runtime.CallArgument{{ObjectID: e.element}}
		}
		var second runtime.CallFunctionOnResult
		second, err = Call(ctx, e.session, runtime.CallFunctionOn, params)
		value, thrown = second.Result, second.ExceptionDetails
	}
	switch {
	case isGone(err):
		return nil, provider.ErrDocumentGone
	case errors.Is(err, provider.ErrClosed) || ctx.Err() != nil:
		return nil, errors.Join(err, ctx.Err())
	case err != nil:
		return nil, provider.ScriptError("the value cannot be written as JSON")
	case thrown != nil:
		return nil, provider.ScriptError(exceptionText(thrown))
	case value.UnserializableValue != "":
		return json.Marshal(string(value.UnserializableValue))
	case len(value.Value) == 0:
		return json.RawMessage("null"), nil
	}
	return json.RawMessage(value.Value), nil
}

func (e evaluation) compiles(ctx context.Context, code string) bool {
	result, err := Call(ctx, e.session, runtime.CompileScript, runtime.CompileScriptParams{Expression: code})
	return err == nil && result.ExceptionDetails == nil
}

func (e evaluation) statements(ctx context.Context, code string) (runtime.EvaluateResult, error) {
	if e.element != "" {
		onElement := func(body string) error {
			return Do(ctx, e.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{FunctionDeclaration: "function () {" + body + "}", ObjectID: e.element})
		}
		if err := onElement(parked + " = this"); err != nil {
			return runtime.EvaluateResult{}, err
		}
		defer onElement("delete " + parked) //nolint:errcheck // else it goes with the document
		code = "{ const element = " + parked + ";\n" + code + "\n}"
	}
	return Call(ctx, e.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: code, ReplMode: True(), AwaitPromise: True(), UserGesture: True(), ObjectGroup: evaluateGroup, UniqueContextID: e.realm,
	})
}
