package chromedp

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

// A process is a Chromium that we started. It speaks over pipes, so no other
// program can connect to it, and it exits when we do, however we do.
type process struct {
	cmd    *exec.Cmd
	output tail
	wait   func() error
}

func startProcess(opts provider.LaunchOptions, start chromium.Start, scratch *chromium.Scratch) (*process, chromedp.Transport, error) {
	path, err := chromium.Find(opts)
	if err != nil {
		return nil, nil, err
	}
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	transport := chromedp.NewPipeConn(ourIn, ourOut)

	args := start.CommandLine(opts, scratch)
	p := &process{cmd: exec.Command(path, args...)} //nolint:noctx // the browser outlives the call that starts it
	p.cmd.Env = os.Environ()
	for name, value := range scratch.Env() {
		p.cmd.Env = append(p.cmd.Env, name+"="+value)
	}
	// Every child inherits this pipe, so Wait returns when the last of them is dead.
	p.cmd.Stderr, p.cmd.WaitDelay = &p.output, 2*time.Second
	prepare(p.cmd, theirIn, theirOut)
	if err := p.cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, transport.Close())
	}
	p.wait = sync.OnceValue(p.cmd.Wait)
	return p, transport, nil
}

// awaitExit gives the browser until ctx ends to exit by itself.
func (p *process) awaitExit(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { kill(p.cmd.Process) })()
	_ = p.wait()
}

// stop kills the browser, unless it has been seen to exit. A scratch profile has nothing to save.
func (p *process) stop() {
	if p.cmd.ProcessState == nil {
		kill(p.cmd.Process)
	}
	_ = p.wait()
}

// tail keeps the end of what the browser prints, to explain a failed start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const limit = 1000
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-limit):]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(string(t.text))
}
