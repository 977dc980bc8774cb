package webdriver

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
)

// KeepsDownloads reports whether files in the browser's own download folder can be fetched. The session may be nil.
func (s *Session) KeepsDownloads() bool { return s != nil && s.granted.Downloads }

// Download writes such a file. It comes zipped, since a Grid's plainer command fails on a name with a space.
func (s *Session) Download(ctx context.Context, name string, w io.Writer) error {
	var answer struct{ Contents []byte }
	if err := s.server.call(ctx, http.MethodPost, s.path()+"/se/files", map[string]string{"name": name}, &answer); err != nil {
		return fmt.Errorf("the Grid did not hand the file over: %w", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(answer.Contents), int64(len(answer.Contents)))
	if err != nil || len(archive.File) != 1 {
		return fmt.Errorf("the Grid did not hand the file over: %w", zip.ErrFormat)
	}
	file, err := archive.File[0].Open()
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
