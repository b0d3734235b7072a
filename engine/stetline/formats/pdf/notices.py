"""What a PDF shows that was not read as text, in whole sentences."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from stetline.document.readable import counted
from stetline.formats.pdf.pages import BOXES, UNREAD, LineRole, PrintedPage

SCANNED_SHARE = 0.5  # of a page that pictures cover
SMALLEST_SCAN = 0.2  # of a page that shows no text
FEWEST_PIXELS = 20_000  # in which a few words might be read
STAMP_LETTERS = 150  # as many as a signing service or a fax machine prints on a scan
PICTURED_SHARE = 0.05  # room for a few lines of text; a logo or a signature is smaller
MOST_RANGES = 12
REPEATED = "A table's heading that it repeats on {} was read once."


def is_scan(page: PrintedPage) -> bool:
    """A scanner lays the text that it recognised under the picture, or unseen over it."""
    spans = (span for line in page.lines for span in line.spans)
    letters = sum(span.end - span.start for span in spans if not span.format.hidden)
    is_pictured = page.picture_share > (SCANNED_SHARE if letters else SMALLEST_SCAN)
    return page.is_outlined or page.is_recognised or (is_pictured and letters < STAMP_LETTERS)


def may_be_legible(page: PrintedPage) -> bool:
    return is_scan(page) and (page.is_outlined or page.picture_pixels >= FEWEST_PIXELS)


def _has_unread_lines(page: PrintedPage) -> bool:
    return any(line.is_scanned and line.text == UNREAD for line in page.lines)


def _is_bare_scan(page: PrintedPage) -> bool:
    """PDFium draws a picture that it cannot decode as blank paper."""
    return page.sheet is not None and not (page.lines or page.marks)


def unknown_letters(page: PrintedPage) -> int:
    return sum(line.text.count("\ufffd") for line in page.lines if not line.is_scanned)


def _has_picture(page: PrintedPage) -> bool:
    return page.picture_share > PICTURED_SHARE and not is_scan(page)


def _has_hidden_text(page: PrintedPage) -> bool:
    return any(span.format.hidden for line in page.lines for span in line.spans)


NOTICES: dict[str, Callable[[PrintedPage], object]] = {
    "It has a scan or picture in place of text on {}, which could not be read.": is_scan,
    "Its words on {} were read from a scan.": lambda page: page.sheet,
    "Nothing was found on {} of the scan, which may be blank, too dark or damaged.": _is_bare_scan,
    "Some lines on {} are in a script that Stetline cannot read, or are too unclear. "
    "They are shown as “\ufffd”, and must be checked by eye.": _has_unread_lines,
    "It has a picture on {}. Any words in it were not read.": _has_picture,
    "It has unknown characters on {}, which are read as “\ufffd”.": unknown_letters,
    "It has text that cannot be seen on {}, which was read and is marked as hidden.": (
        _has_hidden_text
    ),
    "It has comments, stamps or other marks on {}.": (
        lambda page: any(x.is_annotation and x.name not in BOXES for x in page.marks)
    ),
    REPEATED: lambda page: page.with_role(LineRole.REPEAT),
}


def notices_on(pages: Sequence[PrintedPage], attachments: int) -> Iterator[str]:
    for wording, applies in NOTICES.items():
        if numbers := [number for number, page in enumerate(pages, 1) if applies(page)]:
            yield wording.format(pages_named(numbers))
    if attachments:
        yield f"It carries {counted(attachments, 'attachment')}, which Stetline did not open."


def pages_named(numbers: list[int]) -> str:
    """As "page 3", or "pages 3, 7–9 and 12"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_RANGES]]
    if more := sum(map(len, runs[MOST_RANGES:])):
        names.append(f"{more:,} more")
    listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    return f"page{'s' * (len(numbers) > 1)} {listed}"
