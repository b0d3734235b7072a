"""How two runs, paragraphs, cells or objects with the same words differ."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from stetline.comparison.formatting.differences import Difference, trait_differences
from stetline.comparison.formatting.legibility import is_extreme_size, is_faint, is_picture_font
from stetline.comparison.formatting.risks import AffectedText, is_out_of_bounds
from stetline.document.formatting import NO_TRAITS, Backdrop, CharacterFormat, Traits
from stetline.document.model import (
    NOTES,
    Cell,
    Inline,
    InlineKind,
    Paragraph,
    Span,
    paragraphs_in,
)

SAME_INDENT = 1.0  # points; programs round indents differently when they save

_SWITCHES = {
    "bold": "bold",
    "italic": "italic",
    "underline": "underlined",
    "strike": "struck through",
    "caps": "capitals",
    "small_caps": "small capitals",
    "hidden": "hidden",
}
_WRITTEN = (*NOTES, InlineKind.PAGE_NUMBER)  # objects that show as text
# Typed words that become such a field give way to a bookmark's words, or to a count.
_TAKES_OTHER_WORDS = re.compile(r"SEQ\b|REF\b(?!.*\\[nrwp]\b)")
# The first and last letters of the ranges that each of a run's other fonts is used for.
_ALPHABETS = {
    "r.accented": ("\xa1\u058f", "\u1e00\u1fff", "\u20a0\u20cf"),
    "r.asian": ("\u2e80\ud7ff", "\uf900\ufaff", "\uff00\uffef"),
    "r.complex": ("\u0590\u0eff", "\ufb1d\ufdff", "\ufe70\ufefe"),
}
_OF_SPACES = (
    "hidden", "size", "character width", "character spacing", "fitting of text to a width"
)  # fmt: skip
_SEEN_ON_SPACES = ("underline", "highlight")


class TextFormat(NamedTuple):
    format: CharacterFormat
    link: str = ""
    traits: Traits = NO_TRAITS
    background: str = ""  # the colour beneath it
    target: str = ""
    inline: Inline | None = None


def background_of(paragraph: Paragraph) -> str:
    return _shading(paragraph.traits) or paragraph.backdrop.colour


def format_of(span: Span, background: str) -> TextFormat:
    form = span.format
    if span.inline is not None and span.inline.kind not in _WRITTEN:
        form = CharacterFormat(hidden=form.hidden)  # A picture has no font, whatever its run says.
    return TextFormat(form, span.link, span.traits, background, span.target, span.inline)


@lru_cache(maxsize=1024)
def _shading(traits: Traits) -> str:
    return dict(traits).get("p.shd", "")


@cache
def format_differences(
    old: CharacterFormat, new: CharacterFormat, old_background: str = "", new_background: str = ""
) -> tuple[Difference, ...]:
    found = [
        Difference(
            field,
            name if getattr(new, field) else f"no longer {name}",
            field in ("strike", "hidden"),
        )
        for field, name in _SWITCHES.items()
        if getattr(old, field) != getattr(new, field)
    ]
    if old.position != new.position:
        found.append(Difference("position", f"{old.position} → {new.position}", True))
    if old.size != new.size:
        extreme = is_extreme_size(old.size) or is_extreme_size(new.size)
        found.append(Difference("size", f"size {old.size:g} → {new.size:g} pt", extreme))
    faint = is_faint(old, old_background) or is_faint(new, new_background)
    for field, unset, weighty in (
        ("font", "default", is_picture_font(old.font) or is_picture_font(new.font)),
        ("colour", "black", faint),
        ("highlight", "none", faint),
    ):
        before, after = getattr(old, field) or unset, getattr(new, field) or unset
        if before != after:
            found.append(Difference(field, f"{field} {before} → {after}", weighty))
    return tuple(found)


def run_differences(
    old: TextFormat, new: TextFormat, text: str
) -> tuple[list[Difference], list[Difference]]:
    """Those of the format, which are to be seen in the words, and those of the traits."""
    own = list(format_differences(old.format, new.format, old.background, new.background))
    rest = []
    if old.traits != new.traits:
        unused = _unused_fonts(text)
        rest = list(_run_traits(old._replace(inline=None), new._replace(inline=None), unused))
        if "r.complex" not in unused and not any(map(str.isdigit, text)):
            # Letters that run from right to left do so whatever their run says.
            rest = [v._replace(weighty=False) if v.kind == "writing direction" else v for v in rest]
    if text.isspace():  # Word formats the spaces round a phrase as it pleases.
        if "\t" in text or len(text) > 2:  # a blank to be filled in
            rest += [
                Difference("ruled blanks", "", False) for v in own if v.kind in _SEEN_ON_SPACES
            ]
        joining = [v for v in own + rest if v.kind in _OF_SPACES and v.weighty]
        return [], joining + [v for v in rest if v.kind == "ruled blanks"]
    if new.inline is not None:
        own = [each for each in own if each.weighty]
        rest = [each for each in rest if each.weighty or new.inline.kind in _WRITTEN]
    return own, rest


@lru_cache(maxsize=4096)
def _run_traits(
    old: TextFormat, new: TextFormat, unused: tuple[str, ...]
) -> tuple[Difference, ...]:
    before, after = (_without(each.traits, unused) for each in (old, new))
    was, now = (
        AffectedText(frozenset([each.format]), Backdrop(each.background)) for each in (old, new)
    )
    found = trait_differences(before, after, lambda: (was, now))
    if old.format.strike != new.format.strike:
        found = [each for each in found if each.kind != "double strike"]
    if old.format.underline != new.format.underline:
        found = [each for each in found if each.kind != "kind of underline"]
    # Automatic text is black on any light background, and a change of colour is told by itself.
    same_colour = old.format.colour == new.format.colour
    found = [v for v in found if not v.kind.startswith("black ink") or (v.weighty and same_colour)]
    code = dict(after).get("r.field", "")
    is_recoded = code and ("r.field" in dict(before) or _TAKES_OTHER_WORDS.match(code))
    return tuple(v._replace(weighty=True) if is_recoded and v.kind == "field" else v for v in found)


def _unused_fonts(text: str) -> tuple[str, ...]:
    letters = () if text.isascii() else set(text)
    return tuple(
        key
        for key, ranges in _ALPHABETS.items()
        if not any(ends[0] <= letter <= ends[1] for letter in letters for ends in ranges)
    )


def _without(traits: Traits, starts: tuple[str, ...]) -> Traits:
    return frozenset(each for each in traits if not each[0].startswith(starts))


def style_differences(old: Paragraph, new: Paragraph) -> list[Difference]:
    """The style, alignment and indents of a paragraph, which do not show if it is blank."""
    a, b = old.format, new.format
    if a == b or not (old.text.strip() and new.text.strip()):
        return []
    found = []
    if a.number_state != b.number_state:
        found.append(Difference("number", f"number {b.number_state}", True))
    if a.style.casefold() != b.style.casefold():
        found.append(
            Difference("style", f"style {a.style or 'Normal'} → {b.style or 'Normal'}", False)
        )
    if a.alignment != b.alignment:
        found.append(Difference("alignment", f"alignment {a.alignment} → {b.alignment}", False))
    if abs(a.indent - b.indent) > SAME_INDENT:
        wording = f"indent {a.indent:.0f} → {b.indent:.0f} pt"
    elif abs(a.first_line - b.first_line) > SAME_INDENT:
        wording = f"first-line indent {a.first_line:.0f} → {b.first_line:.0f} pt"
    else:
        return found
    weighty = any(
        is_out_of_bounds(
            dict(p.traits), AffectedText(backdrop=p.backdrop, indent=p.format.indent + first)
        )
        for p in (old, new)
        for first in (0, p.format.first_line)
    )
    return [*found, Difference("indent", wording, weighty)]


def paragraph_differences(old: Paragraph, new: Paragraph) -> list[Difference]:
    """The rest of a paragraph's properties, and the format of its number or mark."""
    found = []
    if old.traits != new.traits:
        before, after = old.traits, new.traits
        if not ("\t" in new.text or new.number):  # Tab stops act only on tabs.
            before, after = _without_tabs(before), _without_tabs(after)
        found = trait_differences(
            before, after, lambda: (affected_text([old]), affected_text([new]))
        )
    if old.mark is None or new.mark is None or old.mark == new.mark:
        return found
    if bool(old.number) != bool(new.number):
        return found
    formats = format_of(old.mark, background_of(old)), format_of(new.mark, background_of(new))
    own, rest = run_differences(*formats, new.number or "x")
    is_bullet = not any(map(str.isalnum, new.number))
    # A mark that looks as its words do has only followed them.
    follows = all(p.spans and p.mark and _alike(p.spans[-1], p.mark) for p in (old, new))
    for each in own + rest:
        if follows and not (each.weighty and (new.number or each.kind == "style separator")):
            continue
        if not new.number:
            # A hidden mark runs its paragraph into the next.
            joins = each.kind in ("hidden", "style separator")
            kind = "hidden paragraph mark" if joins else "formatting of paragraph marks"
            found.append(Difference(kind, f"paragraph mark: {each.wording}", joins))
        elif old.format.number_state == new.format.number_state or each.kind not in _SWITCHES:
            weighty = each.weighty and not (is_bullet and "font" in each.kind)
            found.append(
                Difference("formatting of numbers and bullets", f"number: {each.wording}", weighty)
            )
    return found


