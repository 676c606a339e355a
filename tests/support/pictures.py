"""Picture files for the tests to upload."""

import io

from PIL import Image, ImageDraw

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"{}><circle r="4"/>{}</svg>'


def picture(kind="PNG", size=(300, 100), mode="RGB", **options):
    image = Image.new(mode, size, "white")
    ImageDraw.Draw(image).ellipse([0, 0, size[1], size[1]], "red")
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
