// Package widgets tries the library on third-party widget libraries, and
// compares its roles and names with Chromium's own. "make widgets" installs them
// and runs it.
package widgets
