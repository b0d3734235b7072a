"""An equation as one object, known by its structure and text."""

from collections.abc import Callable, Iterator

from stetline.document.model import Inline, InlineKind
from stetline.formats.docx.markup import (
    OFF,
    RUN_PROPERTIES,
    TEXT,
    Element,
    M,
    W,
    child,
    children_shown,
    local_name,
    tag_of,
)
from stetline.formats.docx.read.tracking import TrackedView
from stetline.formats.docx.styles.effective import RunStyle

TEXTS = (M + "t", TEXT, W + "delText")
WRAPPERS = ("r", "oMathPara")
# The properties that change what an equation says; the rest only set its layout.
MEANINGFUL = frozenset(
    M + name for name in ("chr", "begChr", "endChr", "sepChr", "type", "pos", "degHide")
)
PREFIXES = {"den": "/", "sup": "^", "sub": "_", "lim": "_"}

StyleOf = Callable[[Element | None], RunStyle]


def equation(element: Element, tracking: TrackedView, style_of: StyleOf) -> Inline | None:
    """None where tracked changes leave nothing of it."""
    structure, label = _spell(element, tracking)
    if not label:
        return None
    traits = frozenset(_formatting(element, tracking, style_of))
    return Inline(InlineKind.EQUATION, " ".join(label.split()), structure, traits=traits)


def _formatting(
    root: Element, tracking: TrackedView, style_of: StyleOf
) -> Iterator[tuple[str, str]]:
    """Each trait is keyed by the count of letters before it, so run boundaries play no part."""
    plain, letters, before = style_of(None), 0, ""
    for element in root.iter(M + "*"):
        if tracking.is_dropped(element):
            continue
        name = local_name(element)
        if name == "r":
            texts = (e for e in element.iter(*TEXTS) if not tracking.is_dropped(e))
            if size := sum(len(text.text or "") for text in texts):
                style = style_of(next(element.iter(RUN_PROPERTIES), None))
                own = child(element, M + "rPr")
                facts = [_setting(each) for each in (() if own is None else own)]
                if (now := " ".join(filter(None, [*_unlike(style, plain), *facts]))) != before:
                    yield f"obj.equation.{letters}", now or "plain"
                letters, before = letters + size, now
        elif name == "ctrlPr":  # the format of a fraction's bar, a bracket or a root
            style = style_of(next(element.iter(RUN_PROPERTIES), None))
            if stated := " ".join(_unlike(style, plain)):
                yield f"obj.equation.{letters}.sign", stated
        elif _is_layout(element) and (stated := _setting(element)):
            yield f"obj.equation.{letters}.{name}", stated


def _is_layout(element: Element) -> bool:
    parent = element.getparent()
    if parent is None or len(element):
        return False
    return local_name(parent).endswith("Pr") and parent.tag != M + "rPr"


def _setting(element: Element) -> str:
    name, stated = local_name(element), element.get(M + "val", "1")
    if name == "show":  # the one switch that is on unless it is stated
        return "unseen" * (stated in OFF)
    return "" if stated in OFF else f"{name}={'1' if stated in ('on', 'true') else stated}"


def _unlike(style: RunStyle, plain: RunStyle) -> Iterator[str]:
    """Word sets every equation in italics and in a font of its own."""
    for name, own, usual in zip(style.format._fields, style.format, plain.format, strict=True):
        if own != usual and name != "italic" and own != "Cambria Math":
            yield f"{name}={own}"
    for key, stated in sorted(style.traits - plain.traits):
        if not key.startswith(("r.accented", "r.asian", "r.complex")):
            yield f"{key}={stated}"


def _spell(element: Element, tracking: TrackedView) -> tuple[str, str]:
    """An element's structure, and its text on one line."""
    tag, name = tag_of(element), local_name(element)
    if tag in TEXTS:
        text = element.text or ""
        return text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}"), text
    if tag == W + "sym":
        return f"\\sym{{{element.get(W + 'font')} {element.get(W + 'char')}}}", "□"
    if tag in tracking.dropped or name.endswith("Pr"):
        return "", ""
    parts = [_spell(part, tracking) for part in children_shown(element)]
    structure, label = ("".join(part[side] for part in parts) for side in (0, 1))
    properties = child(element, tag + "Pr")
    control = child(properties, M + "ctrlPr")
    removed = control is not None and any(e.tag in tracking.dropped for e in control.iter())
    if removed and not label:
        return "", ""
    if not tag.startswith(M) or name in WRAPPERS:
        return structure, label
    settings = {
        local_name(setting): setting.get(M + "val", "")
        for setting in (() if properties is None else properties)
        if setting.tag in MEANINGFUL
    }
    stated = "".join(f"[{key}={setting}]" for key, setting in sorted(settings.items()))
    return f"\\{name}{stated}{{{structure}}}", _linear(name, settings, label)


def _linear(name: str, settings: dict[str, str], text: str) -> str:
    if name in ("num", *PREFIXES) and text:
        return PREFIXES.get(name, "") + (text if text.isalnum() else f"({text})")
    if name == "d":
        return settings.get("begChr", "(") + text + settings.get("endChr", ")")
    if name == "nary":
        return settings.get("chr", "∫") + text
    if name == "rad":
        return f"√({text})"
    return text
