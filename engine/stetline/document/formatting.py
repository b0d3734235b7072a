"""How text looks once its styles are resolved. Lengths are in points."""

from typing import Literal, NamedTuple


class CharacterFormat(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    caps: bool = False
    small_caps: bool = False
    hidden: bool = False
    position: Literal["baseline", "superscript", "subscript"] = "baseline"
    size: float = 0.0  # 0 where the file has no sizes, as in plain text
    font: str = ""
    colour: str = ""  # RRGGBB; empty for automatic, and for black
    highlight: str = ""


class ParagraphFormat(NamedTuple):
    style: str = ""  # the style's name, since Word translates ids; empty for the default style
    heading_level: int | None = None  # 0 is the top, and a title
    list_level: int | None = None
    alignment: Literal["left", "centre", "right", "justified"] = "left"
    indent: float = 0.0
    first_line: float = 0.0  # beyond `indent`; negative when the first line hangs
    number_state: Literal["shown", "hidden", "struck through"] = "shown"


PLAIN_CHARACTERS = CharacterFormat()
PLAIN_PARAGRAPH = ParagraphFormat()
