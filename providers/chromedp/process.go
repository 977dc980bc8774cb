package chromedp

import (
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
}

func startProcess(opts provider.LaunchOptions, scratch *chromium.Scratch) (*process, chromedp.Transport, error) {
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

	args := append(chromium.Flags(opts), "--remote-debugging-pipe", "--user-data-dir="+scratch.Profile())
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
	return p, transport, nil
}

// stop kills the browser. Its profile is thrown away, so it has nothing to save.
func (p *process) stop() {
	kill(p.cmd.Process)
	_ = p.cmd.Wait()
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
