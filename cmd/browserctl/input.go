package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/files"
	"github.com/browser/browser/observe"
)

const inputLimit = 1 << 20

// An input is what an observation is asked to do.
type input struct {
	target    string
	widths    []int
	selectors []string
	actions   []observe.Action
}

// readLines adds lines of the form "key: value". Keys are those that the operation takes.
func (in *input) readLines(r io.Reader, keys []string) error {
	limited := &io.LimitedReader{R: r, N: inputLimit + 1}
	lines := bufio.NewScanner(files.Text(limited))
	lines.Buffer(nil, 2*inputLimit)
	for number := 1; lines.Scan(); number++ {
		text := strings.TrimSpace(lines.Text())
		if text == "" || strings.HasPrefix(text, "# ") {
			continue
		}
		key, value, _ := strings.Cut(text, ":")
		key = strings.ToLower(strings.TrimSpace(key))
		err := fmt.Errorf("%.60q does not start with %s and a colon", text, strings.Join(keys, " or "))
		if slices.Contains(keys, key) {
			err = in.add(key, strings.TrimSpace(value))
		}
		if err != nil && limited.N > 0 {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("the input is longer than %d bytes", inputLimit)
	case lines.Err() != nil:
		return lines.Err()
	case in.target == "":
		return errors.New("the input has no target: line")
	}
	return nil
}

func (in *input) add(key, value string) error {
	switch {
	case value == "":
		return fmt.Errorf("%s: has no value", key)
	case key == "target" && in.target != "":
		return errors.New("there is a second target")
	case key == "target":
		in.target = value
	case key == "selector":
		in.selectors = append(in.selectors, value)
	case key == "width":
		for word := range strings.SplitSeq(value, ",") {
			width, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(word), "px")))
			if err != nil || width < 240 || width > 10_000 {
				return fmt.Errorf("the width %q is not a whole number of pixels from 240 to 10000", word)
			}
			in.widths = append(in.widths, width)
		}
	default:
		action, err := observe.ParseAction(key + ":" + value)
		in.actions = append(in.actions, action)
		return err
	}
	return nil
}
