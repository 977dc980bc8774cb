package shell

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// isPrivate relies on the temporary folder being in the user's profile, whose access list a new folder inherits.
func isPrivate(fs.FileInfo) bool { return true }

// detached keeps the console's signals from a process, and gives it no window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
