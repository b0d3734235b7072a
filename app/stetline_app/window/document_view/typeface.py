"""The font and the format of each kind of text, at one zoom and in one set of colours."""

import re

from PySide6.QtGui import QColor, QFont, QGuiApplication, QTextCharFormat

from stetline.comparison.result import Op
from stetline.document.formatting import CharacterFormat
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
        self._formats: dict[tuple[PieceRole, Op, CharacterFormat], QTextCharFormat] = {}

    def pixels(self, characters: CharacterFormat) -> float:
        if not characters.size or not self._body_size:
            return self.em
        return self.em * min(max(characters.size / self._body_size, SMALLEST), LARGEST)

    def text_format(self, piece: StyledPiece) -> QTextCharFormat:
        characters = piece.format
        if characters.italic and _NO_ITALICS.search(piece.text):
            characters = characters._replace(italic=False)
        key = (piece.role, piece.op, characters)
        if key not in self._formats:
            self._formats[key] = (
                self._chip(piece.op) if piece.role is PieceRole.CHIP else self._text(*key)
            )
        return self._formats[key]

    def _chip(self, op: Op) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setFont(self.label_font)
        style.setForeground(
            QColor(self.colours.muted if op is Op.EQUAL else change_colours(self.colours, op)[0])
        )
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
