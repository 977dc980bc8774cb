package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
)

// PixelLimit bounds a picture, which takes four bytes a pixel in memory to compare.
const PixelLimit = 160_000_000

// A Diff is how two pictures differ.
type Diff struct {
	A, B    image.Point // their sizes
	Changed int         // pixels, counting those that only one picture has
	Share   float64
	// PNG shows the changed pixels in red on a pale copy of the second picture.
	PNG []byte
}

// Compare compares two PNGs. A pixel counts if a channel differs by more than tolerance.
func Compare(first, second []byte, tolerance int) (Diff, error) {
	var diff Diff
	for i, size := range []*image.Point{&diff.A, &diff.B} {
		config, err := png.DecodeConfig(bytes.NewReader([][]byte{first, second}[i]))
		if err != nil {
			return diff, err
		}
		*size = image.Pt(config.Width, config.Height)
	}
	bounds := image.Rectangle{Max: diff.A}.Union(image.Rectangle{Max: diff.B})
	if bounds.Dy() > PixelLimit/bounds.Dx() {
		return diff, fmt.Errorf("the pictures span more than %d pixels", PixelLimit)
	}
	a, b := image.NewRGBA(bounds), image.NewRGBA(bounds)
	if err := paste(a, first, image.Point{}); err != nil {
		return diff, err
	}
	if err := paste(b, second, image.Point{}); err != nil {
		return diff, err
	}

	shared := image.Rectangle{Max: diff.A}.Intersect(image.Rectangle{Max: diff.B})
	for i := 0; i < len(b.Pix); i += 4 {
		before, after := a.Pix[i:i+4], b.Pix[i:i+4]
		changed := !image.Pt(i/4%bounds.Dx(), i/4/bounds.Dx()).In(shared)
		for channel := range after {
			changed = changed || int(max(before[channel], after[channel])-min(before[channel], after[channel])) > tolerance
		}
		if changed {
			diff.Changed++
			copy(after, []byte{0xe0, 0, 0, 0xff})
		} else {
			pale := 192 + after[0]/16 + after[1]/8 + after[2]/16
			copy(after, []byte{pale, pale, pale, 0xff})
		}
	}
	diff.Share = float64(diff.Changed) / float64(bounds.Dx()*bounds.Dy())
	var err error
	diff.PNG, err = Encode(b)
	return diff, err
}
