package logs

import (
	"context"
	"sync"
)

// relayLimit is how many messages may wait for a slow receiver. Later ones are dropped.
const relayLimit = 10_000

// A Relay hands messages to a receiver in order, on a goroutine of its own:
// all sessions of a browser share the one that delivers events.
type Relay struct {
	receive func(Message)

	mu      sync.Mutex
	waiting []Message
	idle    chan struct{} // closed when the goroutine ends; nil while there is none
}

// NewRelay returns a relay to receive.
func NewRelay(receive func(Message)) *Relay { return &Relay{receive: receive} }

// Send never blocks.
func (r *Relay) Send(m Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.waiting) < relayLimit {
		r.waiting = append(r.waiting, m)
	}
	if r.idle == nil {
		r.idle = make(chan struct{})
		go r.deliver()
	}
}

func (r *Relay) deliver() {
	for {
		r.mu.Lock()
		if len(r.waiting) == 0 {
			close(r.idle)
			r.waiting, r.idle = nil, nil
			r.mu.Unlock()
			return
		}
		m := r.waiting[0]
		r.waiting = r.waiting[1:]
		r.mu.Unlock()
		r.receive(m)
	}
}

// Flush waits until every message has been received, or the context ends.
func (r *Relay) Flush(ctx context.Context) {
	r.mu.Lock()
	idle := r.idle
	r.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-ctx.Done():
		}
	}
}

// Drop forgets the messages that still wait.
func (r *Relay) Drop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.waiting = nil
}
