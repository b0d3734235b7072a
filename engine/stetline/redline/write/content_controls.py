"""Tracks a content control that was added or deleted, as against the text in it."""

from stetline.formats.docx.edit.elements import discard
from stetline.formats.docx.edit.revision_marks import REVISIONS
from stetline.formats.docx.markup import Element, W, child, value
from stetline.redline.write.change_marks import ChangeMarks

CONTROL, CONTENT = W + "sdt", W + "sdtContent"


def track_control(control: Element, marks: ChangeMarks, name: str, change: int | None) -> None:
    """Word tracks a control by two ranges of this `name`, one round each of its tags."""
    content = child(control, CONTENT)
    assert content is not None
    first, last = marks.range(name, change), marks.range(name, change)
    control.addprevious(first[0])
    content.insert(0, first[1])
    content.append(last[0])
    control.addnext(last[1])


def is_incidental(control: Element) -> bool:
    """Google Docs puts these round text that once held a suggestion. They show nothing."""
    return (value(child(control, W + "sdtPr"), "tag") or "").startswith("goog_rdk")


def unbind_changed_controls(root: Element) -> None:
    """As it opens a file, Word refills a bound control from its data, and would lose the marks."""
    for binding in list(root.iter("{*}dataBinding")):
        control = next(binding.iterancestors(CONTROL), None)
        if control is not None and next(control.iter(*REVISIONS), None) is not None:
            discard(binding)
