"""What a style is called, what kind it is, and what its name implies."""

import re

from stetline.formats.docx.markup import PARAGRAPH_PROPERTIES, Element, W, child, integer, value
from stetline.formats.docx.styles.lists import LEVELS

HEADING = re.compile(r"Heading ([1-9])")
NUMBERED = W + "numPr"


def style_lists(styles: dict[str, Element]) -> dict[str, int]:
    """The list that each numbering style names."""
    return {
        name: integer(value(child(child(style, PARAGRAPH_PROPERTIES), NUMBERED), "numId"), 0)
        for name, style in styles.items()
        if style_kind(style) == "numbering"
    }


def style_kind(style: Element) -> str:
    return style.get(W + "type", "paragraph")


def style_name(style: Element) -> str:
    """Word stores "heading 1" and shows "Heading 1"; other programs store either."""
    name = value(style, "name") or style.get(W + "styleId", "")
    return " ".join("TOC" if word == "toc" else word.capitalize() for word in name.lower().split())


def heading_level(name: str, outline_level: int) -> int | None:
    if match := HEADING.fullmatch(name):
        return int(match[1]) - 1
    if 0 <= outline_level < LEVELS:
        return outline_level
    return 0 if name == "Title" else None
