// Package picture crops, joins, shrinks and labels screenshots.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// paste draws a PNG into canvas with its top left corner at a point.
func paste(canvas draw.Image, data []byte, at image.Point) error {
	part, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	draw.Draw(canvas, part.Bounds().Add(at), part, image.Point{}, draw.Src)
	return nil
}

// Encode returns a picture as a PNG.
func Encode(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	return data.Bytes(), err
}

var labelColor = image.NewUniform(color.RGBA{R: 0xc2, G: 0x00, B: 0x6b, A: 0xff})

type label struct {
	box image.Rectangle
	tag string
}

// Label outlines a box and writes a tag above its corner.
func (c *Canvas) Label(box image.Rectangle, tag string) {
	c.labels = append(c.labels, label{box, tag})
}

func (l label) draw(canvas *image.RGBA) {
	box, tag, face := l.box, l.tag, basicfont.Face7x13
	if !box.Inset(-face.Height).Overlaps(canvas.Rect) {
		return
	}
	inner := box.Inset(1)
	for _, edge := range []image.Rectangle{
		image.Rect(box.Min.X, box.Min.Y, box.Max.X, inner.Min.Y), image.Rect(box.Min.X, inner.Max.Y, box.Max.X, box.Max.Y),
		image.Rect(box.Min.X, box.Min.Y, inner.Min.X, box.Max.Y), image.Rect(inner.Max.X, box.Min.Y, box.Max.X, box.Max.Y),
	} {
		draw.Draw(canvas, edge, labelColor, image.Point{}, draw.Src)
	}
	corner := image.Pt(max(0, box.Min.X), max(0, box.Min.Y-face.Height))
	plate := image.Rect(0, 0, len(tag)*face.Advance+2, face.Height).Add(corner)
	draw.Draw(canvas, plate, labelColor, image.Point{}, draw.Src)
	(&font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(corner.X+1, corner.Y+face.Ascent)}).DrawString(tag)
}
