package shell

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/browser/browser/internal/fault"
)

const (
	// ServeCommand is the hidden command that must run [Serve].
	ServeCommand = "hold-session"

	// startLimit covers another process's start, or its end with its browser.
	startLimit = 30 * time.Second
	startRetry = 10 * time.Millisecond

	lost = "its tabs, refs and any logins that were not saved"
	// Allowing sockets is not enough where each command has its own processes and network, as on Linux.
	outsideSandbox = `let browserctl run outside the sandbox (in Claude Code, add "browserctl *" to sandbox.excludedCommands), or to add browserctl mcp as an MCP server`
)

var (
	errAbsent       = errors.New("no process listens")
	errOtherVersion = errors.New("the process is of another version")
)

// Send runs a call in a session. With mayStart it starts the session's process if there is none that it can use.
func (p Place) Send(ctx context.Context, call Call, mayStart bool) Reply {
	call.Version = version()
	reply, err := p.send(ctx, call, mayStart)
	if errors.Is(err, errStuck) {
		err = fault.BrowserBusy.Errorf("the process of the session %q does not answer, and may yet carry this out; close ends it", p.Name)
	}
	if err != nil {
		reply = Failure(err)
	}
	return p.withWord(reply)
}

func (p Place) send(ctx context.Context, call Call, mayStart bool) (Reply, error) {
	reply, err := p.await(ctx, callPath, call)
	note := ""
	switch {
	case errors.Is(err, errOtherVersion) && !mayStart:
		return reply, fault.SessionClosed.Errorf("the session %q is held by another version of browserctl; open starts afresh, and loses %s", p.Name, lost)
	case errors.Is(err, errOtherVersion):
		note = "\nNote: the last session was of another version of browserctl, and has been closed with " + lost
		closed, err := p.close(ctx)
		if err != nil {
			return reply, err
		} else if closed.Code != "" {
			p.leaveWord(closed)
		}
	case !errors.Is(err, errAbsent):
		return reply, err
	case !mayStart && p.hasSocket():
		return reply, fault.SessionClosed.Errorf("the process of the session %q was killed, with %s; open starts afresh. "+
			"If a sandbox ends each command's processes, ask the user to %s", p.Name, lost, outsideSandbox)
	case !mayStart:
		return reply, fault.SessionClosed.Errorf("there is no session %q: it was closed, was idle too long or never began; start it with: browserctl open URL", p.Name)
	}
	for deadline := time.Now().Add(startLimit); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(startRetry) {
		if err := p.start(call.Settings); err != nil {
			return reply, err
		}
		if reply, err = p.await(ctx, callPath, call); !errors.Is(err, errAbsent) {
			reply.Text += note
			return reply, err
		}
	}
	return reply, fault.BrowserBusy.Errorf("a process holds %s and does not answer", p.dir)
}

// start returns once a new process listens, or has found the place taken.
func (p Place) start(settings map[string]string) error {
	failed := func(err error) error { return fault.LaunchFailed.Errorf("the session's process: %w", err) }
	self, err := os.Executable()
	if err != nil {
		return failed(err)
	}
	// Settings may hold credentials, and anyone can read a command line.
	input, _ := json.Marshal(settings)              // strings
	cmd := exec.Command(self, ServeCommand, p.Name) //nolint:noctx // it outlives this command
	cmd.Stdin, cmd.SysProcAttr = bytes.NewReader(input), detached()
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return failed(err)
	}
	said, err := io.ReadAll(output)
	go cmd.Wait() //nolint:errcheck // only so that one that has ended is reaped
	text := strings.TrimSpace(string(said))
	for _, code := range []fault.Code{fault.InvalidArgument, fault.Unsupported} {
		if cause, ok := strings.CutPrefix(text, string(code)+": "); ok {
			return code.Errorf("%s", cause)
		}
	}
	if text != ready {
		return failed(errors.Join(err, fmt.Errorf("it did not start: %s", text)))
	}
	return nil
}

