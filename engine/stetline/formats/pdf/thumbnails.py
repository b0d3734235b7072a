"""Small grey copies of pictures, which survive the resampling and compression of printing."""

from typing import Any

import numpy as np

SIDE = 32  # pixels


def thumbnail(image: Any) -> bytes:
    """Of a Pillow image, as it shows on white paper."""
    from PIL import Image

    paper = Image.new("RGBA", image.size, "white")
    paper.alpha_composite(image.convert("RGBA"))
    return paper.convert("L").resize((SIDE, SIDE), Image.Resampling.BILINEAR).tobytes()


def unlikeness(a: bytes, b: bytes, blur: int = 1) -> float:
    """The greatest difference in shade, of 255, between squares of `blur` pixels a side."""
    difference = _square(a).astype(int) - _square(b)
    squares = difference.reshape(SIDE // blur, blur, SIDE // blur, blur).mean(axis=(1, 3))
    return float(np.abs(squares).max())


def _square(pixels: bytes) -> Any:
    return np.frombuffer(pixels, np.uint8).reshape(SIDE, SIDE)
