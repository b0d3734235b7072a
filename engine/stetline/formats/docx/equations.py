"""An equation as one object, known by its structure and text."""

from stetline.document.model import Inline, InlineKind
from stetline.formats.docx.markup import (
    TEXT,
    Element,
    M,
    W,
    child,
    children_shown,
    local_name,
    tag_of,
)
from stetline.formats.docx.tracking import Tracking

TEXTS = (M + "t", TEXT, W + "delText")
WRAPPERS = ("r", "oMathPara")
# The properties that change what an equation says; the rest only set its layout.
MEANINGFUL = frozenset(
    M + name for name in ("chr", "begChr", "endChr", "sepChr", "type", "pos", "degHide")
)
PREFIXES = {"den": "/", "sup": "^", "sub": "_", "lim": "_"}


def equation(element: Element, tracking: Tracking) -> Inline | None:
    """None where tracked changes leave nothing of it."""
    structure, label = _spell(element, tracking)
    return Inline(InlineKind.EQUATION, " ".join(label.split()), structure) if label else None


def _spell(element: Element, tracking: Tracking) -> tuple[str, str]:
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
