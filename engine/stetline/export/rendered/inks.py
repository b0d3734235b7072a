"""The look of each sort of change, written as ordinary formatting, which no setting overrides."""

from copy import deepcopy

from stetline.comparison.result import Op
from stetline.document.formatting import Traits
from stetline.export.layout import AMBER, BLUE, GREEN, RED
from stetline.formats.docx.edit.elements import discard, make, properties_of, run_content
from stetline.formats.docx.markup import W14, A, Element, V, W, integer, value

# The two greens look alike, but let the check tell one end of a move from the other.
INKS = {
    Op.DELETE: RED,
    Op.INSERT: BLUE,
    Op.MOVED_FROM: f"#{int(GREEN[1:], 16) + 1:06x}",
    Op.MOVED_TO: GREEN,
    Op.FORMAT: AMBER,
}
# Behind changed words, so that they can be read in a dark cell too.
TINTS = {
    Op.DELETE: "#fcefee",
    Op.INSERT: "#eef3fc",
    Op.MOVED_FROM: "#edf7f0",
    Op.MOVED_TO: "#edf7f0",
    Op.FORMAT: "#fdf4e3",
}
SMALLEST = 6  # points, for changed words
_SINGLE, _TIGHTEST = 240, 140  # of line spacing, in 240ths of a line or 20ths of a point
_PALE_HIGHLIGHTS = ("yellow", "cyan", "green", "lightGray")
_MAY_OBSCURE = (W14 + "textFill", W14 + "textOutline", W + "w", W + "spacing", W + "fitText")


def put(properties: Element, *settings: Element) -> None:
    """Each in place of any that it has of that name."""
    for setting in settings:
        for earlier in properties.findall(str(setting.tag)):
            discard(earlier)
        properties.append(setting)


def paint(properties: Element, op: Op, size: float = SMALLEST) -> None:
    """`properties` is a w:rPr, and `size` that of its letters."""
    if op is Op.EQUAL:
        return
    for setting in list(properties.iterchildren(*_MAY_OBSCURE)):
        discard(setting)
    if value(properties, "highlight") not in (None, *_PALE_HIGHLIGHTS):
        put(properties, make("highlight", val="none"))
    put(properties, make("vanish", val="0"), make("color", val=INKS[op][1:]))
    put(properties, make("shd", val="clear", color="auto", fill=TINTS[op][1:]))
    if size < SMALLEST:
        put(properties, *(make(name, val=str(2 * SMALLEST)) for name in ("sz", "szCs")))
    if not op.in_new:
        put(properties, make("dstrike", val="0"), make("strike"))
    elif not op.in_old:
        put(properties, make("u", val="single"))


def painted_run(text: str, op: Op, like: Element | None = None) -> Element:
    """`like` is the w:rPr to start from."""
    run = make("r", *(() if like is None else [deepcopy(like)]), *run_content(text))
    paint(properties_of(run), op)
    return run


def sign(text: str, op: Op) -> Element:
    """A label or a pilcrow, which is no part of the document."""
    font = make("rFonts", ascii="Arial", hAnsi="Arial")
    plain = (make(name, val="0") for name in ("b", "i", "caps", "smallCaps"))
    return painted_run(text, op, make("rPr", font, *plain, make("sz", val="16")))


def make_room(paragraph: Element, traits: Traits) -> None:
    """For changed words, which a fixed height of its lines, its row or its box would cut off."""
    if integer(dict(traits).get("p.spacing.line"), _SINGLE) < _TIGHTEST:
        properties = properties_of(paragraph)
        stated = {k: v for e in properties.iterchildren(W + "spacing") for k, v in e.items()}
        put(properties, spacing := make("spacing"))
        spacing.attrib.update(stated | {W + "line": str(_SINGLE), W + "lineRule": "auto"})
    for holder in paragraph.iterancestors(W + "tr", "{*}wsp", V + "textbox"):
        for height in holder.iterfind(f"{W}trPr/{W}trHeight"):
            height.set(W + "hRule", "atLeast")
        for frame in holder.iterchildren("{*}bodyPr"):
            frame[:] = [frame.makeelement(A + "spAutoFit")]
        if holder.tag == V + "textbox":
            holder.set("style", f"{holder.get('style', '')};mso-fit-shape-to-text:t".lstrip(";"))
    for frame in paragraph.iterfind(f"{W}pPr/{W}framePr"):
        if frame.get(W + "hRule") == "exact":
            frame.set(W + "hRule", "atLeast")
