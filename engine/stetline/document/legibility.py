"""The sizes and colours in which text cannot be read."""

import re

TINY = 3.0  # points; too small to be read in print
_WHITE = re.compile("(?:F[0-9A-F]){3}", re.IGNORECASE)  # or so nearly white as to be hidden


def is_white(colour: str) -> bool:
    return _WHITE.fullmatch(colour) is not None
