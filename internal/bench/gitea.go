package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"time"
)

const giteaUser = "bench"

// giteaSettings take the address, its port and a folder. The server reaches for nothing beyond loopback.
const giteaSettings = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true

[server]
ROOT_URL = %s/
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
OFFLINE_MODE = true
DISABLE_SSH = true

[database]
DB_TYPE = sqlite3
PATH = %s/gitea.db

[security]
INSTALL_LOCK = true

[cron.update_checker]
ENABLED = false
`

// A gitea is a server with one user and nothing else.
type gitea struct {
	url, password string
	stop          func()
}

func (l *lab) startGitea() (*gitea, error) {
	dir, err := os.MkdirTemp(l.dir, "gitea")
	if err != nil {
		return nil, err
	}
	account, err := user.Current()
	if err != nil {
		return nil, err
	}
	free, err := new(net.ListenConfig).Listen(l.ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	g := &gitea{url: "http://" + free.Addr().String(), password: rand.Text()}
	settings := filepath.Join(dir, "app.ini")
	if err := cmp.Or(free.Close(), os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, g.url, free.Addr().(*net.TCPAddr).Port, dir), 0o600)); err != nil {
		return nil, err
	}
	command := func(words ...string) *exec.Cmd {
		cmd := l.command(append([]string{l.gitea, "--work-path", dir, "--config", settings}, words...)...)
		cmd.Env = append(cmd.Env, "HOME="+dir, "USER="+account.Username)
		return cmd
	}
	for _, cmd := range []*exec.Cmd{
		command("migrate"),
		command("admin", "user", "create", "--username", giteaUser, "--password", g.password, "--email", giteaUser+"@example.test", "--must-change-password=false"),
	} {
		if output, err := cmd.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("setting up Gitea: %w: %s", err, output)
		}
	}
	server := command("web")
	if err := server.Start(); err != nil {
		return nil, err
	}
	g.stop = func() { _, _ = server.Process.Kill(), server.Wait() }
	for began := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		if err = g.get(l.ctx, "/version", new(any)); err == nil {
			return g, nil
		} else if time.Since(began) > time.Minute {
			g.stop()
			return nil, fmt.Errorf("starting Gitea: %w", err)
		}
	}
}

// get reads from the API.
func (g *gitea) get(ctx context.Context, path string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, g.url+"/api/v1"+path, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(into)
}
