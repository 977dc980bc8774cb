package shell

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// ShowProgress counts the seconds on w, if that is a terminal, until the returned function wipes them.
func ShowProgress(w io.Writer, what string) (stop func()) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	done := make(chan struct{})
	var counter sync.WaitGroup
	counter.Go(func() {
		ticker, line := time.NewTicker(time.Second), ""
		defer ticker.Stop()
		for seconds := 1; ; seconds++ {
			select {
			case <-ticker.C:
				line = fmt.Sprintf("%s: %d s (Ctrl-C cancels)", what, seconds)
				fmt.Fprint(w, "\r", line)
			case <-done:
				fmt.Fprint(w, "\r", strings.Repeat(" ", len(line)), "\r")
				return
			}
		}
	})
	return func() {
		close(done)
		counter.Wait()
	}
}
