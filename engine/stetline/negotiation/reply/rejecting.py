"""Decides their marks: takes out those of agreed changes, and puts ours on the rejected."""

from copy import deepcopy

from stetline.formats.docx.edit.accept_reject import accept_or_reject, restore_properties
from stetline.formats.docx.edit.elements import ID, copy_to_fallbacks, discard, make
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import (
    Attribution,
    TrackedMark,
    new_mark,
    tracked_roots,
)
from stetline.formats.docx.edit.stacking import RUN_MARKS, delete_runs
from stetline.formats.docx.edit.undoing import undo_on_top
from stetline.formats.docx.markup import (
    ALTERNATE_CONTENT,
    FALLBACK,
    RUN,
    RUN_PROPERTIES,
    TEXT,
    Element,
    W,
    child,
)
from stetline.negotiation.reply.moved_edits import carry_edits
from stetline.negotiation.reply.outcomes import ChangeOutcome, Outcomes
from stetline.redline.write.content_controls import CONTENT
from stetline.redline.write.context import WriteContext

_RETYPED = {RUN_PROPERTIES, TEXT, W + "tab", W + "br", W + "lastRenderedPageBreak"}


def decide_marks(context: WriteContext, outcomes: Outcomes, by: Attribution) -> list[int | None]:
    """Returns the change of each mark that had to be taken back, since ours cannot lie on it."""
    output, changes = context.output, context.diff.changes
    stand_ins = {
        mark
        for index, move in context.marks.moves.by_change.items()
        if not outcomes.are_alike([index])
        for mark in carry_edits(move, outcomes.all[index], outcomes)
    }
    if ChangeOutcome.AGREED in outcomes.all or not changes:
        accept_or_reject(output, lambda m: outcomes.of(m.element) is ChangeOutcome.AGREED or None)
    if ChangeOutcome.UNDONE not in outcomes.all:
        return []

    def is_undone(mark: TrackedMark) -> bool:
        return outcomes.of(mark.element) is ChangeOutcome.UNDONE

    _undo_controls(output, outcomes, by)
    left = set()
    for mark in undo_on_top(output, is_undone, by):
        is_layout = outcomes.change_of(mark) in (None, *context.diff.places)
        if is_layout or not _retype(mark, by):
            left.add(mark)
    taken_back = [outcomes.change_of(mark) for mark in left if _has_settings(mark)]
    boxes = {each for mark in left for each in mark.iterancestors(ALTERNATE_CONTENT)}
    for mark in [each for each in left if each.tag == W + "cellIns"]:
        mark.tag = W + "cellDel"
        mark.attrib.update(new_mark("cellDel", by, mark.get(ID, "")).items())
        left.remove(mark)
    if left or stand_ins:
        verdicts = dict.fromkeys(left, False) | dict.fromkeys(stand_ins, True)
        accept_or_reject(output, lambda mark: verdicts.get(mark.element))
    for alternatives in boxes:
        copy_to_fallbacks(alternatives)
    return taken_back


def _has_settings(mark: Element) -> bool:
    """As against a mark that only comes along, in what is itself deleted or inserted."""
    return next(mark.iterancestors(FALLBACK), None) is None


def _retype(mark: Element, by: Attribution) -> bool:
    """Delete reformatted words and insert them as they were, so that their mark can stay."""
    run = next(mark.iterancestors(RUN), None)
    if run is None or child(run, RUN_PROPERTIES) is not mark.getparent() or not len(mark):
        return False
    holder = run.getparent()
    if holder is None or holder.tag in RUN_MARKS or any(e.tag not in _RETYPED for e in run):
        return False
    if next(run.iterancestors(ALTERNATE_CONTENT), None) is not None:
        return False
    again, key = deepcopy(run), mark.get(ID, "")
    former = again[0][run[0].index(mark)]
    restore_properties(again[0], former[0])
    discard(former)
    run.addnext(insertion := new_mark("ins", by, key))
    insertion.append(again)
    delete_runs([run], by, key)
    return True


def _undo_controls(output: EditedPackage, outcomes: Outcomes, by: Attribution) -> None:
    """We delete a content control that they added. One that they deleted takes our copy along."""
    for root in tracked_roots(output):
        for start in list(root.iter(W + "customXmlInsRangeStart")):
            control, key = start.getnext(), start.get(ID, "")
            content = child(control, CONTENT)
            if control is None or content is None or outcomes.of(start) is not ChangeOutcome.UNDONE:
                continue
            control.addprevious(new_mark("customXmlDelRangeStart", by, key))
            content.insert(0, make("customXmlDelRangeEnd", id=key))
            content.append(new_mark("customXmlDelRangeStart", by, key))
            control.addnext(make("customXmlDelRangeEnd", id=key))
