package live

import (
	"reflect"
	"testing"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/provider"
)

func TestOnlyRunsOfMovesAndTurnsAreMerged(t *testing.T) {
	move := func(x float64) order { return order{Kind: action.MouseMove, At: provider.Point{X: x}} }
	turn := func(y float64) order { return order{Kind: action.Wheel, By: provider.Point{Y: y}} }
	down, key := order{Kind: action.MouseDown}, order{Kind: action.Text, Text: "a"}
	got := merged([]order{move(1), move(2), down, move(3), turn(1), turn(2), key, key})
	if want := []order{move(2), down, move(3), turn(3), key, key}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
