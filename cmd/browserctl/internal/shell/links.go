package shell

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/browser/browser/internal/fault"
)

// This file takes the links of a live view to the command watch. They go by a private socket, so that no log or file has them.

// serverMark starts the name of an MCP server's place. No session's name has a dot.
const serverMark = "mcp."

// ServerPlaces returns the places of this user's MCP servers that have a live view.
func ServerPlaces() []Place {
	return placesWith(func(name string) bool { return strings.HasPrefix(name, serverMark) })
}

// ServeLinks gives an MCP server such a place, until stop is called.
func ServeLinks(links func(viewOnly bool) Reply) (stop func(), err error) {
	name := serverMark + rand.Text()[:8]
	held, err := Place{name, prefix() + name}.claim(0)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: held.socket()})
	if err != nil {
		held.vacate()
		return nil, err
	}
	web := &http.Server{Handler: linkHandler(links), ReadHeaderTimeout: time.Minute}
	go web.Serve(listener) //nolint:errcheck // it ends with the listener
	return func() {
		_ = web.Close()
		held.vacate()
	}, nil
}

func linkHandler(links func(viewOnly bool) Reply) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var call Call
		if json.NewDecoder(r.Body).Decode(&call) == nil {
			answer(w, links(call.ViewOnly))
		}
	}
}

// Links returns those of some places, or why there are none. It does not wait for a call that is running.
func Links(ctx context.Context, places []Place, viewOnly bool) Reply {
	var lines []string
	none := Failure(fault.SessionClosed.Errorf("there is no session %q; start it with: browserctl open URL --watch", places[0].Name))
	for _, p := range places {
		reply, err := p.await(ctx, linksPath, Call{ViewOnly: viewOnly})
		switch {
		case errors.Is(err, errAbsent):
			p.clearKilledServer()
		case errors.Is(err, errStuck):
			none = Failure(fault.BrowserBusy.Errorf("the process of %q does not answer", p.Name))
		case err != nil:
			none = Failure(err)
		case reply.Code != "":
			none = reply
		default:
			lines = append(lines, reply.Text)
		}
	}
	if lines == nil {
		return none
	}
	return Reply{Text: strings.Join(lines, "\n")}
}

// clearKilledServer removes a place that no command would close.
func (p Place) clearKilledServer() {
	if strings.HasPrefix(p.Name, serverMark) && p.hasSocket() {
		if held, err := p.claim(0); err == nil {
			held.vacate()
		}
	}
}
