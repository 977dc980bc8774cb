package firefox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

// A process is a Firefox that we started, on a temporary profile.
type process struct {
	scratch *chromium.Scratch
	kill    func()        // ends it with its children, and waits for it
	silent  chan struct{} // closed when the last of them has gone
	url     string
}

func startProcess(ctx context.Context, opts provider.LaunchOptions, l look) (_ *process, err error) {
	path, err := find(opts)
	if err != nil {
		return nil, err
	}
	p := &process{silent: make(chan struct{})}
	if p.scratch, err = chromium.NewScratch(provider.LaunchOptions{Executable: path}); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, p.stop())
		}
	}()
	if err := os.WriteFile(filepath.Join(p.scratch.Profile(), "user.js"), userJS(l, opts.Confined), 0o600); err != nil {
		return nil, err
	}
	args := []string{"--remote-debugging-port", "0", "--no-remote", "--profile", p.scratch.Profile()}
	if !opts.Headed {
		if err := hideToolbars(p.scratch.Profile()); err != nil {
			return nil, err
		}
		args = append(args, "--headless")
	}
	// Without the second, a release build ignores the preference that keeps it from its settings server.
	env := append(os.Environ(), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	for name, value := range p.scratch.Env() {
		env = append(env, name+"="+value)
	}
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.kill, err = startTied(path, args, env, theirs)
	if _ = theirs.Close(); err != nil {
		return nil, errors.Join(err, output.Close())
	}
	said := make(chan string, 1)
	go p.listen(output, said)
	select {
	case p.url = <-said:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if !strings.HasPrefix(p.url, "ws://") {
		return nil, fmt.Errorf("%s exited at once: %s", path, p.url)
	}
	return p, nil
}

// listen sends the address that Firefox announces, or else the last that it printed.
func (p *process) listen(output io.ReadCloser, said chan<- string) {
	defer close(p.silent)
	defer output.Close()
	last := ""
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			last = strings.TrimSpace(address) + "/session"
			break
		}
		last = " " + lines.Text()
	}
	said <- last
	_, _ = io.Copy(io.Discard, output)
}

func (p *process) stop() error {
	if p.kill != nil {
		p.kill()
		select {
		case <-p.silent:
		case <-time.After(2 * time.Second):
		}
	}
	return p.scratch.Remove()
}
