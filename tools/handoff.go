package tools

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/tools/internal/courier"
)

// A Handoff is a model's request for a person, for [Options.Deliver].
type Handoff struct {
	Owner string
	// Reason is in the model's words, which a page may have put there.
	Reason string
	Link   string
}

// A person takes minutes, and each wait costs a turn. But MCP clients give up on a call after a minute.
const handBackPatience, handBackLimit = 50 * time.Second, 10 * time.Minute

var handoffTool = definition{
	name: "handoff", example: `{"reason":"Please sign in"}`, run: (*call).handoff,
	description: "Give the session to a person, for what you cannot do: a login, a code, a puzzle. Then wait with handedBack.",
	optional:    parameters{text("reason", "Tells them what to do"), boolean("takeBack", "Instead, undo a handoff that nobody has come to")},
}

// withHandoff returns the tools of a browser that has a live view.
func withHandoff(offered []definition) []definition {
	offered = append(slices.Clone(offered), handoffTool)
	wait := &offered[slices.IndexFunc(offered, func(d definition) bool { return d.name == "wait" })]
	wait.optional = append(slices.Clip(wait.optional), boolean("handedBack", "Until a person gives the session back; ms may then be 600000"))
	wait.run = (*call).wait
	return offered
}

func (c *call) wait(ctx context.Context) (Result, error) {
	step := c.args.Step
	switch {
	case !c.args.HandedBack:
		step.Action = "wait"
		return view(c.session.Do(ctx, step))
	case step.Text+step.TextGone+step.Ref != "" || step.MS < 0 || int64(step.MS) > handBackLimit.Milliseconds():
		return Result{}, fault.InvalidArgument.Errorf("handedBack goes only with ms, from 0 to %d", handBackLimit.Milliseconds())
	}
	return view(c.session.WaitForHandBack(ctx, cmp.Or(time.Duration(step.MS)*time.Millisecond, handBackPatience)))
}

func (c *call) handoff(ctx context.Context) (Result, error) {
	if c.args.TakeBack {
		return view(c.session.TakeBack(ctx))
	}
	if c.opts.Approve != nil {
		if err := c.approve(ctx, session.Proposal{Step: action.Step{Action: "handoff", Text: c.args.Reason}}); err != nil {
			return Result{}, err
		}
	}
	if err := c.session.HandOff(ctx, c.args.Reason); err != nil {
		return Result{}, err
	}
	request := Handoff{c.owner, c.args.Reason, c.opts.Link(c.session)}
	switch carry := courier.Of(ctx); {
	case c.opts.Deliver != nil:
		if err := c.opts.Deliver(ctx, request); err != nil {
			return Result{}, undeliverable(ctx, c.session, err)
		}
	case carry != nil:
		carry(request.Link, request.Reason)
	default:
		// The first line is the summary, which is often logged.
		return Result{Text: "The session waits for a person. Give this link to your user alone, and then wait with handedBack.\n" + request.Link, Value: request}, nil
	}
	return Result{Text: "The session waits for a person, who has been sent its link. Wait with handedBack."}, nil
}

// undeliverable undoes a hand-off of which nobody will hear. The hook's error may quote the link.
func undeliverable(ctx context.Context, s *browser.Session, cause error) error {
	engine := (*session.Session)(s)
	if err := engine.Withdraw(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	err := fault.NotApproved.Errorf("no person could be asked: %w; the session is still yours", cause)
	return fault.Reword(err, engine.Passwords().Mask(err.Error()))
}
