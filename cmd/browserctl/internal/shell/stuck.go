package shell

import (
	"context"
	"errors"
	"net"
	"os"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/pulse"
)

// This file deals with a process that is there and does not answer: it has been stopped, or it hangs.

// statusPatience is how long a process gets to tell its status.
const statusPatience = 3 * time.Second

var errStuck = errors.New("the process does not answer")

// await is post for a request that may take any time. It fails with errStuck once the process no longer tells its status.
func (p Place) await(ctx context.Context, path string, call Call) (Reply, error) {
	waiting, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	go func() {
		pulse.Pace{Gap: time.Second, Patience: statusPatience}.AwaitSilence(waiting.Done(), func(ctx context.Context) error {
			if _, err := p.post(ctx, statusPath, Call{}); err != nil {
				return ctx.Err()
			}
			return nil
		})
		giveUp(errStuck)
	}()
	reply, err := p.post(waiting, path, call)
	if err != nil && errors.Is(context.Cause(waiting), errStuck) {
		return reply, errStuck
	}
	return reply, err
}

// signal sends a signal to the process that listens.
func (p Place) signal(ctx context.Context, sig os.Signal) error {
	conn, err := p.dial(ctx)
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
