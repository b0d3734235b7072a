"""Whether words can be read in the colour, size and font that they are set in."""

import re

from stetline.document.formatting import CharacterFormat

LEAST_CONTRAST = 0.25  # between the brightness of text and background, each from 0 to 1
SMALLEST, LARGEST = 6.0, 72.0  # points; text that is larger pushes other text out of sight
_PICTURE_FONT = re.compile(
    "dings|symbol$|marlett|mt extra|blank|redact|barcode|bookshelf|outlook|specialty|mdl2|icons",
    re.IGNORECASE,
)
_HIGHLIGHTS = {
    "black": 0.0, "blue": 0.11, "red": 0.3, "magenta": 0.41, "green": 0.59, "darkGray": 0.5,
    "darkYellow": 0.44, "darkCyan": 0.35, "darkGreen": 0.29, "darkMagenta": 0.21, "darkRed": 0.15,
    "darkBlue": 0.06, "cyan": 0.7, "lightGray": 0.75, "yellow": 0.89,
}  # fmt: skip


def brightness(colour: str, unstated: float = 1.0) -> float:
    """Of RRGGBB, or of a highlight by its name."""
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        return _HIGHLIGHTS.get(colour, unstated)
    red, green, blue = bytes.fromhex(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def is_faint(form: CharacterFormat, background: str) -> bool:
    """Automatic colour counts as black: not every program turns it white on dark shading."""
    contrast = brightness(form.colour, 0.0) - brightness(form.highlight or background)
    return abs(contrast) < LEAST_CONTRAST


def is_extreme_size(size: float) -> bool:
    return 0 < size < SMALLEST or size > LARGEST


def is_picture_font(font: str) -> bool:
    return _PICTURE_FONT.search(font) is not None and not font.startswith("Segoe UI S")