def _alike(a: Span, b: Span) -> bool:
    return a.format == b.format and a.traits == b.traits


@lru_cache(maxsize=1024)
def _without_tabs(traits: Traits) -> Traits:
    bars = tuple(key for key, stated in traits if stated == "bar")
    return frozenset(t for t in traits if not t[0].startswith("p.tabs") or t[0].startswith(bars))


def affected_text(paragraphs: Iterable[Paragraph]) -> AffectedText:
    every = list(paragraphs)
    spans = [s for p in every for s in p.spans if not p.text[s.start : s.end].isspace()]
    return AffectedText(
        frozenset(span.format for span in spans),
        every[0].backdrop,
        every[0].format.indent,
        any(span.inline and span.inline.kind not in _WRITTEN for span in spans),
    )


def cell_differences(
    traits: tuple[Traits, Traits], old: Iterable[Cell], new: Iterable[Cell]
) -> list[Difference]:
    """For the traits of a table, row or cell, and the cells that they act on."""

    def text(cells: Iterable[Cell]) -> AffectedText:
        return affected_text(p for cell in cells for p in paragraphs_in(cell.blocks))

    return trait_differences(*traits, lambda: (text(old), text(new)))


def object_differences(old: Inline | None, new: Inline | None) -> list[Difference]:
    if old is None or new is None:
        return []
    found = trait_differences(old.traits, new.traits)
    wording = f"{new.kind} changed: {', '.join(dict.fromkeys(each.kind for each in found))}"
    return [Difference(f"{new.kind} {each.kind}", wording, each.weighty) for each in found]
