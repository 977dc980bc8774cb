package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"golang.org/x/image/draw"
)

// bandPixels is how much of a canvas is drawn at a time: 8 MiB, which holds a 1920 by 1080 viewport.
const bandPixels = 1 << 21

// A Canvas is a picture that is never in memory whole. It keeps what was drawn
// on it, still compressed, and replays that for one band of rows after another.
type Canvas struct {
	Rect    image.Rectangle // its corner is at 0, 0
	strokes []stroke
	labels  []label
	bytes   int
}

// A stroke draws its share of a band. Bands come from the top down, so it may keep things between them.
type stroke func(band *image.RGBA) error

// Bytes returns the size of the PNGs that the canvas holds.
func (c *Canvas) Bytes() int { return c.bytes }

// Paste draws what falls inside clip of a PNG whose top left corner is at a point.
func (c *Canvas) Paste(data []byte, at image.Point, clip image.Rectangle) error {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return err
	}
	clip = clip.Intersect(image.Rect(0, 0, size.Width, size.Height).Add(at))
	c.bytes += len(data)
	var decoded image.Image
	c.strokes = append(c.strokes, func(band *image.RGBA) (err error) {
		if clip.Overlaps(band.Rect) {
			if decoded == nil {
				if decoded, err = png.Decode(bytes.NewReader(data)); err != nil {
					return err
				}
			}
			draw.Draw(band, clip, decoded, clip.Min.Sub(at), draw.Src)
		}
		if band.Rect.Max.Y >= clip.Max.Y {
			decoded = nil
		}
		return nil
	})
	return nil
}

// Extend fills an area with the row of pixels above it.
func (c *Canvas) Extend(area image.Rectangle) {
	above := image.NewRGBA(image.Rect(area.Min.X, area.Min.Y-1, area.Max.X, area.Min.Y))
	c.strokes = append(c.strokes, func(band *image.RGBA) error {
		draw.Draw(above, above.Rect, band, above.Rect.Min, draw.Src)
		for y := max(area.Min.Y, band.Rect.Min.Y); y < min(area.Max.Y, band.Rect.Max.Y); y++ {
			draw.Draw(band, image.Rect(area.Min.X, y, area.Max.X, y+1), above, above.Rect.Min, draw.Src)
		}
		return nil
	})
}

// Blank makes an area white.
func (c *Canvas) Blank(area image.Rectangle) {
	c.strokes = append(c.strokes, func(band *image.RGBA) error {
		draw.Draw(band, area, image.White, image.Point{}, draw.Src)
		return nil
	})
}

// drawBand draws the band that starts at a row, without labels, in the memory of the last band if there is one.
func (c *Canvas) drawBand(top int, last *image.RGBA) (*image.RGBA, error) {
	area := image.Rect(0, top, c.Rect.Dx(), min(c.Rect.Dy(), top+max(1, bandPixels/max(1, c.Rect.Dx()))))
	band := last
	if band == nil {
		band = image.NewRGBA(area)
	}
	band.Rect = area
	draw.Draw(band, area, image.White, image.Point{}, draw.Src)
	for _, apply := range c.strokes {
		if err := apply(band); err != nil {
			return band, err
		}
	}
	return band, nil
}

// Encode returns the picture as a PNG.
func (c *Canvas) Encode() ([]byte, error) {
	rows := &rowReader{canvas: c}
	rows.advance(0)
	var whole image.Image = rows
	if rows.band.Rect == c.Rect {
		whole = rows.band // the encoder is quicker with this type
	}
	data, err := Encode(whole)
	if rows.err != nil {
		return nil, rows.err
	}
	return data, err
}

// A rowReader is a canvas as an image, for the PNG encoder, which reads from the top down.
type rowReader struct {
	canvas *Canvas
	band   *image.RGBA
	pixel  color.RGBA
	err    error
}

func (r *rowReader) advance(top int) {
	var err error
	if r.band, err = r.canvas.drawBand(top, r.band); err != nil {
		r.err = err
	}
	for _, l := range r.canvas.labels {
		l.draw(r.band)
	}
}

func (r *rowReader) Bounds() image.Rectangle { return r.canvas.Rect }
func (*rowReader) ColorModel() color.Model   { return color.RGBAModel }

// Opaque spares the encoder a first pass over the pixels.
func (*rowReader) Opaque() bool { return true }

// At returns a colour that is good until the next call, which saves an allocation for each pixel.
func (r *rowReader) At(x, y int) color.Color {
	if y >= r.band.Rect.Max.Y {
		r.advance(y)
	}
	r.pixel = r.band.RGBAAt(x, y)
	return &r.pixel
}
