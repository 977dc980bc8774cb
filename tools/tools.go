// Package tools offers a browser to any agent loop as tools: each has a name, a
// description, a JSON Schema and a call.
//
//	set := tools.New(b, nil)
//	for _, tool := range set.List() {
//		// tell the model of tool.Name, tool.Description and tool.Schema
//	}
//	result := set.Call(ctx, "agent-7", "browser_click", []byte(`{"ref":"e2"}`))
//	// give the model result.Text, and result.Image if there is one
//
// A [Conversation] answers a model's turns in order and keeps its history short. The packages
// anthropic, openai and gemini fit one to their SDKs, and mcpserver serves the tools over MCP.
package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/result"
	"github.com/browser/browser/tools/internal/prompt"
)

// Options configure a [Set]. The zero value is ready for use.
type Options struct {
	// Prefix starts every tool's name. The default is "browser_".
	Prefix string
	// CoreOnly offers the 17 core tools and no others.
	CoreOnly bool
	// Session holds the options of each session that the tools open.
	Session *browser.SessionOptions
	// SessionFor, if not nil, gives an owner options of its own, in place of Session
	// unless it returns nil. They apply whenever the owner's session is opened, as
	// after the close tool. Every call asks, perhaps concurrently, so it should be quick.
	SessionFor func(owner string) *browser.SessionOptions
	// Notes, if not nil, is asked after each call for what else its owner is to be told, such as a
	// failure in [browser.SessionOptions.OnClose]. Each joins the result as a note.
	Notes func(owner string) []string
	// Approve, if not nil, is asked before each action but a wait, also in a batch, and before close and handoff. An error
	// refuses the action, and the model reads it. No timeout runs meanwhile. If the element or the page's URL
	// has changed by the time it returns, the call fails. It must not call the owner's session.
	Approve func(context.Context, Proposal) error
	// OnCall, if not nil, hears of each call that is run as it ends, with that call's context.
	OnCall func(context.Context, Outcome)
	// Link, if not nil, adds the tool handoff, with which the model gives its session to a person.
	// It returns the link by which they reach that, as the Link method of a live.Server does.
	Link func(*browser.Session) string
	// Deliver, if not nil, takes that link to the person, and the model never sees it. An error undoes the hand-off.
	Deliver func(context.Context, Handoff) error
	// Secrets are the names in [browser.Config.Secrets] that the model is told of.
	Secrets []string
	// Store keeps screenshots, and PDFs if it is a [PDFStore]. The default is Dir(".ai/playwright").
	Store Store

	// NoImages is for a caller that cannot show them. A screenshot is then only saved.
	NoImages bool
	// Model answers the extract tool, which without one is refused.
	Model Model
	// ExtractChars is how much of a page the model is given. The default is 20,000.
	ExtractChars int
	// ExtractTokens bounds the model's answer. The default is 2,000.
	ExtractTokens int
}

// A Tool is what a model is told of one tool.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of the arguments: an object, with no unions or references.
	Schema json.RawMessage
	// ReadOnly says that the tool does not change the page.
	ReadOnly bool
	// Example is a JSON object of arguments, for people.
	Example json.RawMessage
}

// A Result is what a call returns to the model.
type Result struct {
	// Text is the answer. For an error it starts with the code and says what to do next.
	Text string
	// Image is a PNG of at most 2,000 pixels a side and 3.5 MB, or nil.
	Image []byte
	// Value is what the [browser.Session] method has returned, such as a *[browser.Snapshot], or a [File]. It may be nil.
	Value any
	// Err is the error that Text describes, or nil.
	Err error
	// View says whether Text stands alone.
	View View
	// Summary is one line that can stand for Text and Image once they are old.
	Summary string
}

// A Set is the tools of one browser. It is safe for concurrent use.
type Set struct {
	browser  browser.Browser
	opts     Options
	offered  []definition
	readings readings
}

// New returns the tools that drive a browser. The options may be nil.
func New(b browser.Browser, opts *Options) *Set {
	s := &Set{browser: b, opts: *cmp.Or(opts, &Options{}), offered: coreTools}
	s.opts.Prefix = cmp.Or(s.opts.Prefix, "browser_")
	s.opts.ExtractChars = cmp.Or(max(0, s.opts.ExtractChars), 20_000)
	s.opts.ExtractTokens = cmp.Or(max(0, s.opts.ExtractTokens), 2_000)
	if s.opts.Store == nil {
		s.opts.Store = Dir(result.Dir)
	}
	if !s.opts.CoreOnly {
		s.offered = slices.Concat(coreTools, moreTools)
	}
	if s.opts.Link != nil {
		s.offered = withHandoff(s.offered)
	}
	return s
}

// List returns the tools.
func (s *Set) List() []Tool {
	list := make([]Tool, len(s.offered))
	for i, d := range s.offered {
		list[i] = s.describe(d)
	}
	return list
}

