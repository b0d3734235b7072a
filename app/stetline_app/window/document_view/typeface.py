"""The font and the format of each kind of text, at one zoom and in one set of colours."""

import re

from PySide6.QtGui import QColor, QFont, QGuiApplication, QTextCharFormat

from stetline.comparison.result import Op
from stetline.document.formatting import CharacterFormat
from stetline.negotiation.answers import Decision
from stetline_app.printing.reading_font import reading_font
from stetline_app.window.document_view.styled_line import PieceRole, StyledPiece
from stetline_app.window.shell.theme import Colours

BODY_PIXELS = 17
# Text keeps its size relative to the body's, within limits that keep small print legible.
SMALLEST, LARGEST = 0.88, 1.6
# Hebrew and Arabic. A font's italic face often lacks them, and Qt then draws empty boxes.
_NO_ITALICS = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def change_colours(colours: Colours, op: Op) -> tuple[str, str]:
    """The colour of changed text, and the tint behind it."""
    if op is Op.DELETE:
        return colours.deleted, colours.deleted_tint
    if op is Op.INSERT:
        return colours.inserted, colours.inserted_tint
    if op is Op.FORMAT:
        return colours.formatted, colours.formatted_tint
    return colours.moved, colours.moved_tint


class Typeface:
    def __init__(self, colours: Colours, zoom: float, body_size: float) -> None:
        self.colours = colours
        self.zoom = zoom
        self.em = BODY_PIXELS * zoom
        self.font = reading_font()
        self.font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        self.font.setPixelSize(round(self.em))
        self.label_font = QFont(QGuiApplication.font())
        self.label_font.setPixelSize(round(self.em * 0.7))
        self._body_size = body_size
        self._formats: dict[tuple[object, ...], QTextCharFormat] = {}

    def pixels(self, characters: CharacterFormat) -> float:
        if not characters.size or not self._body_size:
            return self.em
        return self.em * min(max(characters.size / self._body_size, SMALLEST), LARGEST)

    def text_format(self, piece: StyledPiece) -> QTextCharFormat:
        characters = piece.format
        if characters.italic and _NO_ITALICS.search(piece.text):
            characters = characters._replace(italic=False)
        key = (piece.role, piece.op, characters, piece.decision, piece.is_struck, piece.is_warning)
        if key not in self._formats:
            is_chip = piece.role is PieceRole.CHIP
            self._formats[key] = self._chip(piece) if is_chip else self._answered(piece, characters)
        return self._formats[key]

    def chip_colours(self, chip: StyledPiece) -> tuple[str, str]:
        """Of its words, and of its ground."""
        if chip.is_warning:
            return self.colours.caution, self.colours.caution_tint
        if chip.op is Op.EQUAL:
            return self.colours.muted, self.colours.chip
        return change_colours(self.colours, chip.op)

    def _chip(self, chip: StyledPiece) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setFont(self.label_font)
        style.setForeground(QColor(self.chip_colours(chip)[0]))
        return style

    def _answered(self, piece: StyledPiece, characters: CharacterFormat) -> QTextCharFormat:
        """Once a change is decided, the words that stay are plain, and those that go are grey."""
        colours, op, lines = self.colours, piece.op, QTextCharFormat.UnderlineStyle
        style = self._text(piece.role, Op.EQUAL if piece.is_decided else op, characters)
        is_rejected = piece.decision is Decision.REJECT
        if piece.is_decided and op is not Op.EQUAL:
            style.setBackground(QColor(colours.chip))
            if not (op.in_old if is_rejected else op.in_new):
                style.setFontStrikeOut(True)
                style.setForeground(QColor(colours.muted))
            elif is_rejected:
                style.setUnderlineStyle(lines.DotLine)  # a proofreader's "let it stand"
        elif piece.decision is Decision.DISCUSS and op is not Op.EQUAL:
            style.setUnderlineStyle(lines.WaveUnderline)
        if piece.role is PieceRole.OURS:
            style.setForeground(QColor(colours.ours))
            style.setBackground(QColor(colours.ours_tint))
        elif piece.is_struck:
            style.setFontStrikeOut(True)
            style.setForeground(QColor(colours.ours))
        return style

    def _text(self, role: PieceRole, op: Op, characters: CharacterFormat) -> QTextCharFormat:
        font = QFont(self.font)
        font.setPixelSize(round(self.pixels(characters)))
        font.setBold(characters.bold)
        font.setItalic(characters.italic)
        if characters.caps and role is PieceRole.TEXT:
            font.setCapitalization(QFont.Capitalization.AllUppercase)
        elif characters.small_caps and role is PieceRole.TEXT:
            font.setCapitalization(QFont.Capitalization.SmallCaps)
        style = QTextCharFormat()
        style.setFont(font)
        style.setFontUnderline(characters.underline or op is Op.INSERT)
        style.setFontStrikeOut(characters.strike or op is Op.DELETE)
        if characters.position == "superscript":
            style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
        elif characters.position == "subscript":
            style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
        # The document's own colours are left out: red or blue text would pass for a change.
        quiet = characters.hidden or role is PieceRole.LABEL
        style.setForeground(QColor(self.colours.muted if quiet else self.colours.text))
        if characters.hidden and op is not Op.INSERT:
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        if op is not Op.EQUAL:
            colour, tint = change_colours(self.colours, op)
            style.setBackground(QColor(tint))
            if op is Op.FORMAT:
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
                style.setUnderlineColor(QColor(colour))
            if op is not Op.FORMAT or role is PieceRole.MARK:
                style.setForeground(QColor(colour))
        return style
