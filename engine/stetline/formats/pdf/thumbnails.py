"""Small grey copies of pictures, which survive the resampling and compression of printing."""

from math import isqrt
from typing import Any

import numpy as np

SIDE, DETAILED_SIDE = 32, 128  # pixels
LEAST_DETAILED = 200  # pixels along the longer side of a picture that gets a detailed copy
SAME_SHADE = 24  # of 255
# Printing blurs a picture all over. An edit differs several times as much as the other rows do.
STANDING_OUT = 3
EDIT_REACH = 16  # rows of pixels above and below the greatest difference


def thumbnail(image: Any) -> bytes:
    """Of a Pillow image, as it shows on white paper."""
    from PIL import Image

    side = DETAILED_SIDE if max(image.size) >= LEAST_DETAILED else SIDE
    paper = Image.new("RGBA", image.size, "white")
    paper.alpha_composite(image.convert("RGBA"))
    return paper.convert("L").resize((side, side), Image.Resampling.BILINEAR).tobytes()


def look_alike(a: bytes, b: bytes, side: int = SIDE) -> bool:
    """Whether they match when reduced to `side` pixels, and no detail of them differs."""
    if len(a) == len(b) == DETAILED_SIDE**2:
        inner = _difference(a, b, DETAILED_SIDE)[2:-2, 2:-2]  # cropping shifts the edges
        distances = np.abs(np.arange(len(inner)) - inner.max(axis=1).argmax())
        blur = np.percentile(inner[distances > EDIT_REACH], 99)
        if inner.max() > max(SAME_SHADE, STANDING_OUT * blur):
            return False
    return bool(_difference(a, b, side).max() <= SAME_SHADE)


def _difference(a: bytes, b: bytes, side: int) -> Any:
    from PIL import Image

    images = (Image.frombytes("L", (isqrt(len(each)),) * 2, each) for each in (a, b))
    x, y = (
        np.asarray(each.resize((side, side), Image.Resampling.BILINEAR), int) for each in images
    )
    return np.abs(x - y)
