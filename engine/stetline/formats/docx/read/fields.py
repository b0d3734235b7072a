"""Fields: a code that Word runs, and a result that it shows."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from stetline.document.formatting import NO_TRAITS, Traits
from stetline.document.model import Inline, InlineKind, RevisionStamp
from stetline.formats.docx.markup import OFF, Element, W, child, integer, is_on, value
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.effective import RunStyle
from stetline.formats.docx.styles.symbols import symbol

FIELD_MARK = W + "fldChar"
MARK_TYPE = W + "fldCharType"
PAGE_NUMBERS = frozenset({"PAGE", "NUMPAGES", "SECTIONPAGES"})
PAGE_NUMBER = re.compile(r"\W*(?:\d*|[ivxlc]+|[IVXLC]+|\w)\W*")
INLINE_NUMBERS = frozenset({"LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT"})
ARGUMENT = re.compile(r'"((?:\\.|[^"\\])*)"?|(\\\S|[^\s"]+)')
ESCAPE = re.compile(r'\\([\\"])')
NAME = re.compile(r"\s*([A-Za-z]*)")
REFERENCES = frozenset({"REF", "PAGEREF", "NOTEREF"})
FORMAT_KEPT = re.compile(r"\\\*\s*(?:MERGEFORMAT|(?-i:Arabic))", re.IGNORECASE)
LONGEST_VALUE = 255  # of a document property
LINK_SWITCHES_WITH_VALUE = ("\\l", "\\o", "\\t", "\\*")


@dataclass(slots=True)
class Field:
    source: Element  # w:fldSimple, or the w:fldChar that begins the field
    style: RunStyle
    revision: RevisionStamp | None
    code: str = ""
    in_result: bool = False
    replaced: bool = False  # something else stands in the place of the stored result
    stored: list[tuple[str, RunStyle]] = field(default_factory=list)  # the result that was replaced
    link: str = ""
    nested: str = ""  # the codes of the fields within its own
    result: str = ""  # the opening of the text that has come of it
    shown: tuple[Traits, str] = (NO_TRAITS, "")  # the traits and the target of its result

    @property
    def name(self) -> str:
        return _name(self.code)

    @property
    def target(self) -> str:
        """The bookmark that it leads to."""
        return _parted(self.code)[0]

    @property
    def wording(self) -> str:
        """Its code in one spelling, less its target and the address of a link."""
        locked = self.source.get(W + "fldLock", "0") not in OFF
        return _parted(self.code)[1] + self.nested + " (locked)" * locked

    def within(self, outer: "Field | None") -> tuple[Traits, str]:
        traits, target = outer.shown if outer else (NO_TRAITS, "")
        return _with_code(traits, self.wording), self.target or target

    def stand_in(self, has_result: bool) -> str | Inline | None:
        """What Word shows for a field whose stored result is absent or is not to be trusted."""
        name = self.name
        if name in PAGE_NUMBERS:
            return Inline(InlineKind.PAGE_NUMBER, fingerprint=name)
        form = child(self.source, W + "ffData")
        if name == "FORMCHECKBOX":
            return _check_box(child(form, W + "checkBox"))
        if name == "FORMDROPDOWN":
            return _drop_down(child(form, W + "ddList"))
        if has_result:
            return None
        words = self.code.split()
        if name in ("MACROBUTTON", "GOTOBUTTON"):
            return " ".join(words[2:]).replace("\ufffc", "\ufffd")
        if name == "SYMBOL":
            return self._symbol()
        if name == "EQ":
            return Inline(InlineKind.EQUATION, " ".join(words[1:]), " ".join(words))
        if name in INLINE_NUMBERS:
            return Inline(InlineKind.OTHER, "automatic number", " ".join(words))
        return None

    def written_over(self) -> list[tuple[str, RunStyle]]:
        """A page field's stored result, if Word keeps it or if it is more than a page number."""
        locked = self.source.get(W + "fldLock", "0") not in OFF
        unusual = locked or not PAGE_NUMBER.fullmatch("".join(text for text, _ in self.stored))
        if not unusual or self.name not in PAGE_NUMBERS:
            return []
        pieces = ((text, own if own.format.hidden else self.style) for text, own in self.stored)
        return [
            ("".join(text for text, _ in alike), style)
            for style, alike in groupby(pieces, lambda piece: piece[1])
        ]

    def _symbol(self) -> str | None:
        words = code_words(self.code)[1:]
        font = words[words.index("\\f") + 1] if "\\f" in words[:-1] else self.style.format.font
        try:
            return symbol(font, int(words[0], 16 if words[0].lower().startswith("0x") else 10))
        except (IndexError, ValueError):
            return None


