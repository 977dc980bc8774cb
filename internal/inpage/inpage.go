// Package inpage holds the JavaScript that runs in pages, and a typed [Client] for it.
//
// The modules under isolated/ run in a world that the page cannot see. The files
// under page/ run in the page's own world. After a change to isolated/ or
// page/hook/, run "go generate": what is embedded is their bundles.
package inpage
