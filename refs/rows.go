package refs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/naming"
)

// This file writes a row of the compact form on one line.

const (
	// A list's rows are alike if there are so many, and none has more lines than this.
	fewestListRows = 3
	longestListRow = 24
)

func isCell(role string) bool {
	return role == "cell" || role == "gridcell" || role == "rowheader" || role == "columnheader"
}

// fitsOneLine reports whether a node is a row with no structure inside that a line would lose.
func (n *Node) fitsOneLine() bool {
	count := 0
	var isFlat func(*Node) bool
	isFlat = func(outer *Node) bool {
		return !slices.ContainsFunc(outer.Children, func(inner *Node) bool {
			count++
			return inner.isRow() || inner.Partial || inner.Modal || inner.Role == "iframe" || !inner.isClosedSelect() && !isFlat(inner)
		})
	}
	return n.isRow() && len(n.Children) > 0 && isFlat(n) && (n.Role == "row" || count <= longestListRow)
}

// A row is one that fits a line.
type row struct {
	span
	// cells has the lines in each. A list's row has one cell.
	cells    [][]Line
	isHeader bool
	// twins are the names that more than one of its controls has, so that no target tells them apart.
	twins map[string]bool
}

func (c *compactor) rowAt(s span) *row {
	r, named := &row{span: s, twins: map[string]bool{}}, map[string]bool{}
	cells := []span{{s.start + 1, s.end}}
	if c.lines[s.start].Role == "row" {
		cells = c.spans(s.start+1, s.end)
	}
	for _, cell := range cells {
		var lines []Line
		for i := cell.start; i < cell.end; i++ {
			l := c.line(i)
			r.isHeader = r.isHeader || l.Role == "columnheader" && len(cells) > 1
			// The place in the row says what a cell's role would.
			if l.Ref == "" && isCell(l.Role) && len(l.States) == 0 {
				l.Role = "text"
			}
			if holdsOthers := i+1 < cell.end && c.lines[i+1].Depth > l.Depth; l.Ref == "" && l.Name+l.Value == "" && len(l.States) == 0 && (holdsOthers || l.Role == "text") {
				continue
			}
			if l.Ref != "" {
				r.twins[l.identity()] = named[l.identity()]
				named[l.identity()] = true
			}
			lines = append(lines, l)
		}
		r.cells = append(r.cells, lines)
	}
	return r
}

// identity is what a target goes by.
func (l Line) identity() string { return l.Role + " " + l.Name + "\x00" + l.Hint }

// unbound returns a control as any row may have it.
func (l Line) unbound() string {
	l.Name, l.Ref = line.Once(l.Name), ""
	return l.bare()
}

// rowsAmong returns the units of those of some siblings that are written as rows.
func (c *compactor) rowsAmong(siblings []span) map[span]unit {
	units := map[span]unit{}
	var run []*row
	end := func() {
		if run != nil {
			c.addRows(units, run)
		}
		run = nil
	}
	for _, s := range siblings {
		if !c.entries[s.start].fitsOneLine() {
			end()
			continue
		}
		r := c.rowAt(s)
		if r.isHeader || run != nil && c.lines[s.start].Role != c.lines[run[0].start].Role {
			end()
		}
		if r.isHeader {
			units[s] = c.rowUnit(r, legend{}, "")
		} else {
			run = append(run, r)
		}
	}
	end()
	return units
}

// addRows adds the units of some neighbours of one role, if they are a list.
func (c *compactor) addRows(units map[span]unit, run []*row) {
	l := legendOf(run)
	if !isList(c.lines[run[0].start].Role, run, l) {
		return
	}
	texts := make([][]naming.Text, len(run))
	for i, r := range run {
		texts[i] = namingTexts(slices.Concat(r.cells...))
	}
	names := naming.Among(texts)
	for i, r := range run {
		units[r.span] = c.rowUnit(r, l, cmp.Or(names.Names(texts[i])...))
	}
}

// isList reports whether some siblings are alike enough to be written as rows. Without the role of one, each must have the same control.
func isList(role string, run []*row, l legend) bool {
	isInAll := func(s sharedControl) bool { return s.rows == len(run) }
	return role == "row" || len(run) >= fewestListRows && (role == "listitem" || slices.ContainsFunc(l.shared, isInAll))
}

func (c *compactor) rowUnit(r *row, l legend, title string) unit {
	own, e := c.line(r.start), c.entries[r.start]
	u := unit{Line: own, origin: e.origin, inside: append([]Line{}, slices.Concat(r.cells...)...), legend: l.text, title: title}
	if r.isHeader && !e.Control {
		u.text = "headers:"
	} else {
		u.Ref = c.table.Ref(e.Node)
		u.text = "[" + strings.Join(append([]string{"ref=" + u.Ref}, own.States...), ", ") + "]"
	}
	own.Ref, own.States = "", nil
	if own.Name+own.Value+own.URL != "" {
		u.text += " " + own.compact()
	}
	u.text += " " + l.abridge(r)
	return u
}

