// Package inpage holds the JavaScript that runs in pages, and a typed [Client] for it.
//
// The files under isolated/ share one scope and run in a world that the page
// cannot see. Those under page/ run in the page's own world.
package inpage
