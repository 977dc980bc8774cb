package devtools

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"github.com/browser/browser/internal/chromium"
	"github.com/browser/browser/provider"
)

// Endpoint returns the WebSocket address of a remote browser. An http address
// is a debugging port, which is asked for it.
func Endpoint(ctx context.Context, remote *provider.Remote) (string, error) {
	address, err := url.Parse(remote.URL)
	if err != nil || !strings.HasPrefix(address.Scheme, "http") {
		return remote.URL, err
	}
	status, named, err := chromium.AskPort(ctx, address, remote.Headers)
	if err != nil {
		return "", err
	}
	if status != http.StatusOK {
		return "", ConnectError(fmt.Errorf("the endpoint answered %d %s", status, http.StatusText(status)))
	}
	socket, err := url.Parse(named)
	if err != nil || named == "" {
		return "", errors.New("the endpoint is not a Chromium debugging port")
	}
	// Behind a proxy or in a container, the browser does not know its own host.
	address.Scheme, address.Path = strings.Replace(address.Scheme, "http", "ws", 1), socket.Path
	return address.String(), nil
}

// CheckConfined returns an error if opts ask for a confined browser, and a
// remote one was started without the switches for that.
func CheckConfined(ctx context.Context, browser Session, opts provider.LaunchOptions) error {
	if !opts.Confined || opts.Remote == nil {
		return nil
	}
	var info struct {
		CommandLine string `json:"commandLine"`
	}
	if err := browser.Call(ctx, "SystemInfo.getInfo", cdp.Empty{}, &info); err != nil {
		return err
	}
	for _, flag := range chromium.ConfiningFlags {
		if !strings.Contains(info.CommandLine, flag) {
			return fmt.Errorf("%w; start it with %s", provider.ErrUnconfined, strings.Join(chromium.ConfiningFlags, " "))
		}
	}
	return nil
}

var atCapacity = regexp.MustCompile(`(^|[\s("])(429|503)([\s)]|$)`)

// ConnectError marks the refusal of a full service as provider.ErrBusy. Both
// engines give the status of a failed handshake only as text.
func ConnectError(err error) error {
	if status := atCapacity.FindStringSubmatch(err.Error()); status != nil {
		return fmt.Errorf("%w (HTTP %s)", provider.ErrBusy, status[2])
	}
	return err
}

var netError = regexp.MustCompile(`net::(ERR_[A-Z0-9_]+)`)

// NetworkError returns the network error that a text names, or "".
func NetworkError(text string) provider.NetworkError {
	if name := netError.FindStringSubmatch(text); name != nil {
		return provider.NetworkError(name[1])
	}
	return ""
}
