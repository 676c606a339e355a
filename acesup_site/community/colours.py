"""Shades of the accent colour, each far enough from what it lies on to be read.

Contrast is WCAG 2's ratio, of which text needs 4.5.
"""

import colorsys

from PIL import ImageColor

# From theme.css: the header's text, the text on buttons, and in each theme the background
# that is nearest to the links' colour.
_CREAM, _INK, _LIGHT_PAPER, _DARK_PAPER = "#fbf8ee", "#1d2622", "#f0eadb", "#3a3520"
_STEP = 0.01


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def header_colour(accent: str) -> str:
    return _shade(accent, _CREAM, 5)


def style_sheet(accent: str) -> str:
    header, button = header_colour(accent), _shade(accent, _INK, 8)
    return f""":root, :root[data-scheme] {{
  --wood: {header};
  --brass: {button};
  --primary: {button};
  --primary-hover: {_shade(accent, _INK, 10)};
  --paper-link: {_shade(accent, _LIGHT_PAPER, 5)};
}}
:root:not([data-scheme="dark"]) .panel {{
  --primary: {header};
  --primary-hover: {_shade(accent, _CREAM, 7)};
  --on-primary: {_CREAM};
}}
:root[data-scheme="dark"] {{ --paper-link: {_shade(accent, _DARK_PAPER, 5)}; }}
"""


def _shade(colour: str, beside: str, least_contrast: float) -> str:
    """The nearest colour of the same hue that has such a contrast."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = -_STEP if _luminance(beside) > 0.5 else _STEP
    while contrast(colour, beside) < least_contrast:
        lightness = min(1, max(0, lightness + step))
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = "#" + bytes(round(255 * each) for each in channels).hex()
    return colour


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in ImageColor.getrgb(colour)]


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
