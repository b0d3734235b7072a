"""A transcript as a Qt document.

One character stands in each gap, a space or a paragraph mark, so a break moves no position.
"""

import re
from bisect import bisect_left

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from stetline.formats.transcripts.speech import Opening, SpeechPosition, place_between
from stetline.tokens.search import PhraseIndex
from stetline.tokens.tokenizer import tokenize
from stetline_app.window.document_view.text_box import units
from stetline_app.window.jobs.transcript.edited_transcript import EditedTranscript

LINE_HEIGHT = 128  # percent
PARAGRAPH_SPACE = 0.7  # of the type size
GAP_WIDENING = 6  # pixels, which make room for a mark and for a click

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class TranscriptDocument:
    def __init__(self, transcript: EditedTranscript, document: QTextDocument) -> None:
        self._transcript, self._document = transcript, document
        self.positions: list[int] = []  # of each gap, in Qt's UTF-16 units
        self._broken: set[int] = set()
        self._has_stops = transcript.adds_stops
        self._index: tuple[PhraseIndex, list[int]] | None = None
        self._spoken, self._aside, self._space = (QTextCharFormat() for _ in range(3))
        self._aside.setFontItalic(True)
        self._space.setFontWordSpacing(GAP_WIDENING)
        document.setUndoRedoEnabled(False)
        document.setDocumentMargin(0)

    def set_font(self, font: QFont) -> None:
        self._document.setDefaultFont(font)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(
            LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
        )
        spacing.setBottomMargin(PARAGRAPH_SPACE * font.pixelSize())
        cursor = QTextCursor(self._document)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)

    def follow_transcript(self) -> None:
        cursor, breaks = QTextCursor(self._document), self._transcript.breaks
        cursor.beginEditBlock()
        if self._has_stops != self._transcript.adds_stops:
            self._has_stops = self._transcript.adds_stops
            self._rewrite(cursor)
        for gap in self._broken ^ {gap for gap in breaks if gap < len(self.positions) - 1}:
            cursor.setPosition(self.positions[gap])
            cursor.deleteChar()
            self._fill(cursor, gap)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for index in range(len(self.positions), len(self._transcript.gaps)):
            sentence = self._transcript.gaps[index].sentence
            if index:
                self._fill(cursor, index - 1)
            is_aside = sentence.passage.opening is Opening.ASIDE
            cursor.insertText(sentence.text, self._aside if is_aside else self._spoken)
            self.positions.append(cursor.position())
            self._index = None
        cursor.endEditBlock()
        self._broken = set(breaks)

    def sentence_at(self, position: int) -> int:
        return min(bisect_left(self.positions, position), len(self.positions) - 1)

    def sentences_in(self, block: QTextBlock) -> range:
        last = self.sentence_at(block.position() + block.length() - 1)
        return range(self.sentence_at(block.position()), last + 1)

    def find(self, phrase: str) -> list[tuple[int, int]]:
        if self._index is None:
            text = " ".join(gap.sentence.text for gap in self._transcript.gaps)
            doubled = [found.start() for found in _TWO_UNITS.finditer(text)]
            self._index = PhraseIndex(tokenize([text])), doubled
        index, doubled = self._index
        return sorted(
            (start + bisect_left(doubled, start), end + bisect_left(doubled, end))
            for _, start, end in (index.find(phrase) if phrase.strip() else ())
        )

    def source_of(self, start: int, end: int) -> tuple[list[str], SpeechPosition]:
        """Who speaks between two positions, and where."""
        first, last = self.sentence_at(start + 1), self.sentence_at(end - 1)
        sentences = [gap.sentence for gap in self._transcript.gaps[first : last + 1]]
        place = place_between(
            sentences[0].passage,
            min(self._offset(first, start), sentences[0].end - 1),
            sentences[-1].passage,
            max(self._offset(last, end), sentences[-1].start + 1),
        )
        speakers = dict.fromkeys(each.passage.speaker for each in sentences)
        return [speaker for speaker in speakers if speaker], place

    def _offset(self, index: int, position: int) -> int:
        """In the sentence's passage, in code points."""
        sentence = self._transcript.gaps[index].sentence
        into = max(position - (self.positions[index] - units(sentence.text)), 0)
        before = sentence.text.encode("utf-16-le")[: 2 * into].decode("utf-16-le", "ignore")
        return sentence.start + len(before)

    def _rewrite(self, cursor: QTextCursor) -> None:
        """Sets the sentences that are there in the words that they now have."""
        start = shift = 0
        for index, (end, gap) in enumerate(
            zip(self.positions, self._transcript.gaps, strict=False)
        ):
            if gap.sentence.passage.opening is not Opening.ASIDE:
                cursor.setPosition(start)
                cursor.setPosition(end + shift, QTextCursor.MoveMode.KeepAnchor)
                cursor.insertText(gap.sentence.text, self._spoken)
                shift = cursor.position() - end
            self.positions[index] = end + shift
            start = end + shift + 1
        self._index = None

    def _fill(self, cursor: QTextCursor, gap: int) -> None:
        if gap in self._transcript.breaks:
            cursor.insertBlock()
        else:
            cursor.insertText(" ", self._space)
