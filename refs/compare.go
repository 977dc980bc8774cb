package refs

// diffLimit bounds the table of the comparison, in cells.
const diffLimit = 4 << 20

// An edit pairs a line of the earlier snapshot with one of the later. The index of a side that lacks it is -1.
type edit struct{ was, is int }

func (e edit) isInBoth() bool { return e.was >= 0 && e.is >= 0 }

// compare returns the shortest list of edits, or false if that is too much work.
func compare(before, after []string) ([]edit, bool) {
	var edits []edit
	head, tail := 0, 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		edits = append(edits, edit{head, head})
		head++
	}
	before, after = before[head:], after[head:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after, tail = before[:len(before)-1], after[:len(after)-1], tail+1
	}
	width := len(after) + 1
	if (len(before)+1)*width > diffLimit {
		return nil, false
	}

	// common[i*width+j] is the most lines that before[i:] and after[j:] share.
	common := make([]int32, (len(before)+1)*width)
	for i := len(before) - 1; i >= 0; i-- {
		for j := len(after) - 1; j >= 0; j-- {
			at := i*width + j
			if before[i] == after[j] {
				common[at] = common[at+width+1] + 1
			} else {
				common[at] = max(common[at+width], common[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(before) || j < len(after); {
		switch {
		case i < len(before) && j < len(after) && before[i] == after[j]:
			edits = append(edits, edit{head + i, head + j})
			i, j = i+1, j+1
		case j == len(after) || i < len(before) && common[(i+1)*width+j] >= common[i*width+j+1]:
			edits = append(edits, edit{head + i, -1})
			i++
		default:
			edits = append(edits, edit{-1, head + j})
			j++
		}
	}
	for k := range tail {
		edits = append(edits, edit{head + len(before) + k, head + len(after) + k})
	}
	return edits, true
}
