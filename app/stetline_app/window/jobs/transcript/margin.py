"""What is painted beside a transcript's words: speakers, cites, and marks in the gaps."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from stetline.export.transcript_text import UNNAMED, place_label, speaker_label
from stetline.formats.transcripts.clock import clock
from stetline.formats.transcripts.speech import Opening, Speech
from stetline.paragraphs.transcript.breaks import Cause
from stetline.paragraphs.transcript.paragraph import TranscriptParagraph
from stetline_app.window.document_view.typeface import Typeface

# Widths as multiples of the type size.
READING_WIDTH = 38
GUTTER = 1.0
RIGHT_MARGIN = 3.6  # for the probability
WIDEST_SPEAKER = 11
MARGIN_SHARE = 0.36  # of a narrow page, past which names are shortened instead of the lines


class TranscriptMargin:
    """The columns of the page, from left to right: cite, speaker, words, probability."""

    def __init__(self, speech: Speech, typeface: Typeface, page_width: int) -> None:
        self._typeface, self._colours = typeface, typeface.colours
        self._bold = QFont(typeface.label_font)
        self._bold.setWeight(QFont.Weight.DemiBold)
        em, gutter = typeface.em, GUTTER * typeface.em
        names = {p.speaker or UNNAMED for p in speech.passages if p.opening is Opening.SPEAKER}
        widest = max(map(QFontMetricsF(self._bold).horizontalAdvance, names), default=0)
        place = QFontMetricsF(typeface.label_font).horizontalAdvance(_widest_place(speech))
        place += gutter * bool(place)
        room = max(MARGIN_SHARE * page_width - place - 2 * gutter, 2 * em)
        self._speaker_width = min(widest + 1, WIDEST_SPEAKER * em, room) if names else 0
        left = gutter + place + self._speaker_width + gutter * bool(names)
        words = max(min(READING_WIDTH * em, page_width - left - RIGHT_MARGIN * em), 8 * em)
        spare = max(page_width - left - words - RIGHT_MARGIN * em, 0) / 2
        self._place_left = spare + gutter
        self.left, self.right = round(spare + left), round(spare + left + words)

    def paint_labels(
        self, painter: QPainter, paragraph: TranscriptParagraph, baseline: float
    ) -> None:
        painter.setFont(self._typeface.label_font)
        painter.setPen(QColor(self._colours.muted))
        painter.drawText(QPointF(self._place_left, baseline), place_label(paragraph))
        if paragraph.speaker:
            painter.setFont(self._bold)
            painter.setPen(QColor(self._colours.text))
        metrics = QFontMetricsF(painter.font())
        elide = Qt.TextElideMode.ElideMiddle
        name = metrics.elidedText(speaker_label(paragraph), elide, self._speaker_width)
        right = self.left - GUTTER * self._typeface.em
        painter.drawText(QPointF(right - metrics.horizontalAdvance(name), baseline), name)

    def paint_mark(self, painter: QPainter, gap: QRectF, cause: Cause | None) -> None:
        """A dashed stroke between sentences, and a pilcrow at a break that can be removed."""
        if cause is None:
            painter.setPen(QPen(QColor(self._colours.faint), 1, Qt.PenStyle.DashLine))
            x, inset = round(gap.center().x()), gap.height() / 5
            painter.drawLine(QPointF(x, gap.top() + inset), QPointF(x, gap.bottom() - inset))
        elif cause is not Cause.SPEAKER:
            is_own = cause is Cause.USER
            painter.setFont(self._bold if is_own else self._typeface.label_font)
            painter.setPen(QColor(self._colours.accent if is_own else self._colours.faint))
            painter.drawText(gap, Qt.AlignmentFlag.AlignCenter, "¶")

    def paint_focus(self, painter: QPainter, gap: QRectF, percent: str, is_current: bool) -> None:
        colour = QColor(self._colours.accent if is_current else self._colours.muted)
        em = self._typeface.em
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, 1.5 if is_current else 1))
        painter.drawRoundedRect(gap.adjusted(1, 0, -1, 0), 3, 3)
        chip = QRectF(self.right + 0.9 * em, gap.top(), 2.5 * em, gap.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self._colours.selection if is_current else self._colours.chip))
        painter.drawRoundedRect(chip, chip.height() / 2, chip.height() / 2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setFont(self._typeface.label_font)
        painter.setPen(QColor(self._colours.text))
        painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, percent)


def _widest_place(speech: Speech) -> str:
    ends = [passage.cues[-1] for passage in speech.passages]
    if cite := max((cue.cite for cue in ends if cue.cite), key=lambda c: c.page, default=None):
        page, has_lines = cite.page, any(c.cite and c.cite.line for c in ends)
        return f"{page}:25–{page}:25" if has_lines else f"pp. {page}–{page}"
    times = (cue.start for passage in speech.passages for cue in passage.cues)
    latest = max((time for time in times if time is not None), default=None)
    return "" if latest is None else clock(latest)
