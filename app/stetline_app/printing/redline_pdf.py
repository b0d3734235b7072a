"""Paints the static redline on pages, with bars beside changed lines and a page number below."""

import os
from collections import defaultdict

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontDatabase,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from stetline.api.exporting import save_static
from stetline.api.saving import GUARDED, Release
from stetline.comparison.result import Diff
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.export.comparison_rich_text import CHANGE_COLOURS
from stetline.export.hidden_text.withholding import without_hidden_words
from stetline.export.layout import GREY, paper_of
from stetline_app.printing.redline_pages import PageContent, qt_document, redline_content
from stetline_app.printing.side_by_side import side_by_side_content

# Pages are set in pixels of this size whatever the screen, and scaled to the device.
PIXELS_PER_INCH = 96
MARGIN = 80  # from the paper's edge
_BAR_WIDTH = 1.5
_BAR_OFFSET, _FOOT_OFFSET = 14, 22  # from the text


def save_pdf(
    diff: Diff,
    path: str | os.PathLike[str],
    *,
    changes_only: bool = True,
    context: int = 0,
    side_by_side: bool = False,
    release: Release = GUARDED,
    like: QPagedPaintDevice | None = None,
    progress: Progress = UNWATCHED,
) -> list[str]:
    """Paper and page range come from `like`. Returns what to know before it is sent."""

    def draw(shown: Diff) -> bytes:
        write = side_by_side_content if side_by_side else redline_content
        return painted_pdf(shown, write(shown, changes_only, context), progress, like)

    check_fonts(path)
    return save_static(diff, path, release, draw, shows_comments=True)


def check_fonts(path: str | os.PathLike[str]) -> None:
    if not QFontDatabase.families():
        raise FileError(path, "This computer has no fonts to set a PDF in. Install one and retry.")


def painted_pdf(
    diff: Diff, content: PageContent, progress: Progress, like: QPagedPaintDevice | None = None
) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title_of(diff))
    writer.setCreator("Stetline")
    if like is None:
        writer.setPageSize(QPageSize(QSizeF(*paper_of(diff.new.document)), QPageSize.Unit.Point))
        if content.is_landscape:
            writer.setPageOrientation(QPageLayout.Orientation.Landscape)
        writer.setPageMargins(QMarginsF())
    else:
        writer.setPageLayout(like.pageLayout())
        writer.setPageRanges(like.pageRanges())
    _paint_pages(diff, writer, content, progress)
    return bytes(buffer.data().data())


def print_redline(
    diff: Diff,
    printer: QPagedPaintDevice,
    *,
    changes_only: bool = True,
    context: int = 0,
    keep_hidden_text: bool = False,
    progress: Progress = UNWATCHED,
) -> None:
    shown = diff if keep_hidden_text else without_hidden_words(diff)
    _paint_pages(shown, printer, redline_content(shown, changes_only, context), progress)


def _paint_pages(
    diff: Diff, printer: QPagedPaintDevice, content: PageContent, progress: Progress
) -> None:
    """Paint the pages that the device asks for, which is all of them unless it has a range."""
    progress.reach(0)
    document, heading_end = qt_document(content)
    layout = printer.pageLayout()
    paper = layout.fullRectPixels(PIXELS_PER_INCH).toRectF()
    printable = layout.paintRectPixels(PIXELS_PER_INCH).toRectF()
    area = paper.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN).intersected(printable)
    document.setPageSize(area.size())
    count, ranges = document.pageCount(), printer.pageRanges()
    pages = [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]
    bars = _changed_lines(document, heading_end)
    painter = QPainter()
    if not painter.begin(printer):
        raise FileError(title_of(diff), "It could not be printed. Check the printer and retry.")
    try:
        scale = printer.logicalDpiX() / PIXELS_PER_INCH
        painter.scale(scale, scale)
        painter.translate(area.topLeft() - printable.topLeft())
        for done, page in enumerate(pages):
            progress.reach(done / len(pages))
            if done:
                printer.newPage()
            _paint_text(painter, document, page, bars[page])
            number = f"{content.page_name} {page + 1} of {count}"
            _paint_foot(painter, area.size(), title_of(diff), number)
    finally:
        painter.end()
    progress.reach(1)


def title_of(diff: Diff) -> str:
    return f"{diff.old.document.name} → {diff.new.document.name}"


def _changed_lines(document: QTextDocument, start: int) -> dict[int, list[QLineF]]:
    """For each page, the bars that show a change even on a printer with no colour."""
    bars, layout = defaultdict(list), document.documentLayout()
    block = document.findBlock(start)
    while block.isValid():
        ranges = (
            r for r in block.textFormats() if r.format.foreground().color().name() in CHANGE_COLOURS
        )
        if changed := [(each.start, each.start + each.length) for each in ranges]:
            top, lines = layout.blockBoundingRect(block).top(), block.layout()
            top -= lines.boundingRect().top()
            for line in map(lines.lineAt, range(lines.lineCount())):
                first, y = line.textStart(), top + line.y()
                if any(a < first + line.textLength() and first < b for a, b in changed):
                    page = int((y + line.height() / 2) // document.pageSize().height())
                    bars[page].append(QLineF(-_BAR_OFFSET, y, -_BAR_OFFSET, y + line.height()))
        block = block.next()
    return bars


def _paint_text(painter: QPainter, document: QTextDocument, page: int, bars: list[QLineF]) -> None:
    size = document.pageSize()
    view = QRectF(0, page * size.height(), size.width(), size.height())
    painter.save()
    painter.translate(0, -view.top())
    painter.setPen(QPen(QColor(Qt.GlobalColor.black), _BAR_WIDTH))
    painter.drawLines(bars)
    painter.setClipRect(view.adjusted(-2, 0, MARGIN, 0))
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = view.adjusted(0, 1, 0, -1)  # A line that only touches the page is not on it.
    # Paper is white, whatever the window's theme.
    palette = QPalette(QColor(Qt.GlobalColor.white))
    palette.setColor(QPalette.ColorRole.Text, QColor(Qt.GlobalColor.black))
    context.palette = palette
    document.documentLayout().draw(painter, context)
    painter.restore()


def _paint_foot(painter: QPainter, size: QSizeF, title: str, number: str) -> None:
    font = QFont(["Arial", "Helvetica"])
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setPixelSize(10)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    painter.setFont(font)
    painter.setPen(QColor(GREY))
    foot = QRectF(0, size.height() + _FOOT_OFFSET, size.width(), _FOOT_OFFSET)
    metrics = painter.fontMetrics()
    room = round(size.width()) - metrics.horizontalAdvance(number) - _FOOT_OFFSET
    title = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, room)
    painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(foot, Qt.AlignmentFlag.AlignRight, number)
