"""Reading an uploaded logo, and making icons and a link preview from it."""

import io
import struct
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

PNG, SVG = "image/png", "image/svg+xml"
LARGEST_BYTES = 1_000_000
_MOST_PIXELS = 25_000_000
_STORED_SIZE = (1024, 512)
#: The size of each picture that is made from a PNG, and the share of it that the logo may fill.
PICTURES = {
    "icon-192": ((192, 192), 0.85),
    "icon-512": ((512, 512), 0.6),  # a phone may cut it to a circle
    "preview": ((1200, 630), 0.6),
}
_HEADER_SIZE = (384, 96)
_ACTIVE_ELEMENTS = {"script", "foreignobject", "iframe", "handler"}
_NOT_A_PICTURE = "That file isn’t a PNG, JPEG, WebP, GIF or SVG picture, or it is damaged."


class Logo(NamedTuple):
    content: bytes
    type: str


def read_logo(file: "UploadedFile[bytes]") -> Logo:
    """An SVG file as it is, and any other picture as a new PNG. Raises ``ValidationError``."""
    if len(content := file.read()) > LARGEST_BYTES:
        size = len(content) / 1_000_000
        raise ValidationError(f"A logo may be up to 1 MB, and that file is {size:.2f} MB.")
    if (file.name or "").lower().endswith(".svg"):
        _check_svg(content)
        return Logo(content, SVG)
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF"]) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            opened.load()
            with suppress(struct.error, TypeError, AttributeError):  # its EXIF tags are damaged
                ImageOps.exif_transpose(opened, in_place=True)
            is_deep = opened.mode == "I;16"  # Pillow would cut its greys off, not scale them
            picture = (opened.point(lambda grey: grey / 256) if is_deep else opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError("A logo may have up to 25 million pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(_NOT_A_PICTURE) from None
    picture.thumbnail(_STORED_SIZE)
    picture.info.clear()
    return Logo(_as_png(picture), PNG)


def for_header(png: bytes) -> bytes:
    picture = Image.open(io.BytesIO(png))
    picture.thumbnail(_HEADER_SIZE)
    return _as_png(picture)


def on_background(png: bytes, name: str, colour: str) -> bytes:
    """One of ``PICTURES``. It has the header's ``colour``, on which the logo is known to show."""
    (width, height), share = PICTURES[name]
    logo = Image.open(io.BytesIO(png))
    scale = share * min(width / logo.width, height / logo.height)
    logo_size = max(1, round(logo.width * scale)), max(1, round(logo.height * scale))
    scaled, picture = logo.resize(logo_size), Image.new("RGB", (width, height), colour)
    picture.paste(scaled, ((width - scaled.width) // 2, (height - scaled.height) // 2), scaled)
    return _as_png(picture)


def _check_svg(content: bytes) -> None:
    """For a clear error. What stops a script is the policy that the file is served with."""
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise ValidationError(_NOT_A_PICTURE) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValidationError(_NOT_A_PICTURE)
    for element in root.iter():
        found = [f"<{name}>" for name in {_local(element.tag)} & _ACTIVE_ELEMENTS]
        for name, value in element.items():
            if _local(name).startswith("on") or "javascript:" in "".join(value.lower().split()):
                found.append(_local(name))
        if found:
            raise ValidationError(
                f"That SVG file can run a script, through {found[0]}. Save it as a plain picture."
            )


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _as_png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
