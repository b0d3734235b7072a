"""What a content control needs, beyond the marks on its text, for Word to settle it rightly."""

from stetline.formats.docx.markup import PARAGRAPH, RUN, Element, W, child
from stetline.formats.docx.tracking import ADDITIONS, Tracking
from stetline.redline.elements import discard
from stetline.redline.ink import REVISIONS, Ink

CONTROL, CONTENT = W + "sdt", W + "sdtContent"
_BLOCKS = (PARAGRAPH, W + "tbl", W + "tr")


def track_control(control: Element, ink: Ink, name: str, change: int | None) -> None:
    """Word tracks a control by two ranges of this `name`, one round each of its tags."""
    content = child(control, CONTENT)
    assert content is not None
    first, last = ink.range(name, change), ink.range(name, change)
    control.addprevious(first[0])
    content.insert(0, first[1])
    content.append(last[0])
    control.addnext(last[1])


def track_new_block_controls(root: Element, ink: Ink) -> None:
    """Left empty on rejecting, one would show a prompt that the original never had."""
    rejecting = Tracking(accept=False)
    for content in list(root.iter(CONTENT)):
        if next(content.iterchildren(*_BLOCKS), None) is None:
            continue
        if next(content.iter(*ADDITIONS), None) is None:
            continue
        rejecting.record(content)
        if all(map(rejecting.drops_mark, content.iter(PARAGRAPH))) and all(
            map(rejecting.is_dropped, content.iter(RUN))
        ):
            track_control(next(content.iterancestors()), ink, "customXmlIns", None)


def unbind_changed_controls(root: Element) -> None:
    """As it opens a file, Word refills a bound control from its data, and would lose the marks."""
    for binding in list(root.iter("{*}dataBinding")):
        control = next(binding.iterancestors(CONTROL), None)
        if control is not None and next(control.iter(*REVISIONS), None) is not None:
            discard(binding)