// Instructions returns a short system prompt that teaches the tools.
func (s *Set) Instructions() string {
	if s.opts.CoreOnly {
		return prompt.AboutActions + prompt.AboutResults
	}
	return prompt.AboutActions + prompt.AboutBatches(s.opts.Prefix) + prompt.AboutResults
}

// Lookup returns one tool of [Set.List].
func (s *Set) Lookup(name string) (Tool, bool) {
	d, ok := s.definitionOf(name)
	if !ok {
		return Tool{}, false
	}
	return s.describe(d), true
}

func (s *Set) definitionOf(name string) (definition, bool) {
	at := slices.IndexFunc(s.offered, func(d definition) bool { return s.opts.Prefix+d.name == name })
	if at < 0 {
		return definition{}, false
	}
	return s.offered[at], true
}

func (s *Set) describe(d definition) Tool {
	schema, _ := json.Marshal(d.schema()) // built from constants
	tool := Tool{s.opts.Prefix + d.name, d.description, schema, d.readOnly, json.RawMessage(cmp.Or(d.example, "{}"))}
	if d.name == "fill" && len(s.opts.Secrets) > 0 {
		tool.Description += " To enter a secret, write its placeholder:"
		for _, name := range s.opts.Secrets {
			tool.Description += " " + secrets.Placeholder(name)
		}
	}
	return tool
}

// Call runs a tool in the owner's session. Whatever goes wrong, the result is
// for the model to read, and the session carries on.
//
// Calls that are made at once run in chance order, and most agent frameworks make a turn's calls
// at once: fill, fill and click then send an empty form. Answer a turn with a [Conversation]
// or [Set.CallInOrder], or turn the framework's parallel calls off.
func (s *Set) Call(ctx context.Context, owner, name string, arguments json.RawMessage) Result {
	return s.call(ctx, owner, Call{Name: name, Arguments: arguments}, new(session.Caller))
}

func (s *Set) call(ctx context.Context, owner string, given Call, caller *session.Caller) Result {
	c := &call{Set: s, owner: owner, name: given.Name, earlier: s.readings.take(owner)}
	began := time.Now()
	if s.opts.Approve != nil {
		caller.Approve = c.approve
	}
	r, err := c.run(session.WithCaller(ctx, caller), given)
	if c.unfinished != nil {
		s.readings.keep(*c.unfinished)
	} else {
		s.readings.take(owner) // a read beside this call may have kept the page as it was before
	}
	if err != nil {
		r = failure(err)
	}
	r.View, r.Summary = View(caller.Shown), summarize(r)
	// A snapshot has taken its notes already.
	var notes []string
	if c.session != nil {
		notes = c.session.Notes()
	}
	if s.opts.Notes != nil {
		notes = append(notes, s.opts.Notes(owner)...)
	}
	for _, note := range notes {
		r.Text += "\nNote: " + note
	}
	if s.opts.OnCall != nil {
		s.opts.OnCall(ctx, Outcome{owner, given.Name, time.Since(began), r})
	}
	return r
}

func failure(err error) Result {
	r := Result{Text: err.Error(), Err: err}
	r.Summary = summarize(r)
	return r
}

// Release closes the owner's session, as the close tool does.
func (s *Set) Release(ctx context.Context, owner string) error {
	s.readings.take(owner)
	return s.browser.Release(ctx, owner)
}

// A call is one use of a tool.
type call struct {
	*Set
	owner, name string
	session     *browser.Session
	args        arguments
	// earlier is the reading that the owner's last call left unfinished, and unfinished the one that this call leaves.
	earlier    reading
	unfinished *reading
}

func (c *call) run(ctx context.Context, given Call) (_ Result, err error) {
	d, ok := c.definitionOf(given.Name)
	switch {
	case given.Run != nil:
		d = definition{run: func(c *call, ctx context.Context) (Result, error) { return given.Run(ctx, c.session) }}
	case !ok:
		return Result{}, fault.InvalidArgument.Errorf("there is no tool %.60q; use one from the list of tools", given.Name)
	default:
		if c.args, err = d.decode(given.Arguments); err != nil {
			return Result{}, err
		}
	}
	if !d.sessionless {
		if c.session, err = c.browser.Session(ctx, c.owner, c.sessionOptions()); err != nil {
			return Result{}, err
		}
	}
	if d.run == nil {
		c.args.Action = d.name
		return view(c.session.Do(ctx, c.args.Step))
	}
	return d.run(c, ctx)
}

func (c *call) sessionOptions() *browser.SessionOptions {
	if c.opts.SessionFor == nil {
		return c.opts.Session
	}
	return cmp.Or(c.opts.SessionFor(c.owner), c.opts.Session)
}

func view(snapshot *browser.Snapshot, err error) (Result, error) {
	if err != nil {
		return Result{}, err
	}
	return Result{Text: snapshot.String(), Value: snapshot}, nil
}
