package logs

import (
	"slices"
	"strings"
	"sync"

	"github.com/browser/browser/provider"
)

const messageLimit = 4000

// A Message is a console message or an uncaught exception.
type Message struct {
	Level, Text string
}

// A Console is the log of messages. It is safe for concurrent use.
type Console struct {
	excerpt Excerpt

	mu  sync.Mutex
	log ring[Message]
}

// NewConsole returns an empty log.
func NewConsole(excerpt Excerpt) *Console { return &Console{excerpt: excerpt} }

// Add logs a message, and returns it as it was logged.
func (c *Console) Add(from provider.Console) Message {
	// The browser's own message does not say which resource.
	if from.URL != "" && strings.HasPrefix(from.Text, "Failed to load resource") {
		from.Text += " (" + from.URL + ")"
	}
	if from.Level == "assert" {
		from.Level = "error"
	}
	m := Message{from.Level, c.excerpt(from.Text, messageLimit)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.log.add(m)
	return m
}

// Latest returns the messages that are kept, oldest first, and how many came before them.
func (c *Console) Latest() (messages []Message, dropped int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log.entries), c.log.dropped
}
