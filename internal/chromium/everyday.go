package chromium

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/fault"
)

// This file finds the browser that a person uses every day. Once they have opened it to debugging, it tells
// its address only by a file in its folder, and asks them before it answers a connection.

const (
	portFile = "DevToolsActivePort"
	askLimit = 2 * time.Second
)

// An Everyday is a running browser that has been opened to debugging.
type Everyday struct {
	Socket string
	Asks   bool // it waits for the person's approval
}

// FindEveryday looks in a profile's folder, or else in the usual ones of a channel.
func FindEveryday(ctx context.Context, folder, channel string) (Everyday, error) {
	folders := []string{folder}
	if folder == "" {
		folders = everydayFolders(runtime.GOOS, channel)
	}
	// The file outlasts its browser, and the next may take the same port.
	slices.SortStableFunc(folders, func(a, b string) int { return openedAt(b).Compare(openedAt(a)) })
	for _, folder := range folders {
		written, _ := os.ReadFile(filepath.Join(folder, portFile)) // then there are no lines
		if lines := strings.Fields(string(written)); len(lines) == 2 {
			host := net.JoinHostPort("127.0.0.1", lines[0])
			brief, cancel := context.WithTimeout(ctx, askLimit)
			status, _, err := AskPort(brief, &url.URL{Scheme: "http", Host: host}, nil)
			if cancel(); err == nil {
				return Everyday{Socket: "ws://" + host + lines[1], Asks: status == http.StatusNotFound}, nil
			}
		}
	}
	return Everyday{}, fault.LaunchFailed.Errorf("no running browser is open to debugging; in Chrome 144 or later, turn that on at chrome://inspect/#remote-debugging, "+
		"or name the browser's folder as Profile (--profile); looked for %s in %s", portFile, strings.Join(folders, ", "))
}

// EverydayAt returns the browser that an http address on this machine means, if that would not answer there. Else it is zero.
func EverydayAt(ctx context.Context, address, channel string) Everyday {
	given, err := url.Parse(address)
	if err != nil || given.Scheme != "http" || !slices.Contains([]string{"127.0.0.1", "localhost"}, given.Hostname()) {
		return Everyday{}
	}
	if found, _ := FindEveryday(ctx, "", channel); found.Asks && strings.HasPrefix(found.Socket, "ws://127.0.0.1:"+given.Port()+"/") {
		return found
	}
	return Everyday{}
}

func openedAt(folder string) time.Time {
	if info, err := os.Stat(filepath.Join(folder, portFile)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func everydayFolders(goos, channel string) (folders []string) {
	root, _ := os.UserConfigDir() // then nothing is found
	home, _ := os.UserHomeDir()
	for _, family := range []struct{ channel, linux, other string }{
		{"chrome", "google-chrome", "Google/Chrome"}, {"chromium", "chromium", "Chromium"}, {"msedge", "microsoft-edge", "Microsoft Edge"},
	} {
		switch {
		case !strings.HasSuffix(family.channel, channel):
		case goos == "windows":
			folders = append(folders, filepath.Join(os.Getenv("LOCALAPPDATA"), strings.ReplaceAll(family.other, " ", "/"), "User Data"))
		case goos == "darwin":
			folders = append(folders, filepath.Join(root, family.other))
		case family.channel == "chromium":
			folders = append(folders, filepath.Join(root, family.linux), filepath.Join(home, "snap/chromium/common/chromium"))
		default:
			folders = append(folders, filepath.Join(root, family.linux))
		}
	}
	return folders
}
