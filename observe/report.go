package observe

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/result"
)

//go:embed report.html
var reportSource string

var reportPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"reads": readsOf,
		"shown": shown,
		"low":   hasLowContrast,
	}).Parse(reportSource))
})

const (
	// reportLimit bounds the artifacts of one report, in bytes.
	reportLimit = 256 << 20
	// logLines is how much of the end of the console log a report shows.
	logLines = 1000
)

var artifactName = lazy.Regexp(`^(render|capture|measure|interact|compare)-(.+)-(\d+)\.(json|png)$`)

// A report is an artifact folder, arranged for the page.
type report struct {
	Pages       []*pageReport
	Diffs       []pictureFile
	Comparisons []Comparison
	Log         []string
	LogOmitted  int
	Unreadable  []string
	artifacts   int
}

type pageReport struct {
	Slug, Target string
	Renderings   []Rendering
	Captures     [][]pictureFile // a row for each n, by width
	Measurements []Measurements
	Interactions []Interaction
}

type pictureFile struct {
	Name     string
	Width, N int
	Data     template.URL
}

// Report turns an artifact folder into one HTML page that needs no other file,
// and writes that to out. Either folder, if empty, is ".ai/playwright".
func Report(dir, out string) Outcome {
	dir = cmp.Or(dir, result.Dir)
	r, err := readFolder(dir)
	if err != nil {
		return failed(fault.InvalidArgument.Errorf("%w", err))
	}
	var page bytes.Buffer
	if err := reportPage().Execute(&page, r); err != nil {
		return failed(fault.SaveFailed.Errorf("%w", err))
	}
	summary := fmt.Sprintf("reported %s of %s", plural(r.artifacts, "artifact"), plural(len(r.Pages), "page"))
	if len(r.Unreadable) > 0 {
		summary += "; could not read " + strings.Join(r.Unreadable, ", ")
	}
	name := result.Name{Operation: "report", URL: filepath.Base(dir), Extension: ".html"}
	return save(cmp.Or(out, result.Dir), result.Pass, summary, artifact{name, page.Bytes()})
}

func readFolder(dir string) (*report, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	// Shorter names first puts 360 before 1280, and run 2 before run 10.
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return len(a.Name()) - len(b.Name()) })
	r, size := &report{}, int64(0)
	for _, entry := range entries {
		parts := artifactName().FindStringSubmatch(entry.Name())
		info, err := entry.Info()
		if parts == nil && entry.Name() != logName || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if size += info.Size(); size > reportLimit {
			return nil, fmt.Errorf("%s has more than %d MiB of artifacts; report on a folder with fewer", dir, reportLimit>>20)
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil {
			err = r.add(entry.Name(), parts, data)
		}
		if err != nil {
			r.Unreadable = append(r.Unreadable, entry.Name())
		}
	}
	if r.artifacts+len(r.Log)+len(r.Unreadable) == 0 {
		return nil, fmt.Errorf("%s has no artifacts; run render, capture, measure or interact first", dir)
	}
	slices.SortFunc(r.Pages, func(a, b *pageReport) int { return strings.Compare(a.Slug, b.Slug) })
	return r, nil
}

// add takes in a file. The parts of its name are those of artifactName, or nil for the log.
func (r *report) add(name string, parts []string, data []byte) (err error) {
	if parts == nil {
		lines := strings.Split(strings.TrimSpace(string(data)), "\n")
		r.LogOmitted = max(0, len(lines)-logLines)
		r.Log = lines[r.LogOmitted:]
		return nil
	}
	switch operation := parts[1]; {
	case parts[4] == "png":
		err = r.addPicture(name, parts, data)
	case operation == "compare":
		var c Comparison
		if err = decodeJSON(data, &c); err == nil {
			r.Comparisons = append(r.Comparisons, c)
		}
	default:
		err = r.addReading(operation, data)
	}
	if err == nil {
		r.artifacts++
	}
	return err
}

func (r *report) addPicture(name string, parts []string, data []byte) error {
	if _, err := png.DecodeConfig(bytes.NewReader(data)); err != nil {
		return err
	}
	file := pictureFile{Name: name, Data: template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data))} //nolint:gosec // base64 is inert
	if parts[1] == "compare" {
		r.Diffs = append(r.Diffs, file)
		return nil
	}
	cut := strings.LastIndex(parts[2], "-")
	file.Width, _ = strconv.Atoi(parts[2][cut+1:])
	file.N, _ = strconv.Atoi(parts[3])
	if cut < 0 || file.Width == 0 {
		return errors.New("the name has no width")
	}
	p := r.page(parts[2][:cut])
	row := slices.IndexFunc(p.Captures, func(row []pictureFile) bool { return row[0].N == file.N })
	if row < 0 {
		row, p.Captures = len(p.Captures), append(p.Captures, nil)
	}
	p.Captures[row] = append(p.Captures[row], file)
	return nil
}

func (r *report) addReading(operation string, data []byte) error {
	var about struct{ Target string }
	if err := decodeJSON(data, &about); err != nil || about.Target == "" {
		return errors.New("it has no target")
	}
	p := r.page(result.Slug(about.Target))
	p.Target = about.Target
	switch operation {
	case "render":
		return decodeOnto(data, &p.Renderings)
	case "measure":
		return decodeOnto(data, &p.Measurements)
	default:
		return decodeOnto(data, &p.Interactions)
	}
}

func decodeOnto[T any](data []byte, list *[]T) error {
	var item T
	err := decodeJSON(data, &item)
	if err == nil {
		*list = append(*list, item)
	}
	return err
}

func (r *report) page(slug string) *pageReport {
	at := slices.IndexFunc(r.Pages, func(p *pageReport) bool { return p.Slug == slug })
	if at < 0 {
		at, r.Pages = len(r.Pages), append(r.Pages, &pageReport{Slug: slug})
	}
	return r.Pages[at]
}
