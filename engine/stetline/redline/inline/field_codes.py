"""When two fields are the same, and a link spelt as a field."""

import re

from stetline.document.package import Part
from stetline.formats.docx.markup import Element, R, W
from stetline.formats.docx.package.opening import linked_address
from stetline.formats.docx.read.fields import code_words, link_address

# Programs name these bookmarks themselves, and rename them as they update or save.
_HIDDEN_BOOKMARK = re.compile(r"(?<![^\s\"])_(?:(?:Toc|Ref|Hlk)\d|_Ref|heading=)[^\s\"]*")
_SAYS_NOTHING = re.compile(r"\\\*\s*(?:MERGEFORMAT|CHARFORMAT|ARABIC)\b|\\h\b", re.IGNORECASE)
_LINK_SWITCHES = {W + "anchor": "\\l", W + "tooltip": "\\o", W + "tgtFrame": "\\t"}


def link_code(link: Element, part: Part) -> str:
    """A w:hyperlink cannot be tracked, but the field that means the same can."""
    address = linked_address(part, link.get(R + "id"))
    words = ["HYPERLINK"]
    if address:
        words += ["\\l", _quoted(address[1:])] if address[0] == "#" else [_quoted(address)]
    for name, switch in _LINK_SWITCHES.items():
        if text := link.get(name):
            words += switch, _quoted(text)
    return f" {' '.join(words)} "


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def meaning(code: str) -> tuple[str, ...]:
    """Equal for codes that differ only in how a program chose to write them."""
    if address := link_address(code):
        return "HYPERLINK", address
    name, *rest = code_words(_SAYS_NOTHING.sub("", _HIDDEN_BOOKMARK.sub("_", code))) or [""]
    return name.upper(), *rest
