package action

import (
	"cmp"
	"context"
	"slices"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

// optionsListed is how many options an error names.
const optionsListed = 20

// A picking is the fill of a drop-down that takes no text: a click that opens it, and one on the option.
type picking struct {
	label string
	// typing is the fill of a field that takes text after all, once it has been pressed.
	typing *drive.Action

	open   bool
	aim    inpage.Aim
	before *target.Page // while the list is closed
}

func (p *picking) aimAtList(ctx context.Context, r *drive.Run) error {
	list, err := r.Doc.ListState(ctx)
	if p.open = list.Open; err != nil || p.open {
		return err
	}
	if p.before, err = r.Look(ctx); err != nil {
		return err
	}
	r.GuardPress()
	p.aim, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt, Press: true})
	return err
}

func (p *picking) openList(ctx context.Context, r *drive.Run) error {
	if p.open {
		return nil
	}
	return Buttons{}.click(ctx, r, p.aim.Point)
}

// choose returns the click on the option.
func (p *picking) choose(ctx context.Context, r *drive.Run) (next *drive.Action, err error) {
	err = r.Await(ctx, func() error {
		list, err := r.Doc.ListState(ctx)
		if next = p.typing; err != nil || list.TakesText {
			return err
		}
		page, err := r.Look(ctx)
		if err != nil {
			return err
		}
		options := p.optionsIn(page, r.Element.Node(), list)
		switch found := page.Named(options, p.label); {
		case len(options) == 0:
			return &inpage.Refusal{Kind: inpage.Blocked, Reason: "it takes no text, and shows no options"}
		case len(found) == 0:
			lack := &inpage.Refusal{Kind: inpage.Lacking, Reason: "no such option"}
			return fault.InvalidArgument.Errorf("%s has %w; its list is now open, and shows %s", r.Element, lack, page.List(options, optionsListed))
		case len(found) > 1:
			return fault.AmbiguousTarget.Errorf("%s has several such options; its list is now open, so click one: %s", r.Element, page.List(found, optionsListed))
		default:
			next, err = Click{Ref: page.Ref(found[0])}.Plan(nil)
			next.Verify = p.verifying(r.Element)
			return err
		}
	})
	return next, err
}

// optionsIn returns those that the drop-down says are its own, or else the controls that its press has brought out.
func (p *picking) optionsIn(page *target.Page, dropDown refs.Target, list inpage.List) []*refs.Node {
	isNew := func(n *refs.Node) bool { return p.before == nil || p.before.Node(n.Target) == nil }
	for _, isOption := range []func(*refs.Node) bool{
		func(n *refs.Node) bool {
			return n.Target.Document == dropDown.Document && slices.Contains(list.Options, n.Target.Node)
		},
		func(n *refs.Node) bool { return n.Role == "option" && isNew(n) && !page.IsFolded(n) },
		func(n *refs.Node) bool { return p.before != nil && n.Target != dropDown && isNew(n) },
	} {
		if options := page.Controls(isOption); len(options) > 0 {
			return options
		}
	}
	return nil
}

// verifying returns the check that the drop-down shows the option. One that has gone has passed it on.
func (p *picking) verifying(dropDown *drive.Element) func(context.Context, *drive.Run) (*drive.Action, error) {
	return func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
		option := r.Element.Target
		option.Name = cmp.Or(option.Name, p.label) // one without a name was found by its text
		shows, err := dropDown.Doc.ListShows(ctx, option)
		if err == nil && !shows {
			r.Notef("%s was clicked, but %s does not show it as its value", r.Element, dropDown)
		}
		return drive.Done, err
	}
}
