package shell

import (
	"context"
	"errors"
	"net"
	"os"
	"time"

	"github.com/browser/browser/internal/fault"
)

// This file deals with a process that is there and does not answer: it has been stopped, or it hangs.

const (
	// statusPatience is how long a process gets to tell its status.
	statusPatience = 3 * time.Second
	// A command that waits asks for that after each pulseGap. It takes several
	// misses, so that a command that was itself paused does not blame the process.
	pulseGap, missLimit = time.Second, 3
)

var errStuck = errors.New("the process does not answer")

// await is post for a request that may take any time. It fails with errStuck once the process no longer tells its status.
func (p Place) await(ctx context.Context, path string, call Call) (Reply, error) {
	waiting, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	go func() {
		for misses := 0; misses < missLimit; {
			select {
			case <-waiting.Done():
				return
			case <-time.After(pulseGap):
			}
			if misses++; !p.isSilent(waiting) {
				misses = 0
			}
		}
		giveUp(errStuck)
	}()
	reply, err := p.post(waiting, path, call)
	if err != nil && errors.Is(context.Cause(waiting), errStuck) {
		return reply, errStuck
	}
	return reply, err
}

func (p Place) isSilent(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, statusPatience)
	defer cancel()
	_, err := p.post(ctx, statusPath, Call{})
	return err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
}

// signal sends a signal to the process that listens.
func (p Place) signal(ctx context.Context, sig os.Signal) error {
	if err := p.check(); err != nil {
		return err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", p.socket())
	if err != nil {
		return err
	}
	defer conn.Close()
	// A number that the process had written down would be another's in a container.
	process, err := peerOf(conn.(*net.UnixConn))
	if err != nil {
		return err
	}
	return process.Signal(sig)
}

// kill ends a process that does not answer. The error is then errAbsent.
func (p Place) kill(ctx context.Context) error {
	if err := p.signal(ctx, os.Kill); err != nil {
		return fault.BrowserBusy.Errorf("the process `browserctl %s %s` does not answer, and cannot be ended from here (%w); kill it", ServeCommand, p.Name, err)
	}
	return errAbsent
}
