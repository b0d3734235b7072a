"""The picture of a scanned page. It is drawn from the file's bytes each time, and never stored."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image

POINTS = 72  # in an inch


class SheetSource(Protocol):
    def draw(self, number: int, scale: float, in_colour: bool) -> Image:
        """A page as the file has it, with `scale` pixels to a point, in mode L or RGB."""


class ScanSheet(NamedTuple):
    source: SheetSource
    number: int  # from 0
    scale: float  # pixels to a point, at which it is read
    turn: int = 0  # degrees anticlockwise that set it upright: 0, 90, 180 or 270
    skew: float = 0.0  # degrees more that level its lines
    pixels: int = 0  # at that scale
    bytes_to_draw: int = 0  # its file's, and those of the picture as the file has it

    def picture(self, scale: float | None = None, *, in_colour: bool = False) -> Image:
        """Upright and level. A length on the page, times the scale, is one in pixels."""
        return self.straightened(self.source.draw(self.number, scale or self.scale, in_colour))

    def straightened(self, drawn: Image) -> Image:
        from PIL.Image import Resampling

        upright = drawn.rotate(self.turn, expand=True) if self.turn else drawn
        if not self.skew:
            return upright
        return upright.rotate(self.skew, Resampling.BICUBIC, fillcolor="white")