@lru_cache(maxsize=1024)
def _name(code: str) -> str:
    match = NAME.match(code)
    return match[1].upper() if match else ""


def code_words(code: str) -> list[str]:
    return [quoted or bare for quoted, bare in ARGUMENT.findall(code)]


@lru_cache(maxsize=1024)
def _with_code(outer: Traits, code: str) -> Traits:
    if not code:
        return outer
    # A table of contents is the same field on each of its lines, and so is told apart.
    key, traits = "r.contents" if _name(code) == "TOC" else "r.field", dict(outer)
    traits[key] = f"{traits[key]} {{{code}}}" if key in traits else code
    return frozenset(traits.items())


@lru_cache(maxsize=4096)
def _parted(code: str) -> tuple[str, str]:
    tidy = FORMAT_KEPT.sub("", code)
    words = [word.lower() if word[:1] == "\\" else word for word in code_words(tidy)]
    name = _name(code)
    if name == "HYPERLINK":
        anchor = words[words.index("\\l") + 1] if "\\l" in words[:-1] else ""
        return "" if link_address(code) else anchor, ""
    if name in REFERENCES and len(words) > 1:
        switches = [word for word in words[2:] if word != "\\h"]
        return words[1], " ".join([name, *switches])
    if len(words) == 1 and words[0].startswith("_"):  # A bookmark's name alone is a REF.
        return words[0], "REF"
    return "", " ".join([words[0].upper(), *words[1:]] if words else [])


def link_address(code: str) -> str:
    """Where a HYPERLINK field leads, if outside the document."""
    if _name(code) != "HYPERLINK":
        return ""
    address = anchor = ""
    words = iter(code_words(code)[1:])
    for word in words:
        if word.lower() in LINK_SWITCHES_WITH_VALUE:
            following = ESCAPE.sub(r"\1", next(words, ""))
            anchor = following if word.lower() == "\\l" else anchor
        elif not address and not (len(word) == 2 and word[0] == "\\"):
            address = ESCAPE.sub(r"\1", word)
    return external_address(address, anchor)


def external_address(address: str, anchor: str) -> str:
    if not address or address.startswith("#"):
        return ""
    return f"{address}#{anchor}" if anchor else address


def unfinished_fields(story: Element, tracking: TrackedView) -> set[Element]:
    """Marks that begin a field which never ends. Obeyed, they would hide the rest of the story."""
    begun: list[Element] = []
    for mark in story.iter(FIELD_MARK):
        kind = mark.get(MARK_TYPE)
        if kind == "separate" or tracking.is_dropped(mark):
            continue
        if kind == "begin":
            begun.append(mark)
        elif kind == "end" and begun:
            begun.pop()
    return set(begun)


def _check_box(box: Element | None) -> str:
    state = child(box, W + "checked")
    return "☒" if is_on(child(box, W + "default") if state is None else state) else "☐"


def _drop_down(choices: Element | None) -> str | None:
    if choices is None:
        return None
    entries = [entry.get(W + "val", "") for entry in choices.iterchildren(W + "listEntry")]
    index = integer(value(choices, "result") or value(choices, "default"), 0)
    return entries[index] if 0 <= index < len(entries) else None
