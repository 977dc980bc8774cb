package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// folderLimit is how many files a folder may have.
const folderLimit = 10_000

// ReadFrom reads a regular file, or all the files under a folder, of at most limit
// bytes in all, from one of dirs. A relative path is tried from the working folder,
// then from each of dirs. Symbolic links that lead out of the folder are refused.
func ReadFrom(dirs []string, path string, limit int64) ([]provider.File, error) {
	if len(dirs) == 0 {
		return nil, fault.FileNotAllowed.Errorf("uploads are off; name the folders that files may come from in UploadDirs (--upload-dir)")
	}
	absolute, _ := filepath.Abs(path)
	failure := fault.FileNotAllowed.Errorf("%q is not in the upload folders %q", path, dirs)
	for _, dir := range dirs {
		dir, _ = filepath.Abs(dir)
		inside, err := filepath.Rel(dir, absolute)
		if err != nil || !filepath.IsLocal(inside) {
			inside = path
		}
		if !filepath.IsLocal(inside) {
			continue
		}
		found, err := readIn(dir, filepath.Clean(inside), limit)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			failure = fault.InvalidArgument.Errorf("there is no file %q in the upload folders %q", path, dirs)
		case err != nil:
			return nil, fault.FileNotAllowed.Errorf("%q: %w", path, err)
		case len(found) == 0:
			return nil, fault.InvalidArgument.Errorf("the folder %q has no files", path)
		default:
			return found, nil
		}
	}
	return nil, failure
}

func readIn(dir, name string, room int64) (found []provider.File, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	top := filepath.Base(filepath.Join(dir, name))
	err = fs.WalkDir(root.FS(), filepath.ToSlash(name), func(at string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		below, _ := filepath.Rel(name, filepath.FromSlash(at)) // the walk stays under name
		subject := "it"
		if below != "." {
			subject = fmt.Sprintf("%q in it", below)
		}
		info, err := root.Stat(at)
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return errors.New(subject + " is not a regular file")
		case info.Size() > room:
			return fmt.Errorf("%s has %d bytes, and the upload has room for %d", subject, info.Size(), room)
		case len(found) == folderLimit:
			return fmt.Errorf("it has more than %d files", folderLimit)
		}
		data, err := root.ReadFile(at)
		found, room = append(found, provider.File{Path: path.Join(top, filepath.ToSlash(below)), Data: data, Modified: info.ModTime()}), room-int64(len(data))
		return err
	})
	return found, err
}
