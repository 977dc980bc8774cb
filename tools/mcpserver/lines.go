package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/browser/browser/internal/lazy"
)

const (
	messageLimit = mcp.DefaultMaxLineLength
	// tailLength is how much of an oversized message's end is kept, to find its ID.
	tailLength = 512
)

// A lineReader passes on the lines that are messages, and answers the others
// with an error. The SDK would end the connection at the first of those.
type lineReader struct {
	in     *bufio.Reader
	output *lineWriter
	unread []byte
	failed atomic.Pointer[error]
}

func newLineReader(in io.Reader, output *lineWriter) *lineReader {
	return &lineReader{in: bufio.NewReaderSize(in, 64<<10), output: output}
}

// failure returns the error that Read has ended with, or nil.
func (r *lineReader) failure() error {
	if err := r.failed.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *lineReader) Read(into []byte) (int, error) {
	for len(r.unread) == 0 {
		var err error
		if r.unread, err = r.nextMessage(); err != nil {
			r.failed.Store(&err)
			return 0, err
		}
	}
	n := copy(into, r.unread)
	if r.unread = r.unread[n:]; len(r.unread) == 0 {
		r.unread = nil // lets a large line go
	}
	return n, nil
}

// nextMessage reads a line, and returns it if the SDK can take it.
func (r *lineReader) nextMessage() ([]byte, error) {
	line, tail, err := r.nextLine()
	line = bytes.TrimSpace(line)
	switch {
	case len(line) == 0:
		return nil, err
	case tail != nil:
		return nil, r.output.refuse(findID(line, tail), jsonrpc.CodeInvalidRequest, fmt.Sprintf("INVALID_ARGUMENT: the message is over %d MiB; send less", messageLimit>>20))
	case !json.Valid(line):
		return nil, r.output.refuse(findID(line, line), jsonrpc.CodeParseError, "the message is not JSON on one line")
	case !isMessageOrBatch(line):
		return nil, r.output.refuse(findID(line, nil), jsonrpc.CodeInvalidRequest, "the message is not JSON-RPC 2.0")
	}
	return append(line, '\n'), nil
}

// nextLine reads a line. Of one that is over the limit it returns the start and the tail.
func (r *lineReader) nextLine() (line, tail []byte, err error) {
	for {
		part, err := r.in.ReadSlice('\n')
		if tail == nil && len(line)+len(part) <= messageLimit {
			line = append(line, part...)
		} else {
			if tail == nil {
				tail = bytes.Clone(line[len(line)-tailLength:])
			}
			tail = append(tail[max(0, len(tail)-tailLength):], part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tail, err
		}
	}
}

func isMessageOrBatch(line []byte) bool {
	batch := []json.RawMessage{line}
	if line[0] == '[' {
		batch = nil
		_ = json.Unmarshal(line, &batch) // the line is valid JSON
	}
	for _, raw := range batch {
		if _, err := jsonrpc.DecodeMessage(raw); err != nil {
			return false
		}
	}
	return len(batch) > 0
}

const idPattern = `(-?\d{1,19}|"[ !#-\[\]-~]{0,200}")`

var (
	wholeID = lazy.Regexp(`^` + idPattern + `$`)
	// The TypeScript SDK writes the ID after the parameters.
	closingID = lazy.Regexp(`[,{]\s*"id"\s*:\s*` + idPattern + `\s*(?:,\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*)*}\s*$`)
)

// findID returns the ID of a message that cannot be decoded, or nil. Without it the client would wait for an answer.
func findID(start, tail []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(start))
	if opening, _ := decoder.Token(); opening == json.Delim('{') {
		for {
			var value json.RawMessage
			key, err := decoder.Token()
			if err != nil || decoder.Decode(&value) != nil {
				break
			}
			if key == "id" && wholeID().Match(value) {
				return value
			}
		}
	}
	if match := closingID().FindSubmatch(tail[max(0, len(tail)-tailLength):]); match != nil && json.Valid(match[1]) {
		return match[1]
	}
	return nil
}

// A lineWriter keeps the SDK's messages and our refusals apart. Each is one Write.
type lineWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

// Close leaves the output open, for it is the caller's.
func (*lineWriter) Close() error { return nil }

func (w *lineWriter) refuse(id json.RawMessage, code int64, why string) error {
	return json.NewEncoder(w).Encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": &jsonrpc.Error{Code: code, Message: why}})
}
