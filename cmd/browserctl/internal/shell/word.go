package shell

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// This file has a session's last word: what its end has to tell. A session may
// end with nobody there, as when it is idle, so that waits in its place for the next command.

func (p Place) wordFile() string { return filepath.Join(p.dir, "last-word") }

// leaveWord adds to the words that wait. The place may be a successor's by now.
func (p Place) leaveWord(word Reply) {
	if word.Text == "" {
		return
	}
	_ = os.Mkdir(p.dir, 0o700) // it is mostly there
	if p.check() != nil {
		return
	}
	if file, err := os.OpenFile(p.wordFile(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_ = json.NewEncoder(file).Encode(word) // there is nobody else to tell
		_ = file.Close()
	}
}

// takeWord returns the words that wait, as one, and clears them.
func (p Place) takeWord() (all Reply) {
	data, err := os.ReadFile(p.wordFile())
	if err != nil || p.check() != nil {
		return all
	}
	_ = os.Remove(p.wordFile())
	p.tidy()
	for words, word := json.NewDecoder(bytes.NewReader(data)), (Reply{}); words.Decode(&word) == nil; word = (Reply{}) {
		all.Text, all.Code = strings.TrimSpace(all.Text+"\n"+word.Text), cmp.Or(all.Code, word.Code)
	}
	return all
}

// withWord adds to a command's reply what earlier sessions have left to tell.
func (p Place) withWord(reply Reply) Reply {
	for line := range strings.Lines(p.takeWord().Text) {
		reply.Text += "\nNote: as the last session ended: " + strings.TrimSpace(strings.TrimPrefix(line, "Note: "))
	}
	return reply
}
