"""The font in which a document is shown, on paper and in the window."""

from PySide6.QtGui import QFont, QFontDatabase

# Serif faces with lining figures, since old-style ones make amounts hard to compare.
READING_FACES = ("Charter", "Cambria", "Noto Serif", "Liberation Serif", "Times New Roman")


def reading_font() -> QFont:
    font = QFont(next(filter(QFontDatabase.hasFamily, READING_FACES), "serif"))
    font.setStyleHint(QFont.StyleHint.Serif)
    return font
