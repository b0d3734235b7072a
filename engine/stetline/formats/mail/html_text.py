"""The words of an email written in HTML, a paragraph to a line. Nothing is fetched."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from stetline.numbering.numerals import spell

UNSHOWN = ("style", "script", "title", "xml")
BLOCKS = re.compile(r"p|div|h[1-6]|li|[ou]l|d[ltd]|t[rdh]|table|caption|blockquote|pre|hr|center")
SPACES = re.compile(r"[ \t\r\n\f]+")
NUMBER_FORMATS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def html_text(html: str) -> str:
    parser = _TextParser()
    parser.feed(html)
    parser.close()
    lines = "\n".join(line.strip() for line in "".join(parser.pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


@dataclass
class _HtmlList:
    number_format: str  # empty for bullets
    next_number: int


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._lists: list[_HtmlList] = []
        self._number = ""  # it waits for its item's first words, which may be in an inner block
        self._is_unshown = self._is_preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._pass(tag, opens=True)
        given = {name: value or "" for name, value in attrs}
        if tag == "br":
            self.pieces.append("\n")
        elif tag in ("ol", "ul"):
            kind = NUMBER_FORMATS.get(given.get("type", ""), "decimal") if tag == "ol" else ""
            self._lists.append(_HtmlList(kind, _number(given.get("start", ""), 1)))
        elif tag == "li" and self._lists and (own := self._lists[-1]).number_format:
            number = _number(given.get("value", ""), own.next_number)
            self._number, own.next_number = f"{spell(number, own.number_format)}. ", number + 1

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, opens=False)
        if tag in ("ol", "ul") and self._lists:
            self._lists.pop()

    def handle_data(self, data: str) -> None:
        if self._is_unshown:
            return
        text = data if self._is_preformatted else SPACES.sub(" ", data)
        if self._number and text.strip():
            text, self._number = self._number + text.lstrip(), ""
        if not self._is_preformatted and self.pieces and self.pieces[-1].endswith(" "):
            text = text.lstrip(" ")
        if text:
            self.pieces.append(text)

    def _pass(self, tag: str, *, opens: bool) -> None:
        if tag in UNSHOWN:
            self._is_unshown = opens
        elif BLOCKS.fullmatch(tag):
            self._is_unshown = False
            self.pieces.append("\n\n")
            if tag == "pre":
                self._is_preformatted = opens


def _number(text: str, otherwise: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,4}", text) else otherwise
