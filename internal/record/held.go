package record

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/browser/browser/internal/files"
)

// A held is the file of a recording. It is whole after every write, and no write undoes another's.
type held struct {
	path    string
	written []byte // what the file must still hold; nil if there must be none
}

func hold(path string) (h *held, err error) {
	h = new(held)
	if h.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o750); err != nil {
		return nil, err
	}
	h.written, err = readIfThere(h.path)
	return h, err
}

// readIfThere returns the file with the line ends that it was written with: Git may have changed them.
func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return append([]byte{}, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))...), err
}

func (h *held) replace(data []byte) error {
	if now, err := readIfThere(h.path); err != nil || now != nil && (h.written == nil || !bytes.Equal(now, h.written)) {
		return errors.Join(err, fmt.Errorf("%s has been changed by someone else, and is left as it is", h.path))
	}
	if err := files.Replace(h.path, data); err != nil {
		return err
	}
	h.written = data
	return nil
}
