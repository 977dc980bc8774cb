package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"testing"
)

var red, blue, white = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}, color.RGBA{255, 255, 255, 255}

func pasteOn(t *testing.T, c *Canvas, area image.Rectangle, source image.Image) {
	t.Helper()
	part := image.NewRGBA(area)
	draw.Draw(part, area, source, image.Point{}, draw.Src)
	data, err := Encode(part)
	if err == nil {
		err = c.Paste(data, area.Min, area)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func decoded(t *testing.T, data []byte, err error) image.Image {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestStrokesCrossBands(t *testing.T) {
	const width, band = 1024, bandPixels / 1024
	c := &Canvas{Rect: image.Rect(0, 0, width, 2*band+100)}
	pasteOn(t, c, image.Rect(0, band-50, width, band+50), image.NewUniform(red))
	c.Extend(image.Rect(0, band+50, width, 2*band+20))
	pasteOn(t, c, image.Rect(0, 2*band+20, width, 2*band+100), image.NewUniform(blue))
	c.Blank(image.Rect(0, 2*band+90, width, 2*band+100))
	c.Label(image.Rect(100, band+2, 200, band+30), "e1")
	data, err := c.Encode()
	got := decoded(t, data, err)
	for at, want := range map[image.Point]color.Color{
		{5, band - 51}: white, {5, band - 1}: red, {5, band}: red, {5, 2*band + 19}: red, {5, 2*band + 20}: blue, {5, 2*band + 99}: white,
		{100, band - 5}: labelColor.C, {100, band + 20}: labelColor.C,
	} {
		if got.At(at.X, at.Y) != want {
			t.Errorf("at %v: got %v, want %v", at, got.At(at.X, at.Y), want)
		}
	}
}

func TestPreviewOfATallPictureShowsItsTop(t *testing.T) {
	c := &Canvas{Rect: image.Rect(0, 0, 400, 100_000)}
	pasteOn(t, c, image.Rect(0, 3900, 400, 4100), image.NewUniform(blue))
	data, rows, err := c.Preview(1, nil)
	if got := decoded(t, data, err); rows != 4000 || got.Bounds().Max != image.Pt(200, 2000) || got.At(9, 1990) != blue || got.At(9, 1900) != white {
		t.Errorf("got %d rows in %v", rows, got.Bounds())
	}
}

func TestPreviewOfNoiseIsSmall(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, 1100, 1100))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	c := &Canvas{Rect: noise.Rect}
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = 255
	}
	pasteOn(t, c, c.Rect, noise)
	data, rows, err := c.Preview(1, nil)
	if got := decoded(t, data, err); len(data) > previewBytes || rows != 1100 || got.Bounds().Dx() < 900 {
		t.Errorf("got %d rows in %v and %d bytes", rows, got.Bounds(), len(data))
	}
}
