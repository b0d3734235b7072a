"""Reads the letters of the rendered PDF, and binds its pages with the closing ones."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from ctypes import c_double, c_uint
from io import BytesIO
from itertools import zip_longest
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, StreamObject
from pypdfium2 import PdfDocument, PdfiumError, raw

from stetline.comparison.result import Op
from stetline.document.progress import Progress
from stetline.export.rendered.checking import PrintedLetter
from stetline.export.rendered.inks import INKS
from stetline.formats.libreoffice import NotRendered
from stetline.formats.pdf.opening import PDFIUM

_OPS = {ink: op for op, ink in INKS.items()}
_BAR_PLACE, _BAR_WIDTH = 20, 1.2  # points, from the left edge
_RESOURCES = ("/XObject", "/Pattern", "/Font")
_NAME = re.compile(rb"/[\w#+.-]+")
_PAGE_ONLY = ("/Annots", "/AA", "/Metadata", "/PieceInfo", "/StructParents", "/B")


def printed_letters(pdf: bytes, progress: Progress) -> tuple[list[PrintedLetter], int]:
    """With the count of pages."""
    letters: list[PrintedLetter] = []
    try:
        with PDFIUM, closing(PdfDocument(pdf)) as file:
            for number in range(len(file)):
                progress.reach(number / len(file))
                with closing(file[number]) as page, closing(page.get_textpage()) as text:
                    letters += _letters(text, number, *page.get_size())
            return letters, len(file)
    except PdfiumError:
        raise NotRendered("LibreOffice made a damaged file") from None


def _letters(text: Any, page: int, width: float, height: float) -> Iterator[PrintedLetter]:
    """Each line from left to right, since letters that a font lacks are drawn after the rest."""
    line: list[tuple[float, PrintedLetter]] = []
    for left, letter in _as_drawn(text, page, width, height):
        if line and not letter.bottom < (line[-1][1].bottom + line[-1][1].top) / 2 < letter.top:
            yield from _in_order(line)
            line = []
        line.append((left, letter))
    yield from _in_order(line)


def _in_order(line: list[tuple[float, PrintedLetter]]) -> Iterator[PrintedLetter]:
    """A wide gap ends a line too, since another cell's may follow it."""
    line = sorted(line, key=lambda each: each[0])
    for (left, letter), following in zip_longest(line, (x for x, _ in line[1:])):
        is_last = following is None or following - left > 2 * (letter.top - letter.bottom)
        yield letter._replace(ends_line=True) if is_last else letter


def _as_drawn(
    text: Any, page: int, width: float, height: float
) -> Iterator[tuple[float, PrintedLetter]]:
    """With where each starts. Those that are off the paper are left out."""
    colour, box, x, y = [c_uint() for _ in range(4)], raw.FS_RECTF(), c_double(), c_double()
    half = ""  # of a rare letter, which comes in two
    for index in range(text.count_chars()):
        letter = chr(raw.FPDFText_GetUnicode(text.raw, index))
        if "\ud800" <= letter <= "\udbff":
            half = letter
            continue
        if half:
            letter = (half + letter).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            half = ""
        if letter.isspace():
            continue
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        raw.FPDFText_GetFillColor(text.raw, index, *colour)
        op = _OPS.get("#{:02x}{:02x}{:02x}".format(*(each.value for each in colour)), Op.EQUAL)
        if 0 <= x.value < width and 0 < y.value <= height:
            yield x.value, PrintedLetter(letter, op, page, box.bottom, box.top)


def with_bars(pdf: bytes, pages: Sequence[int], changed: Iterable[PrintedLetter]) -> PdfWriter:
    """Those pages and nothing else, with a bar beside each changed line, for a printer in black."""
    lines = defaultdict[int, set[tuple[int, int]]](set)
    for letter in changed:
        lines[letter.page].add((round(letter.bottom), round(letter.top)))
    reader, writer = PdfReader(BytesIO(pdf)), PdfWriter()
    _drop_unused([reader.pages[number] for number in pages])
    for number in pages:
        page = writer.add_page(reader.pages[number], excluded_keys=_PAGE_ONLY)
        if (content := page.get_contents()) is not None and lines[number]:
            marked = ContentStream(None, writer)
            marked.set_data(b"q\n%s\nQ\n%s" % (content.get_data(), b"".join(_bars(lines[number]))))
            page.replace_contents(marked)
            page.compress_content_streams()
    return writer


def _drop_unused(pages: Sequence[PageObject]) -> None:
    """LibreOffice gives all pages one list of pictures, which holds those of the others too."""
    waiting: list[tuple[Any, bytes]] = [
        (page, b"" if (own := page.get_contents()) is None else own.get_data()) for page in pages
    ]
    lists: dict[int, Any] = {}
    used: set[tuple[int, str]] = set()
    while waiting:
        owner, data = waiting.pop()
        names = {name.decode() for name in _NAME.findall(data)}
        resources = owner.get("/Resources", DictionaryObject()).get_object()
        for entries in (resources[kind] for kind in _RESOURCES if kind in resources):
            lists[id(entries)] = entries
            for name in (n for n in names if n in entries and (id(entries), n) not in used):
                used.add((id(entries), name))
                each = entries[name]
                if isinstance(each, StreamObject) and each.get("/Subtype") != "/Image":
                    waiting.append((each if "/Resources" in each else owner, each.get_data()))
    for key, entries in lists.items():
        for name in [name for name in entries if (key, name) not in used]:
            del entries[name]


def _bars(lines: set[tuple[int, int]]) -> Iterator[bytes]:
    for bottom, top in sorted(lines):
        yield f"0 g {_BAR_PLACE} {bottom - 1} {_BAR_WIDTH} {top - bottom + 2} re f\n".encode()


def bound(writer: PdfWriter, closing_pages: bytes, title: str) -> bytes:
    for page in PdfReader(BytesIO(closing_pages)).pages:
        writer.add_page(page, excluded_keys=_PAGE_ONLY)
    writer.metadata = {"/Title": title, "/Creator": "Stetline"}
    writer.write(saved := BytesIO())
    return saved.getvalue()
