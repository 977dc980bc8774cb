package devtools

import (
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// MendText undoes the protocol's reading of a text with no charset as Windows-1252, where that has garbled UTF-8.
func MendText(contentType string, body []byte) []byte {
	if kind, about, _ := mime.ParseMediaType(contentType); !strings.HasPrefix(kind, "text/") || about["charset"] != "" {
		return body
	}
	sent := make([]byte, 0, len(body))
	for _, r := range string(body) {
		b, ok := charmap.Windows1252.EncodeRune(r)
		// The web's form of it maps the five unused bytes to themselves.
		if !ok && r >= 0x80 && r < 0xa0 {
			b = byte(r)
		} else if !ok {
			return body
		}
		sent = append(sent, b)
	}
	if !utf8.Valid(sent) {
		return body
	}
	return sent
}