// Status returns a line on what a session shows.
func (p Place) Status(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, statusPatience)
	defer cancel()
	reply, err := p.post(ctx, statusPath, Call{})
	switch {
	case err == nil:
		return reply.Text
	case ctx.Err() != nil:
		return "(its process does not answer; close ends it)"
	case fault.Of(err) == fault.Unsupported:
		return "(it cannot be asked: Unix sockets are refused here)"
	case !p.hasSocket():
		return "(it has ended with something to tell; close prints that)"
	}
	return "(its process has ended; close clears it)"
}

// Close ends a session, and returns once its browser has gone.
func (p Place) Close(ctx context.Context) Reply {
	reply, err := p.close(ctx)
	if err != nil {
		reply = Failure(err)
	}
	if reply.Text != "" {
		return p.withWord(reply)
	}
	// A script that closes a session which has ended by itself must hear of a failure as if it had been there.
	if reply = p.takeWord(); reply.Code != "" {
		reply.Text += "\nNote: the session had ended by itself"
		return reply
	}
	return Reply{Text: strings.TrimSpace(fmt.Sprintf("There is no session %q.\n%s", p.Name, reply.Text))}
}

// close returns no text if there is no session.
func (p Place) close(ctx context.Context) (Reply, error) {
	fate := "had been killed"
	_ = p.signal(ctx, resume) // one that was only stopped can still save its login
	reply, err := p.await(ctx, closePath, Call{})
	if errors.Is(err, errStuck) {
		fate, err = "did not answer and has been killed", p.kill(ctx)
	}
	if !errors.Is(err, errAbsent) {
		return reply, err
	}
	if !p.hasSocket() {
		return Reply{}, nil
	}
	// A process that has just been killed takes a moment to lose its lock.
	held, err := p.claim(statusPatience)
	if err != nil && !p.hasSocket() { // it was ending by itself
		return Reply{}, nil
	} else if err != nil {
		return reply, fault.BrowserBusy.Errorf("%s: %w", p.dir, err)
	}
	held.vacate()
	return Reply{Text: "The session's process " + fate + ", with " + lost + "."}, nil
}

func (p Place) dial(ctx context.Context) (net.Conn, error) {
	unfit := p.check()
	if unfit != nil && !errors.Is(unfit, fs.ErrNotExist) {
		return nil, fault.FileNotAllowed.Errorf("%w", unfit)
	}
	// Even with no folder, this tells whether sockets work: a sandbox may have a temporary folder of its own.
	conn, err := new(net.Dialer).DialContext(ctx, "unix", p.socket())
	if err != nil {
		return nil, cmp.Or(refusal(err), errAbsent)
	}
	if unfit != nil {
		_ = conn.Close() // its folder has come since, and has not been checked
		return nil, errAbsent
	}
	return conn, nil
}

// refusal returns the error for a socket that the system does not allow, or nil for any other.
func refusal(err error) error {
	if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EAFNOSUPPORT) {
		return nil
	}
	return fault.Unsupported.Errorf("Unix sockets are refused here, as in a coding agent's sandbox, so no session can be started or reached; "+
		"one that is open is as it was. Ask the user to %s", outsideSandbox)
}

func (p Place) post(ctx context.Context, path string, call Call) (reply Reply, err error) {
	conn, err := p.dial(ctx)
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	body, _ := json.Marshal(call) // plain data
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://session"+path, bytes.NewReader(body))
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	response, err := transport.RoundTrip(request)
	if err == nil {
		defer response.Body.Close()
		switch response.StatusCode {
		case http.StatusConflict:
			return reply, errOtherVersion
		case http.StatusGone:
			return reply, errAbsent
		}
		err = json.NewDecoder(response.Body).Decode(&reply)
	}
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, fault.Canceled.Errorf("interrupted; the action may have happened, and the session goes on, unless it was still starting: then give its settings again")
	}
	return reply, fault.SessionClosed.Errorf("the session's process ended in mid-call, with %s; open starts afresh", lost)
}
