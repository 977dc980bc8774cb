package playwright

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	pw "github.com/mxschmitt/playwright-go"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

//go:embed cli.js
var shim []byte

// stopPatience is how long the driver gets to close its browser in good order.
const stopPatience = 3 * time.Second

// A driver is the Node.js process that runs Playwright.
type driver struct {
	*pw.Playwright
	scratch *chromium.Scratch
	cut     context.CancelFunc // ends the lifeline, and with it the process
	watcher sync.WaitGroup
}

// startDriver calls onExit when the process has ended.
func startDriver(ctx context.Context, opts provider.LaunchOptions, onExit func()) (*driver, error) {
	scratch, err := chromium.NewScratch(opts)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, scratch.Remove())
	}
	alive, cut := context.WithCancel(context.WithoutCancel(ctx))
	d := &driver{scratch: scratch, cut: cut}
	context.AfterFunc(alive, func() { _ = listener.Close() })
	d.watcher.Go(func() {
		lifeline, err := listener.Accept()
		_ = listener.Close()
		if err != nil {
			return
		}
		context.AfterFunc(alive, func() { _ = lifeline.Close() })
		_, _ = io.Copy(io.Discard, lifeline)
		onExit()
	})

	if err = writeShim(scratch, listener.Addr().(*net.TCPAddr).Port); err == nil {
		d.Playwright, err = pw.Run(&pw.RunOptions{DriverDirectory: scratch.Dir})
	}
	if err != nil {
		return nil, errors.Join(err, d.stop())
	}
	return d, nil
}

// writeShim lays out the scratch folder as playwright-go expects of a driver's folder.
func writeShim(scratch *chromium.Scratch, lifeline int) error {
	dir := scratch.Dir
	node, err := findNode()
	if err != nil {
		return err
	}
	cli, err := findDriver()
	if err != nil {
		return err
	}
	settings, err := json.Marshal(map[string]any{"cli": cli, "version": driverVersion(), "env": scratch.Env(), "lifeline": lifeline})
	if err != nil {
		return err
	}
	return errors.Join(
		linkNode(node, dir),
		os.Mkdir(filepath.Join(dir, "package"), 0o700),
		os.WriteFile(filepath.Join(dir, "package", "package.json"), []byte(`{"type":"commonjs"}`), 0o600),
		os.WriteFile(filepath.Join(dir, "package", "settings.json"), settings, 0o600),
		os.WriteFile(filepath.Join(dir, "package", "cli.js"), shim, 0o600),
	)
}

func linkNode(node, dir string) error {
	if filepath.Ext(node) != ".exe" {
		return os.Symlink(node, filepath.Join(dir, "node"))
	}
	// Windows keeps symbolic links for administrators.
	program, err := os.ReadFile(node)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "node.exe"), program, 0o700) //nolint:gosec // it is a program
}

// stop ends the driver, which closes its browser, and removes their files.
func (d *driver) stop() error {
	if d.Playwright != nil {
		impatient := time.AfterFunc(stopPatience, d.cut)
		desperate := time.AfterFunc(2*stopPatience, d.kill)
		_ = d.Stop() // the exit status of a killed driver is no news
		impatient.Stop()
		desperate.Stop()
	}
	d.cut()
	d.watcher.Wait()
	return d.scratch.Remove()
}

// kill ends a driver that hangs. Its ID is still its own, because nobody has seen it exit.
func (d *driver) kill() {
	text, _ := os.ReadFile(filepath.Join(d.scratch.Dir, "package", "pid"))
	if pid, err := strconv.Atoi(string(text)); err == nil {
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill()
			_ = process.Release()
		}
	}
}
