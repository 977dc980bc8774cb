package firefox

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

// environment keeps Firefox from its makers' servers. Without the second, a release build ignores the preference for that.
var environment = map[string]string{"MOZ_CRASHREPORTER_DISABLE": "1", "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}

// A process is a Firefox that we started.
type process struct {
	lasting profile // empty if its profile is the scratch folder's
	scratch *chromium.Scratch
	kill    func()        // ends it with its children, and waits for it
	silent  chan struct{} // closed when the last of them has gone
	url     string
}

func startProcess(ctx context.Context, opts provider.LaunchOptions, s setup) (_ *process, err error) {
	path, err := find(opts)
	if err != nil {
		return nil, err
	}
	args, err := switches(opts)
	if err != nil {
		return nil, err
	}
	p := &process{lasting: profile(localOf(opts).Profile), silent: make(chan struct{})}
	if p.scratch, err = chromium.NewScratch(provider.LaunchOptions{Executable: path}); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, p.stop())
		}
	}()
	folder := cmp.Or(p.lasting, profile(p.scratch.Profile()))
	if err := folder.equip(preferences(s, opts.Confined), opts.Headed); err != nil {
		return nil, err
	}
	args = append([]string{"--remote-debugging-port", "0", "--no-remote", "--profile", string(folder)}, args...)
	env, added := os.Environ(), p.scratch.Env()
	maps.Copy(added, environment)
	for name, value := range added {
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
			last = strings.TrimSpace(address)
			break
		}
		last = " " + lines.Text()
	}
	said <- last
	_, _ = io.Copy(io.Discard, output)
}

func (p *process) awaitExit(ctx context.Context) {
	select {
	case <-p.silent:
	case <-ctx.Done():
	}
}

func (p *process) stop() (err error) {
	if p.kill != nil {
		p.kill()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		p.awaitExit(ctx)
	}
	if p.lasting != "" {
		err = p.lasting.strip()
	}
	return errors.Join(err, p.scratch.Remove())
}
