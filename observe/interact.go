package observe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/result"
)

// An Action is one step of [Observer.Interact]. As text it is click:SELECTOR,
// press:KEY:SELECTOR, type:TEXT:SELECTOR or read:SELECTOR. In KEY and TEXT,
// `\:` is a colon and `\\` a backslash.
type Action struct {
	Verb     string // "click", "press", "type" or "read"
	Value    string // the key or the text
	Selector string
}

var (
	actionForm = lazy.Regexp(`(?s)^(?:(click|read):|(press|type):((?:\\.|[^\\:])*):)(.*\S.*)$`)
	escape     = strings.NewReplacer(`\`, `\\`, `:`, `\:`)
	unescape   = strings.NewReplacer(`\\`, `\`, `\:`, `:`)
)

// ParseAction reads the text form of an action.
func ParseAction(text string) (Action, error) {
	parts := actionForm().FindStringSubmatch(text)
	if parts == nil || parts[2] == "press" && parts[3] == "" {
		return Action{}, fault.InvalidArgument.Errorf("%.200q is not click:SELECTOR, press:KEY:SELECTOR, type:TEXT:SELECTOR or read:SELECTOR", text)
	}
	return Action{parts[1] + parts[2], unescape.Replace(parts[3]), parts[4]}, nil
}

// String returns the text form.
func (a Action) String() string {
	if a.Verb == "press" || a.Verb == "type" {
		return a.Verb + ":" + escape.Replace(a.Value) + ":" + a.Selector
	}
	return a.Verb + ":" + a.Selector
}

// An Interaction is the reading of [Observer.Interact], and its artifact.
type Interaction struct {
	Target string `json:"target"`
	// Actions are in their text form, with "***" for what was typed into a password field.
	Actions []string `json:"actions"`
	// Before and After are by the selector of each read.
	Before map[string]browser.Measurement `json:"before"`
	After  map[string]browser.Measurement `json:"after"`
}

// Interact runs actions in order, each on the first visible match of its
// selector. Every read is taken before the first action, and again after the
// last has had its effect.
func (o *Observer) Interact(ctx context.Context, target string, actions ...Action) (*Interaction, Outcome) {
	if len(actions) == 0 {
		return nil, failed(fault.InvalidArgument.Errorf("give at least one action"))
	}
	r := &Interaction{Target: withoutCredentials(target)}
	var reads []string
	for _, action := range actions {
		if _, err := ParseAction(action.String()); err != nil {
			return nil, failed(err)
		}
		if action.Verb == "read" {
			reads = append(reads, action.Selector)
		}
	}
	if err := o.visit(ctx, "interact", target, 0, func(ctx context.Context, v *visit) (err error) {
		if r.Before, err = v.read(ctx, reads, o.Styles); err != nil {
			return err
		}
		for _, action := range actions {
			stored, err := v.perform(ctx, action)
			if err != nil {
				return fault.Reword(err, fmt.Sprintf("cannot %s %s: %v", action.Verb, action.Selector, err))
			}
			r.Actions = append(r.Actions, stored.String())
		}
		r.After, err = v.read(ctx, reads, o.Styles)
		return err
	}); err != nil {
		return nil, failed(err)
	}
	summary := fmt.Sprintf("ran %s on %s; %s changed in %s", plural(len(actions)-len(reads), "action"), r.Target,
		plural(len(changesBetween(r.Before, r.After)), "value"), plural(len(r.After), "read"))
	return ifSaved(r, save(o.dir(), result.Pass, summary, artifact{result.Name{Operation: "interact", URL: target, Extension: ".json"}, r}))
}

// textLimit is how many characters of an element's text a reading keeps.
const textLimit = 2000

// read measures each selector, and adds its text: that is often all that an action changes.
func (v *visit) read(ctx context.Context, selectors, styles []string) (map[string]browser.Measurement, error) {
	if selectors == nil {
		return map[string]browser.Measurement{}, nil
	}
	readings, err := v.Measure(ctx, selectors, styles...)
	for selector, reading := range readings {
		match, err := v.first(ctx, selector)
		if err != nil {
			return nil, err
		}
		reading.Text = line.Clip(cmp.Or(match.Value, match.Text), textLimit)
		readings[selector] = reading
	}
	return readings, err
}

// first returns the first visible match of a selector, else the first, else the zero value.
func (v *visit) first(ctx context.Context, selector string) (browser.Match, error) {
	matches, _, err := v.Query(ctx, browser.Query{CSS: selector})
	if len(matches) == 0 {
		return browser.Match{}, err
	}
	return matches[max(0, slices.IndexFunc(matches, func(m browser.Match) bool { return m.Visible }))], nil
}

// perform runs an action, and returns it as it may be stored.
func (v *visit) perform(ctx context.Context, action Action) (Action, error) {
	if action.Verb == "read" {
		return action, nil
	}
	match, err := v.first(ctx, action.Selector)
	if err != nil {
		return action, err
	}
	if match.Ref == "" {
		return action, fault.NotActionable.Errorf("the selector matches nothing")
	}
	err = v.step(ctx, map[string]browser.Step{
		"click": {Action: "click", Ref: match.Ref},
		"press": {Action: "press", Ref: match.Ref, Key: action.Value},
		"type":  {Action: "fill", Ref: match.Ref, Text: action.Value},
	}[action.Verb])
	if slices.Contains(match.States, "password") && (action.Verb == "type" || utf8.RuneCountInString(action.Value) == 1) {
		action.Value = "***"
	}
	return action, err
}
