package firefox

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/browser/browser/provider"
)

const (
	// parked is where an element waits for the code, which cannot be given arguments.
	parked = `globalThis[Symbol.for('element')]`
	// asJSON finishes a value as the other providers do.
	asJSON = `async (value, element) => {
		value = await (typeof value === 'function' ? value(element) : value);
		if (typeof value === 'bigint' || typeof value === 'number' && !Number.isFinite(value)) value = String(value) + (typeof value === 'bigint' ? 'n' : '');
		try { return JSON.stringify(value) ?? 'null' } catch { return '' }
	}`
	// endsTried is how many of its last lines are tried as the start of the code's last statement.
	endsTried = 20
)

func (t *tab) Evaluate(ctx context.Context, code string) (json.RawMessage, error) {
	return t.EvaluateOn(ctx, provider.FrameID(t.id), "", code)
}

func (t *tab) EvaluateOn(ctx context.Context, frame provider.FrameID, node provider.NodeID, code string) (json.RawMessage, error) {
	inPage := func(arguments params) (remoteValue, error) {
		arguments["target"], arguments["userActivation"] = params{"context": frame}, true
		return t.run(ctx, string(frame), arguments)
	}
	element, start := params{"type": "undefined"}, "{"
	if node != "" {
		element, start = params{"sharedId": node}, "{ const element = "+parked+"; delete "+parked+";\n"
		if _, err := inPage(params{"functionDeclaration": "(element) => {" + parked + " = element }", "arguments": []any{element}}); err != nil {
			return nil, err
		}
	}
	compiles := func(body string) bool {
		_, err := inPage(params{"expression": "void async function () {" + body + "\n}"})
		return err == nil
	}
	value, err := inPage(params{"expression": start + asScript(code, compiles) + "\n}", "resultOwnership": "root", "serializationOptions": params{"maxObjectDepth": 0}})
	if err != nil {
		return nil, err
	}
	given := params{"type": value.Type, "value": value.Value}
	if value.Handle != "" {
		given = params{"handle": value.Handle}
		defer t.c.tell("script.disown", params{"handles": []string{value.Handle}, "target": params{"context": frame}})
	}
	if value, err = inPage(params{"functionDeclaration": asJSON, "arguments": []any{given, element}}); err != nil {
		return nil, err
	}
	if !json.Valid([]byte(value.text())) {
		return nil, provider.ScriptError("the value cannot be written as JSON")
	}
	return json.RawMessage(value.text()), nil
}

// asScript returns a script whose value is what a console would make of code. The protocol has no await or return outside a function.
func asScript(code string, compiles func(body string) bool) string {
	given := code
	code = strings.TrimRight(code, "; \t\r\n")
	inFunction := func(body string) string { return "(async () => {" + body + "\n})()" }
	needsFunction := strings.Contains(code, "await") || strings.Contains(code, "return")
	if trimmed := strings.TrimSpace(code); (needsFunction || strings.HasPrefix(trimmed, "{")) && compiles("return ("+code+"\n)") {
		return inFunction("return (" + code + "\n)")
	}
	if !needsFunction {
		return given
	}
	for end, tries := len(code), 0; tries < endsTried; tries++ {
		if end = strings.LastIndexAny(code[:end], ";\n}"); end < 0 {
			break
		}
		if body := code[:end+1] + ";return (" + code[end+1:] + "\n)"; compiles(body) {
			return inFunction(body)
		}
	}
	return inFunction(given)
}
