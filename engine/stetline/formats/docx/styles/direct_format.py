"""What properties state directly, spelt so that two files that mean the same compare equal."""

from collections.abc import Hashable, Iterable
from typing import Any, cast

from stetline.document.model import Document, Stated
from stetline.formats.docx.markup import OFF, VAL, Element, W, value
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.styles.effective import styles_of
from stetline.formats.docx.styles.properties import TRACKED_APART

DirectSettings = frozenset[Hashable]

STYLE_REFERENCES = frozenset(W + name for name in ("pStyle", "rStyle", "tblStyle"))
# Word sets these by itself, and does not track them.
_UNSEEN = TRACKED_APART | {
    W + name for name in ("lang", "noProof", "webHidden", "cnfStyle", "divId", "printerSettings")
}
# For these, saying "off" is the same as saying nothing, unless a style says "on".
_SWITCHES = frozenset(
    W + name
    for name in (
        "b", "bCs", "i", "iCs", "strike", "dstrike", "caps", "smallCaps", "vanish", "rtl", "cs",
        "u", "color", "highlight", "vertAlign", "jc", "bidi", "ilvl", "numId", "titlePg",
    )
)  # fmt: skip
_OFF = OFF | {"none", "auto", "baseline", "left", "start"}
_DEFAULT_STYLES = ("normal", "default paragraph font", "normal table")
_ON = frozenset({"1", "true", "on"})
_SYNONYMS = {W + "start": W + "left", W + "end": W + "right", "end": "right"}


class DirectFormat:
    """Styles go by name, as Word translates their ids. A list goes only by being one."""

    def __init__(self, document: Document) -> None:
        assert document.package is not None
        assert document.body.part is not None
        styles = styles_of(WordPackage(document.package, document.body.part), accept=True)
        self.styles, self.numbering = styles.definitions, styles.numbering
        self.names = {
            key: (value(style, "name") or key).lower()
            for key, style in self.styles.items()
            if not is_default(style)
        }
        self._known: dict[Stated, DirectSettings] = {}

    def settings_of(self, stated: Stated) -> DirectSettings:
        own = self._known.get(stated)
        if own is None:
            settings = (self._setting(*cast(Any, each)) for each in stated)
            own = self._known[stated] = frozenset(filter(None, settings))
        return own

    def _setting(self, tag: str, *attributes: tuple[str, str]) -> Hashable:
        said = {_SYNONYMS.get(name, name): text for name, text in attributes}
        stated = said.pop(VAL, "on")
        said.pop(W + "hint", None)
        if tag in STYLE_REFERENCES:
            return self.names.get(stated)
        if tag in _UNSEEN or (tag in _SWITCHES and stated in _OFF):
            return None
        if tag == W + "numId" or (stated in _ON and tag != W + "ilvl"):
            stated = "on"
        elif tag == W + "rFonts" and not said:
            return None
        rest = frozenset((name, text.lower()) for name, text in said.items())
        return tag, _SYNONYMS.get(stated, "0" if stated in OFF else stated.lower()), rest


def is_default(style: Element) -> bool:
    """Word knows its default styles by name too, where a program has not flagged them."""
    name = (value(style, "name") or "").lower()
    return style.get(W + "default", "0") not in OFF or name in _DEFAULT_STYLES


def switched_off(stated: Stated) -> set[object]:
    settings = cast(Iterable[tuple[Any, ...]], stated)
    return {tag for tag, *said in settings if tag in _SWITCHES and dict(said).get(VAL) in _OFF}
