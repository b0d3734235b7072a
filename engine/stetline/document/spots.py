"""Where a stretch of a scanned document lies on its pages, and whether it was read for sure."""

from stetline.document.model import Paragraph, ScanSpot


def spots_in(paragraph: Paragraph, start: int, end: int) -> list[ScanSpot]:
    """One for each word or mark. There are none unless the text comes from a scan."""
    return [span.spot for span in paragraph.spans_within(start, end) if span.spot]
