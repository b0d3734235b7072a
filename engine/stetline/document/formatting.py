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


class Backdrop(NamedTuple):
    """What a paragraph is set on, and in."""

    colour: str = ""  # RRGGBB of the shading or page beneath it; empty for white
    width: float = 0.0  # of its cell; 0 outside a table
    clips: bool = False  # whether text that does not fit is cut off


# Whatever else a file says of how something shows, such as ("p.spacing.line", "360"), as it takes
# effect and less its defaults. A key names a scope and then Word's element and attribute.
Traits = frozenset[tuple[str, str]]

NO_TRAITS: Traits = frozenset()
BLANK_PAGE = Backdrop()
PLAIN_CHARACTERS = CharacterFormat()
PLAIN_PARAGRAPH = ParagraphFormat()