// A legend says once what most of some rows have alike.
type legend struct {
	text string
	// shared are the controls that a row has as they stand here, unless it says otherwise.
	shared []sharedControl
	// roles has, by column, that of the control which a mere text there is the name of.
	roles map[int]string
}

type sharedControl struct {
	slot
	rows    int // that have it
	written string
}

// A slot is the place of one control in like rows.
type slot struct {
	column         int
	role, identity string
}

func legendOf(rows []*row) (l legend) {
	columns := 0
	for _, r := range rows {
		columns = max(columns, len(r.cells))
	}
	l.shared, l.roles = sharedBy(rows), map[int]string{}
	written := make([]string, columns)
	for _, s := range l.shared {
		written[s.column] = strings.TrimSpace(written[s.column] + " " + s.written)
	}
	for column := range columns {
		if role := l.commonRole(rows, column); role != "" && columns > 1 {
			l.roles[column], written[column] = role, strings.TrimSpace(written[column]+" "+role+` "…"`)
		}
	}
	if len(l.shared)+len(l.roles) > 0 {
		l.text = "each row: " + strings.Join(written, "|")
	}
	return l
}

// sharedBy returns the controls that most of some rows have alike.
func sharedBy(rows []*row) (shared []sharedControl) {
	var slots []slot
	forms := map[slot][]string{}
	for _, r := range rows {
		for column, cell := range r.cells {
			for _, control := range cell {
				if control.Ref == "" || r.twins[control.identity()] || isCell(control.Role) {
					continue
				}
				s := slot{column, control.Role, control.identity()}
				if forms[s] == nil {
					slots = append(slots, s)
				}
				forms[s] = append(forms[s], control.unbound())
			}
		}
	}
	for _, s := range slots {
		count := len(forms[s])
		if !isMost(count, rows) || slices.ContainsFunc(rows, s.isTakenIn) {
			continue
		}
		// The shortest has no state that a row would have to deny.
		plainest := slices.MinFunc(forms[s], func(a, b string) int { return len(a) - len(b) })
		if len(slices.DeleteFunc(forms[s], func(form string) bool { return form != plainest })) > 1 {
			shared = append(shared, sharedControl{s, count, plainest})
		}
	}
	return shared
}

// isTakenIn reports whether a table's row has nothing in the slot's cell but a like control of another name. The names are then data.
func (s slot) isTakenIn(r *row) bool {
	if len(r.cells) <= max(1, s.column) || len(r.cells[s.column]) != 1 {
		return false
	}
	only := r.cells[s.column][0]
	return only.Role == s.role && only.identity() != s.identity && r.goesByName(only)
}

func isMost(count int, rows []*row) bool { return count > 1 && 2*count > len(rows) }

// commonRole returns that of the one control which most rows have in a column, beside those that they share.
func (l legend) commonRole(rows []*row, column int) string {
	counts := map[string]int{}
	for _, r := range rows {
		if own := l.ownIn(r, column); len(own) == 1 && r.goesByName(own[0]) {
			if counts[own[0].Role]++; isMost(counts[own[0].Role], rows) {
				return own[0].Role
			}
		}
	}
	return ""
}

// goesByName reports whether a control has nothing to say but a name, by which a target finds it in its row.
func (r *row) goesByName(control Line) bool {
	return control.Ref != "" && control.Name != "" && len(control.States) == 0 && control.Value+control.Placeholder+control.URL == "" && !r.twins[control.identity()]
}

// ownIn returns what a row has in a column that the legend does not say.
func (l legend) ownIn(r *row, column int) []Line {
	if column >= len(r.cells) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.cells[column]), func(control Line) bool {
		return control.Ref != "" && !r.twins[control.identity()] && slices.ContainsFunc(l.shared, func(s sharedControl) bool {
			return s.column == column && s.identity == control.identity() && s.written == control.unbound()
		})
	})
}

// abridge returns a row's cells without what the legend says, and then what the row lacks of that.
func (l legend) abridge(r *row) string {
	cells := make([]string, len(r.cells))
	for column := range cells {
		own := l.ownIn(r, column)
		pieces := make([]string, len(own))
		for i, piece := range own {
			switch role := l.roles[column]; {
			case piece.Role == role && len(own) == 1 && r.goesByName(piece):
				pieces[i] = string(appendQuoted(nil, piece.Name))
			case role != "" && len(own) == 1 && piece.isText():
				pieces[i] = piece.bare()
			default:
				pieces[i] = piece.compact()
			}
		}
		cells[column] = strings.Join(pieces, " ")
	}
	var lacks []string
	for _, s := range l.shared {
		if s.column >= len(r.cells) || !slices.ContainsFunc(r.cells[s.column], func(control Line) bool { return control.identity() == s.identity }) {
			lacks = append(lacks, s.written)
		}
	}
	switch text := strings.Join(cells, "|"); {
	case len(lacks) == 0:
		return text
	case len(lacks) == len(l.shared):
		return text + " (without the controls of each row)"
	default:
		return text + " (without " + strings.Join(lacks, ", ") + ")"
	}
}
