package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/shell"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/live"
	"github.com/browser/browser/tools"
)

var errUnwatched = fault.InvalidArgument.Errorf("the session was started without --watch, and so has no live view; close it, and open with --watch")

func needsLiveView(call shell.Call) bool {
	var given struct{ HandedBack bool }
	_ = json.Unmarshal(call.Arguments, &given) // the tool refuses wrong ones
	return call.Tool == "handoff" || given.HandedBack
}

func watch() *cobra.Command {
	var viewOnly bool
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Print a link with which a person can watch the session, and take it over",
		Long: "Print a link with which a person can watch the session, and take it over. The session must have been started with --watch.\n" +
			"If none is named, this also prints a link for each session of your MCP servers that have --watch.",
		Example: "  browserctl open example.com --watch\n  browserctl watch",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			name, _ := cmd.Flags().GetString("session")
			name = cmp.Or(name, os.Getenv("BROWSERCTL_SESSION"))
			place, err := shell.PlaceOf(cmp.Or(name, "default"))
			if err != nil {
				return err
			}
			places := []shell.Place{place}
			if name == "" {
				places = append(places, shell.ServerPlaces()...)
			}
			return printReply(cmd, shell.Links(cmd.Context(), places, viewOnly), false)
		},
	}
	addSessionFlag(cmd)
	cmd.Flags().BoolVar(&viewOnly, "view-only", false, "print a link that cannot take over")
	return cmd
}

// A watchedBrowser has a live view, and knows its sessions in order to give links to them.
type watchedBrowser struct {
	browser.Browser
	view *live.Server

	mu       sync.Mutex
	sessions map[string]*browser.Session // by owner
}

// watched serves the live view of a browser, and adds the tool that hands its sessions off.
func watched(ctx context.Context, b browser.Browser, opts *tools.Options) (*watchedBrowser, error) {
	view, err := live.Listen(ctx)
	if err != nil {
		return nil, err
	}
	opts.Link = view.Link
	return &watchedBrowser{Browser: b, view: view, sessions: map[string]*browser.Session{}}, nil
}

func (w *watchedBrowser) Session(ctx context.Context, owner string, opts *browser.SessionOptions) (*browser.Session, error) {
	s, err := w.Browser.Session(ctx, owner, opts)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil && w.sessions[owner] != s {
		w.sessions[owner] = s
		(*session.Session)(s).AfterEnd(func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			if w.sessions[owner] == s {
				delete(w.sessions, owner)
			}
		})
	}
	return s, err
}

func (w *watchedBrowser) Close() error {
	defer w.view.Close()
	return w.Browser.Close()
}

func (w *watchedBrowser) all() (sessions []*browser.Session) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, owner := range slices.Sorted(maps.Keys(w.sessions)) {
		sessions = append(sessions, w.sessions[owner])
	}
	return sessions
}

// links returns a new one for each session, a line each.
func (w *watchedBrowser) links(viewOnly bool) shell.Reply {
	link := w.view.Link
	if viewOnly {
		link = w.view.WatchLink
	}
	var lines []string
	for _, s := range w.all() {
		lines = append(lines, link(s))
	}
	if lines == nil {
		return shell.Failure(fault.SessionClosed.Errorf("the agent has no browser session just now; ask again after its next call"))
	}
	return shell.Reply{Text: strings.Join(lines, "\n")}
}

// lastAway returns when a person last had any session.
func (w *watchedBrowser) lastAway() (last time.Time) {
	for _, s := range w.all() {
		if at := (*session.Session)(s).LastAway(); at.After(last) {
			last = at
		}
	}
	return last
}

// offerLinks lets the command watch reach an MCP server. That goes on without it, since handoff needs no socket.
func (w *watchedBrowser) offerLinks(cmd *cobra.Command) (stop func()) {
	stop, err := shell.ServeLinks(w.links)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "Note: browserctl watch cannot reach this server:", err)
		return func() {}
	}
	return stop
}
