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

// Paste draws a PNG into canvas with its top left corner at a point.
func Paste(canvas draw.Image, data []byte, at image.Point) error {
	part, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return err
	}
	draw.Draw(canvas, part.Bounds().Add(at), part, image.Point{}, draw.Src)
	return nil
}

// Extend fills an area with the row of pixels above it.
func Extend(canvas *image.RGBA, area image.Rectangle) {
	area = area.Intersect(canvas.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		draw.Draw(canvas, image.Rect(area.Min.X, y, area.Max.X, y+1), canvas, image.Pt(area.Min.X, y-1), draw.Src)
	}
}

// Blank makes an area white.
func Blank(canvas *image.RGBA, area image.Rectangle) {
	draw.Draw(canvas, area, image.White, image.Point{}, draw.Src)
}

// Encode returns a picture as a PNG.
func Encode(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture)
	return data.Bytes(), err
}

// Fit shrinks a picture until neither side is longer than limit.
func Fit(picture *image.RGBA, limit int) *image.RGBA {
	size := picture.Bounds().Size()
	longest := max(size.X, size.Y)
	if longest <= limit {
		return picture
	}
	small := image.NewRGBA(image.Rect(0, 0, max(1, size.X*limit/longest), max(1, size.Y*limit/longest)))
	draw.ApproxBiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	return small
}

var labelColor = image.NewUniform(color.RGBA{R: 0xc2, G: 0x00, B: 0x6b, A: 0xff})

// Label outlines a box and writes a tag above its corner.
func Label(canvas *image.RGBA, box image.Rectangle, tag string) {
	if !box.Overlaps(canvas.Bounds()) {
		return
	}
	inner := box.Inset(1)
	for _, edge := range []image.Rectangle{
		image.Rect(box.Min.X, box.Min.Y, box.Max.X, inner.Min.Y), image.Rect(box.Min.X, inner.Max.Y, box.Max.X, box.Max.Y),
		image.Rect(box.Min.X, box.Min.Y, inner.Min.X, box.Max.Y), image.Rect(inner.Max.X, box.Min.Y, box.Max.X, box.Max.Y),
	} {
		draw.Draw(canvas, edge, labelColor, image.Point{}, draw.Src)
	}
	face := basicfont.Face7x13
	corner := image.Pt(max(0, box.Min.X), max(0, box.Min.Y-face.Height))
	plate := image.Rect(0, 0, len(tag)*face.Advance+2, face.Height).Add(corner)
	draw.Draw(canvas, plate, labelColor, image.Point{}, draw.Src)
	(&font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(corner.X+1, corner.Y+face.Ascent)}).DrawString(tag)
}
