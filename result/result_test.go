package result_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/browser/browser/result"
)

func ExampleNew() {
	name := result.Name{Operation: "measure", URL: "https://kim:pw@example.com/", Width: 720, Extension: ".json"}
	fmt.Print(result.New(result.Pass, "measured\nit", name.File(1)))
	fmt.Print(result.New(result.Fail, "no load"))
	// Output:
	// ## Result
	// verdict: pass
	// summary: measured it
	// artifacts:
	//   - measure-example-com-720-1.json
	// next_action: none
	// ## Result
	// verdict: fail
	// summary: no load
	// artifacts: []
	// next_action: none
}

func TestSlug(t *testing.T) {
	for url, want := range map[string]string{
		"HTTP://u:p@ss@127.0.0.1:80/a b?c=@d#é": "127-0-0-1-80-a-b-c-d",
		"https://例え.jp/../../x":                 "jp-x",
		"https://例え/":                           "page",
		"http://a/" + strings.Repeat("b/", 99):  "a" + strings.Repeat("-b", 39),
	} {
		if got := result.Slug(url); got != want {
			t.Errorf("Slug(%q) = %q, want %q", url, got, want)
		}
	}
}

var slugForm = regexp.MustCompile(`^[A-Za-z0-9]+(-[A-Za-z0-9]+)*$`)

func checkText(t *testing.T, summary, path string) {
	t.Helper()
	block := result.New(result.Pass, summary, path)
	parsed, err := result.Parse("noise\n" + block.String() + "more noise")
	if err != nil || !reflect.DeepEqual(parsed, block) || strings.Count(block.String(), "\n") != 6 {
		t.Fatalf("%#v came back as %#v, %v", block, parsed, err)
	}
	if slug := result.Slug(summary); !slugForm.MatchString(slug) || len(slug) > 80 {
		t.Fatalf("the slug of %q is %q", summary, slug)
	}
}

func TestNoTextCanForgeABlockOrAPath(t *testing.T) {
	pieces := []string{"a", " ", "\n", "\r\n", `"`, "verdict: fail", "## Result", "  - ", "\xff", "\u2028", "../", "http://", "@", strings.Repeat("x", 79)}
	r := rand.New(rand.NewPCG(1, 0))
	text := func() (s string) {
		for range r.IntN(7) {
			s += pieces[r.IntN(len(pieces))]
		}
		return s
	}
	for range 2000 {
		checkText(t, text(), text())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(result.New(result.Fail, "x").String(), `"a"`)
	f.Fuzz(func(t *testing.T, text, path string) {
		checkText(t, text, path)
		if block, err := result.Parse(text); err == nil {
			if again, err := result.Parse(block.String()); err != nil || !reflect.DeepEqual(again, block) {
				t.Fatalf("%#v came back as %#v, %v", block, again, err)
			}
		}
	})
}

func TestRacingWritersGetANameEach(t *testing.T) {
	var folder sync.Map
	folder.Store("x-a-2.png", -1)
	name := result.Name{Operation: "x", URL: "a", Extension: ".png"}.File
	var writers sync.WaitGroup
	for writer := range 50 {
		writers.Go(func() {
			claimed, err := result.Claim(name, func(name string) error {
				if _, taken := folder.LoadOrStore(name, writer); taken {
					return fs.ErrExist
				}
				return nil
			})
			if owner, _ := folder.Load(claimed); err != nil || owner != writer {
				t.Errorf("writer %d got %q, which is %v's: %v", writer, claimed, owner, err)
			}
		})
	}
	writers.Wait()
	for n := 1; n <= 52; n++ {
		if _, exists := folder.Load(name(n)); exists != (n <= 51) {
			t.Errorf("%s exists: %v", name(n), exists)
		}
	}
	if _, err := result.Claim(name, func(string) error { return fs.ErrPermission }); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
