package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/browser/browser"
	"github.com/browser/browser/cmd/browserctl/internal/login"
	"github.com/browser/browser/cmd/browserctl/internal/settings"
	"github.com/browser/browser/cmd/browserctl/internal/shell"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/tools"
)

// holdSession is the command of the background process.
func holdSession() *cobra.Command {
	return &cobra.Command{
		Use: shell.ServeCommand + " NAME", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			place, err := shell.PlaceOf(args[0])
			if err != nil {
				return err
			}
			return failing(place.Serve(cmd.Context(), os.Stdin, os.Stdout, func(given map[string]string) (shell.Session, time.Duration, error) {
				return openHeld(cmd.Context(), place.Name, given)
			}))
		},
	}
}

// A heldSession is the shell session, as its process sees it.
type heldSession struct {
	settings *settings.Settings
	browser  *lazyBrowser
	watched  *watchedBrowser // the same with a live view; may be nil
	tools    *tools.Set
	saver    *login.Saver // may be nil
	news     string       // a note for the first reply
	status   atomic.Value
}

func openHeld(ctx context.Context, name string, given map[string]string) (h *heldSession, idle time.Duration, err error) {
	h = &heldSession{browser: &lazyBrowser{}}
	h.status.Store("(no page yet)")
	if h.settings, err = settings.ForShell(given); err != nil {
		return nil, 0, err
	}
	config, err := h.settings.Config()
	if err != nil {
		return nil, 0, err
	}
	// A download may end between calls, when the process has no shell's working folder.
	if config.DownloadDir, err = filepath.Abs(config.DownloadDir); err != nil {
		return nil, 0, err
	}
	if config.Logger != nil {
		if config.Logger, err = h.logToFile(name); err != nil {
			return nil, 0, err
		}
	}
	idle, config.IdleTimeout = config.IdleTimeout, 0
	h.browser.config = config
	session, err := h.settings.Session()
	if err != nil {
		return nil, 0, err
	}
	if h.saver, err = login.NewSaver(h.settings.SaveState, session); err != nil {
		return nil, 0, err
	}
	opts, err := h.settings.ToolOptions(session)
	if err != nil {
		return nil, 0, err
	}
	opts.NoImages, opts.Notes = true, func(string) []string { return h.saver.Notes() }
	if !h.settings.Watch {
		h.tools = tools.New(h.browser, opts)
		return h, idle, nil
	}
	h.watched, err = watched(ctx, h.browser, opts)
	h.tools = tools.New(h.watched, opts)
	return h, idle, err
}

// logToFile stands in for standard error, which a background process lacks.
func (h *heldSession) logToFile(name string) (*slog.Logger, error) {
	path := filepath.Join(h.settings.Out, "session-"+name+".log")
	if err := os.MkdirAll(h.settings.Out, 0o750); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	h.news = "\nNote: the log goes to " + path
	return h.settings.Logger(file)
}

func (h *heldSession) Call(ctx context.Context, call shell.Call) shell.Reply {
	if flags := h.settings.Differing(call.Settings); flags != nil {
		return shell.Failure(fault.InvalidArgument.Errorf("the session was started with other values for %s, so nothing was done; "+
			"close it first, or pick another with --session NAME", strings.Join(flags, ", ")))
	}
	if h.watched == nil && needsLiveView(call) {
		return shell.Failure(errUnwatched)
	}
	result := h.tools.Call(ctx, owner, toolPrefix+call.Tool, call.Arguments)
	reply := shell.Reply{Text: result.Text + h.news}
	h.news = ""
	switch value := result.Value.(type) {
	case *browser.Snapshot:
		h.status.Store(fmt.Sprintf("%q %s", line.Clip(value.Title, 60), line.Clip(line.Flatten(value.URL), 200)))
	case tools.File:
		// The path is a line of its own, for scripts. The lines after the first are notes.
		lines := strings.Split(reply.Text, "\n")
		lines[0] = string(value)
		reply.Text = strings.Join(lines, "\n")
	}
	if result.Err != nil {
		reply.Code = string(fault.Of(result.Err))
	} else if call.WantsValue {
		reply.Value, _ = json.Marshal(result.Value) // plain data
	}
	return reply
}

func (h *heldSession) Status() string { return fmt.Sprint(h.status.Load()) }

func (h *heldSession) Links(viewOnly bool) shell.Reply {
	if h.watched == nil {
		return shell.Failure(errUnwatched)
	}
	return h.watched.links(viewOnly)
}

func (h *heldSession) LastAway() time.Time {
	if h.watched == nil {
		return time.Time{}
	}
	return h.watched.lastAway()
}

func (h *heldSession) Began() bool { return h.browser.hadSession.Load() }

func (h *heldSession) Close() (word shell.Reply) {
	err := h.browser.Close()
	if h.watched != nil {
		_ = h.watched.view.Close() // the process is about to end
	}
	if !h.Began() {
		return word
	}
	notes, unsaved := h.saver.Finish()
	if err = errors.Join(unsaved, err); err != nil && fault.Of(err) == "" {
		err = fault.SaveFailed.Errorf("%w", err)
	}
	if err != nil {
		word = shell.Failure(err)
	}
	for _, note := range notes {
		word.Text = strings.TrimSpace(word.Text + "\nNote: " + note)
	}
	return word
}
