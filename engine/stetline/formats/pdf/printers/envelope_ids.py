"""Finds the id that a signing service prints at the edge of each page."""

import re
from collections.abc import Sequence

from stetline.formats.pdf.pages import LineRole, PrintedLine, PrintedPage

EDGE_SHARE = 0.08  # of the page's height
# "Docusign Envelope ID: 5B2C…", "Doc ID: 9f3e…", "Document Ref: K7XQ2-…"
ENVELOPE_ID = re.compile(
    r"(?:[^\W\d_]+ ){0,3}(?:envelope|doc|document|transaction|signature|signing|package) "
    r"(?:ID|ref|reference|key)\.? ?: ?(?=.*\d)[\w-]{16,80}",
    re.IGNORECASE,
)


def mark_envelope_ids(pages: Sequence[PrintedPage]) -> None:
    for page in pages:
        for line in page.lines:
            depth = min(line.baseline, page.height - line.baseline)
            is_outer = line.is_turned or depth < EDGE_SHARE * page.height
            if is_outer and ENVELOPE_ID.fullmatch(line.text) and _is_legible(line):
                line.role = LineRole.ENVELOPE_ID


def envelope_ids(pages: Sequence[PrintedPage]) -> dict[str, list[int]]:
    """Each, with the pages that have it, from 0."""
    found: dict[str, list[int]] = {}
    for number, page in enumerate(pages):
        for text in dict.fromkeys(line.text for line in page.with_role(LineRole.ENVELOPE_ID)):
            found.setdefault(text, []).append(number)
    return found


def _is_legible(line: PrintedLine) -> bool:
    return not any(span.format.hidden or span.format.strike for span in line.spans)
