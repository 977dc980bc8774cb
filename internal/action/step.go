package action

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// A Step is the wire form of an action. It has the fields of browser.Step, which documents them, and so converts to and from that.
type Step struct {
	Action string `json:"action"`

	URL       string    `json:"url,omitempty"`
	WaitFor   LoadState `json:"waitFor,omitempty"`
	Ref       string    `json:"ref,omitempty"`
	To        string    `json:"to,omitempty"`
	Button    string    `json:"button,omitempty"`
	Double    bool      `json:"double,omitempty"`
	X         float64   `json:"x,omitempty"`
	Y         float64   `json:"y,omitempty"`
	Text      string    `json:"text,omitempty"`
	Slowly    bool      `json:"slowly,omitempty"`
	Key       string    `json:"key,omitempty"`
	Direction Direction `json:"direction,omitempty"`
	Amount    int       `json:"amount,omitempty"`
	Paths     []string  `json:"paths,omitempty"`
	Width     int       `json:"width,omitempty"`
	Height    int       `json:"height,omitempty"`
	Accept    bool      `json:"accept,omitempty"`
	TextGone  string    `json:"textGone,omitempty"`
	MS        int       `json:"ms,omitempty"`
	Index     int       `json:"index,omitempty"`

	Modifiers  []string         `json:"modifiers,omitempty"`
	Count      int              `json:"count,omitempty"`
	Corner     bool             `json:"corner,omitempty"`
	FromX      *float64         `json:"fromX,omitempty"`
	FromY      *float64         `json:"fromY,omitempty"`
	Via        []provider.Point `json:"via,omitempty"`
	Expression string           `json:"expression,omitempty"`
}

var decoders = map[string]func(Step) Action{
	"navigate": func(s Step) Action { return Navigate{URL: s.URL, Until: s.WaitFor} },
	"back":     func(Step) Action { return Back },
	"forward":  func(Step) Action { return Forward },
	"reload":   func(Step) Action { return Reload },
	"click":    func(s Step) Action { return Click{Ref: s.Ref, Buttons: buttonsOf(s)} },
	"click_at": func(s Step) Action {
		return ClickAt{Ref: s.Ref, At: provider.Point{X: s.X, Y: s.Y}, Buttons: buttonsOf(s)}
	},
	"hover": func(s Step) Action { return Hover{Ref: s.Ref, At: s.Point()} },
	"drag": func(s Step) Action {
		return Drag{Ref: s.Ref, FromX: s.FromX, FromY: s.FromY, To: s.To, At: s.Point(), Via: s.Via}
	},
	"fill":        func(s Step) Action { return Fill{Ref: s.Ref, Text: s.Text, Slowly: s.Slowly} },
	"type":        func(s Step) Action { return Type{Ref: s.Ref, Text: s.Text} },
	"select_text": func(s Step) Action { return SelectText{Ref: s.Ref, Text: s.Text} },
	"press":       func(s Step) Action { return Press{Ref: s.Ref, Key: s.Key} },
	"scroll":      func(s Step) Action { return Scroll{Ref: s.Ref, Direction: s.Direction, Amount: s.Amount} },
	"upload":      func(s Step) Action { return Upload{Ref: s.Ref, Paths: s.Paths} },
	"resize":      func(s Step) Action { return Resize{Width: s.Width, Height: s.Height} },
	"dialog":      func(s Step) Action { return Dialog{Accept: s.Accept, Text: s.Text} },
	"wait":        func(s Step) Action { return Wait{Text: s.Text, TextGone: s.TextGone, MS: s.MS} },
	"evaluate":    func(s Step) Action { return Evaluate{Ref: s.Ref, Code: s.Expression} },
	"open_tab":    func(s Step) Action { return OpenTab{URL: s.URL, Until: s.WaitFor} },
	"switch_tab":  func(s Step) Action { return SwitchTab{Index: s.Index} },
	"close_tab":   func(s Step) Action { return CloseTab{Index: s.Index} },
}

// Decode returns the action that a step stands for. If there is none, that is the error of its Check.
func (s Step) Decode() Action {
	if !s.IsKnown() {
		return noSuch(s.Action)
	}
	a := decoders[s.Action](s)
	if stray := s.beyond(a.Redacted(new(Scope))); stray != nil {
		return withStray{a, fmt.Sprintf("%s takes no %s, so that was ignored", s.Action, strings.Join(stray, " or "))}
	}
	return a
}

// IsKnown reports whether [Step.Decode] knows the action.
func (s Step) IsKnown() bool { return decoders[s.Action] != nil }

// beyond names the arguments that s has and kept has not.
func (s Step) beyond(kept Step) (names []string) {
	s.Corner = false // it only says something of X and Y
	given, taken := reflect.ValueOf(s), reflect.ValueOf(kept)
	for i := range given.NumField() {
		field := given.Field(i)
		if empty := field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0; !empty && taken.Field(i).IsZero() {
			name, _, _ := strings.Cut(given.Type().Field(i).Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}

// Point returns X and Y, or nil if the step has no point.
func (s Step) Point() *provider.Point {
	if s.X == 0 && s.Y == 0 && !s.Corner {
		return nil
	}
	return &provider.Point{X: s.X, Y: s.Y}
}

// at is the reverse of [Step.Point].
func (s Step) at(point *provider.Point) Step {
	if point != nil {
		s.X, s.Y, s.Corner = point.X, point.Y, *point == provider.Point{}
	}
	return s
}

// withStray is an action whose step had arguments that it does not take.
type withStray struct {
	Action
	note string
}

func (w withStray) Plan(s *Scope) (*drive.Action, error) {
	s.Notes.Addf("%s", w.note)
	return w.Action.Plan(s)
}

// noSuch is what a step of an unknown name decodes to.
type noSuch string

func (n noSuch) Check() error {
	return fault.InvalidArgument.Errorf("there is no action %.40q", string(n))
}

func (n noSuch) Plan(*Scope) (*drive.Action, error) { return nil, n.Check() }

func (n noSuch) Redacted(*Scope) Step { return Step{Action: string(n)} }
