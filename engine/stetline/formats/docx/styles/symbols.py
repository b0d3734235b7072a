"""Characters of the symbol fonts, which Word stores by their place in the font, as Unicode."""

import zlib

from stetline.formats.docx.markup import Element, W

FONT_AREA = 0xF000  # Word adds this to a symbol font's codes
PRIVATE_PLANE = 0xF0000
REPLACEMENT = "\ufffd"

SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(
    enumerate(
        "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xA0,
    )
) | dict(enumerate("⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭", 0xF1))  # fmt: skip
WINGDINGS = {
    0x20: " ", 0x21: "✏", 0x22: "✂", 0x28: "☎", 0x29: "✆", 0x2A: "✉", 0x36: "⌛", 0x3F: "✍",
    0x45: "☜", 0x46: "☞", 0x4A: "☺", 0x4C: "☹", 0x6C: "●", 0x6D: "❍", 0x6E: "■", 0x6F: "□",
    0x70: "◻", 0x71: "❑", 0x72: "❒", 0x73: "⬧", 0x74: "⧫", 0x75: "◆", 0x76: "❖", 0x77: "⬥",
    0x78: "⌧", 0x9E: "·", 0x9F: "•", 0xA1: "○", 0xA4: "◉", 0xA5: "◎", 0xA7: "▪", 0xA8: "☐",
    0xAA: "✦", 0xAB: "★", 0xB2: "⟡", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓",
    0xE8: "➔", 0xEF: "⇦", 0xF0: "⇨", 0xF1: "⇧", 0xF2: "⇩", 0xF3: "⬄", 0xFB: "✗", 0xFC: "✓",
    0xFD: "☒", 0xFE: "☑",
} | dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80))  # fmt: skip
WINGDINGS_2 = {0x20: " ", 0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x54: "☒", 0x97: "●", 0xA3: "☐"}
FONTS = {
    "symbol": SYMBOL,
    "wingdings": WINGDINGS,
    "wingdings 2": WINGDINGS_2,
    "wingdings 3": {},
    "webdings": {},
}


def symbol(font: str, code: int) -> str:
    """The character that a font shows for a code.

    One with no known equivalent gets a private-use character that depends on the font too, so
    that two different symbols do not compare as equal.
    """
    font = font.lower()
    place = code - FONT_AREA if FONT_AREA <= code <= FONT_AREA + 0xFF else code
    if place <= 0xFF and (place != code or font in FONTS):
        known = FONTS.get(font, {}).get(place)
        return known or chr(PRIVATE_PLANE + zlib.crc32(font.encode()) % 0xFF * 0x100 + place)
    unusable = code < 0x20 or code > 0x10FFFF or 0xD800 <= code <= 0xDFFF
    return REPLACEMENT if unusable or code in (0x2029, 0xFFFC) else chr(code)


def bullet(font: str, text: str) -> str:
    """A list's bullet. One in a symbol font that is not known shows as a plain bullet."""
    shown = (symbol(font or "symbol", ord(c)) if font or c >= "\uf000" else c for c in text)
    return "".join("•" if ord(c) >= PRIVATE_PLANE else c for c in shown)


def symbol_of(element: Element) -> str:
    """The character of a w:sym."""
    try:
        return symbol(element.get(W + "font", ""), abs(int(element.get(W + "char", ""), 16)))
    except ValueError:
        return REPLACEMENT
