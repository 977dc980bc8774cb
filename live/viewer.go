package live

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/session"
)

// This file is the socket's side of page/link.js. The page sends its token, and then an
// [order] to a message. It gets a [report] whenever that differs, and a picture for each that it asks for.

const (
	// messageLimit, in bytes, bounds what a viewer sends, and so a paste.
	messageLimit = 256 << 10
	// orderLimit is how many may wait for a slow page before the socket is no longer read.
	orderLimit = 256
	// patience is how long a viewer gets to send its token, to take a message, and to answer a ping.
	patience = 10 * time.Second
	// sceneGap is how often the scene is looked at. It is sent after heartbeat even if it is the same, so that the page can tell a dead line.
	sceneGap, heartbeat = 100 * time.Millisecond, 5 * time.Second
)

// The statuses with which a socket is closed for good.
const (
	statusEnded websocket.StatusCode = 4000 + iota
	statusUnknown
	statusFull
)

// An order is a gesture, or has one of these kinds.
type order = action.Gesture

const (
	wantFrame action.GestureKind = "frame"
	takeOver  action.GestureKind = "takeOver"
	handBack  action.GestureKind = "handBack"
)

// A report is all that the page shows beside the picture.
type report struct {
	session.Scene
	MayDrive bool `json:"mayDrive"`
	// Refusal says why the viewer's latest order was not carried out.
	Refusal string `json:"refusal"`
}

// A viewer is one open page.
type viewer struct {
	grant
	conn    *websocket.Conn
	wanted  chan struct{} // a picture
	changed chan struct{} // the scene, by an order
	orders  chan order
	refusal atomic.Pointer[string]
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	// ServeHTTP has checked the origin, and more strictly.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // it has mostly been closed
	end := func() { _ = conn.Close(statusEnded, "") }
	defer context.AfterFunc(s.alive, end)()

	// The host's own timeouts are for requests, and this is one no more.
	ctx := context.WithoutCancel(r.Context())
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, token, err := conn.Read(brief)
	g, known := s.grantOf(token)
	if err != nil || !known {
		_ = conn.Close(statusUnknown, "")
		return
	}
	leave, ok := g.session.Join(g.mayDrive)
	if !ok {
		_ = conn.Close(statusFull, "")
		return
	}
	defer leave()
	defer g.session.AfterEnd(end)()
	conn.SetReadLimit(messageLimit)
	v := &viewer{grant: g, conn: conn, wanted: make(chan struct{}, 1), changed: make(chan struct{}, 1), orders: make(chan order, orderLimit)}
	v.refusal.Store(new(string))
	v.serve(ctx)
}

// serve returns once the socket has closed, and its orders have been carried out.
func (v *viewer) serve(ctx context.Context) {
	present, gone := context.WithCancel(ctx)
	var parts sync.WaitGroup
	for _, part := range []func(context.Context){v.read, v.sendReports, v.sendFrames, v.ping} {
		parts.Go(func() {
			defer gone()
			part(present)
		})
	}
	v.obey(ctx, present)
	gone()
	parts.Wait()
}

func (v *viewer) read(ctx context.Context) {
	defer close(v.orders)
	for {
		var o order
		_, message, err := v.conn.Read(ctx)
		switch {
		case err != nil:
			return
		case json.Unmarshal(message, &o) != nil || o.Kind != wantFrame && !v.mayDrive:
			_ = v.conn.Close(websocket.StatusPolicyViolation, "")
			return
		case o.Kind == wantFrame:
			signal(v.wanted)
		default:
			v.orders <- o
		}
	}
}

// obey carries the orders out, those too that a person has given just before they closed the page.
func (v *viewer) obey(ctx, present context.Context) {
	var pressing bool
	for first := range v.orders {
		waiting := []order{first}
		for range len(v.orders) {
			waiting = append(waiting, <-v.orders)
		}
		for _, o := range merged(waiting) {
			var err error
			switch o.Kind {
			case takeOver:
				err = v.session.TakeOver(present)
			case handBack:
				err = v.session.HandBack(ctx)
			default:
				err = v.session.Gesture(ctx, o)
			}
			pressing = o.Kind == action.MouseDown || pressing && o.Kind != action.MouseUp
			v.tell(o, err)
		}
	}
	if pressing {
		_ = v.session.Gesture(ctx, order{Kind: action.LetGo}) // nobody is left to tell
	}
}

// merged makes one of each run of moves, and of turns of the wheel, so that a slow page does not fall behind.
func merged(orders []order) (fewer []order) {
	for _, o := range orders {
		if last := len(fewer) - 1; last >= 0 && fewer[last].Kind == o.Kind && (o.Kind == action.MouseMove || o.Kind == action.Wheel) {
			o.By.X, o.By.Y = o.By.X+fewer[last].By.X, o.By.Y+fewer[last].By.Y
			fewer = fewer[:last]
		}
		fewer = append(fewer, o)
	}
	return fewer
}

// tell shows an order's outcome until the next that the person gives on purpose.
func (v *viewer) tell(o order, err error) {
	if o.Kind == action.MouseMove || o.Kind == action.MouseUp {
		return
	}
	var refusal string
	if err != nil {
		refusal = fault.Reason(err)
	}
	v.refusal.Store(&refusal)
	signal(v.changed)
}

func (v *viewer) sendReports(ctx context.Context) {
	var last []byte
	var sent time.Time
	for {
		message, _ := json.Marshal(report{v.session.Scene(), v.mayDrive, *v.refusal.Load()}) // plain data
		if !bytes.Equal(message, last) || time.Since(sent) > heartbeat {
			if last, sent = message, time.Now(); v.write(ctx, websocket.MessageText, message) != nil {
				return
			}
		}
		select {
		case <-v.changed:
		case <-time.After(sceneGap):
		case <-ctx.Done():
			return
		}
	}
}

// sendFrames has one picture on its way at a time, so that no buffer fills with old ones.
func (v *viewer) sendFrames(ctx context.Context) {
	var frame *drive.Frame
	for err := error(nil); err == nil; {
		select {
		case <-v.wanted:
		case <-ctx.Done():
			return
		}
		if frame, err = v.session.NextFrame(ctx, frame); err == nil {
			err = v.write(ctx, websocket.MessageBinary, frame.Image)
		}
	}
}

// ping frees the place of a viewer that has gone without a word.
func (v *viewer) ping(ctx context.Context) {
	for err := error(nil); err == nil && drive.Pause(ctx, patience) == nil; {
		brief, cancel := context.WithTimeout(ctx, patience)
		err = v.conn.Ping(brief)
		cancel()
	}
}

func (v *viewer) write(ctx context.Context, kind websocket.MessageType, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return v.conn.Write(ctx, kind, message)
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
