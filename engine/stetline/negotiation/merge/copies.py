"""Works out one colleague's edits: compares the copy with the base, and anchors its redline."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from pathlib import Path

from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Diff, Line, Op, lines_in
from stetline.document.errors import FileError
from stetline.document.model import Document, Paragraph, paragraphs_in
from stetline.document.progress import Progress
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.revision_marks import Attribution, now_by
from stetline.formats.docx.markup import PARAGRAPH_PROPERTIES, SECTION, Element, W, child, tag_of
from stetline.formats.docx.package.opening import WordPackage
from stetline.formats.docx.read.reader import read_package
from stetline.negotiation.merge.anchoring import AnchoredMarks
from stetline.negotiation.merge.edits import CopyEdit, EditStep, StepKind
from stetline.negotiation.merge.pieces import FIELD_BEGIN, FIELD_END, leaves, run_of, spelling
from stetline.negotiation.merge.ranges import marked_ranges
from stetline.negotiation.shared_changes import sign_by_word
from stetline.negotiation.tracked_authors import mark_authors, shared_changes, tracked_authors
from stetline.redline.preparing import prepared
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.document import written

LEAST_SHARED = 0.4  # of the letters of the shorter of the two files
_ALREADY_FORMATTED = "The base already has a tracked change to this formatting."
_FORMATTING = (StepKind.FORMAT, StepKind.SET)


class TeamCopy:
    def __init__(
        self, base: Document, document: Document, index: int, author: str, progress: Progress
    ) -> None:
        """`author` is for the edits that are not tracked."""
        self.base, self.document, self.index, self.by = base, document, index, now_by(author)
        diff = compare_documents(base, document, progress=progress.part(0, 0.5), quoting=False)
        _check_descent(diff)
        self.base_split = diff.old
        ready = prepared(diff, progress.part(0.5, 0.6))
        self._base = dict(zip(ready.old.document.paragraphs, base.paragraphs, strict=False))
        self.diff, self._authors = ready, tracked_authors(diff)
        marks = ChangeMarks(ready, self.by, self._authors)
        output = written(ready, marks, progress.part(0.6, 0.8)).output
        sign_by_word(output.trees.values(), shared_changes(diff))
        opened = WordPackage(output.finished(), output.main)
        self.redline = read_package(opened, Path(document.name), False, progress.part(0.8, 1))
        self.ranges = marked_ranges(self.redline, base)
        watched = [run for each in self.ranges.values() for run in each]
        self.anchored = AnchoredMarks(base, self.redline, watched)
        self._sign_unlisted(diff)
        self.lines = lines_by_change(ready)
        marked = {step.mark.get(ID) for step in self.anchored.steps if step.mark is not None}
        self.unmarked = [change for change in ready.changes if change.id not in marked]
        self.edits = list(self._edits())
        self.passed_over: list[str] = []  # differences of the whole file, which stay as in the base

    def in_base(self, paragraph: Paragraph | None) -> Paragraph | None:
        return self._base.get(paragraph) if paragraph else None

    def in_comparison(self, paragraph: Paragraph) -> Paragraph:
        return self.diff.old.document.paragraphs[self.base.positions[paragraph]]

    def _sign_unlisted(self, diff: Diff) -> None:
        unlisted = [s for s in self.anchored.steps if s.mark is not None and not s.mark.get(ID)]
        authors = mark_authors(diff) if unlisted else {}
        for step in unlisted:
            assert step.mark is not None
            at = self.base.positions[step.paragraph] if step.owner is None else None
            if by := authors.get((at, step.mark.tag)):
                step.mark.attrib.update(
                    {W + "author": by.author, W + "date": by.date or self.by.date}
                )

    def _edits(self) -> Iterator[CopyEdit]:
        changes = self.diff.changes
        indices = {change.id: at for at, change in enumerate(changes)}
        moves = ({changes[a].id, changes[b].id} for a, b in self.diff.moves.items())
        groups: dict[str, frozenset[str]] = {}
        for keys in (*moves, *self.anchored.bound, *_whole_fields(self.anchored.steps)):
            if len(keys := keys - {""}) > 1:
                group = frozenset(keys).union(*(groups.get(key, ()) for key in keys))
                groups |= dict.fromkeys(group, group)
        # Formatting that no change accounts for is only stored otherwise, and is nobody's edit.
        is_relaid = any(RENUMBERING not in change.tags for change in self.unmarked)
        edited = {step.paragraph for step in self.anchored.steps if step.kind not in _FORMATTING}
        steps: defaultdict[Hashable, list[EditStep]] = defaultdict(list)
        for step in self.anchored.steps:
            if key := "" if step.mark is None else step.mark.get(ID, ""):
                steps[groups.get(key, frozenset({key}))].append(step)
            elif step.kind not in _FORMATTING or is_relaid or step.paragraph in edited:
                steps[step.paragraph, step.owner, step.kind in _FORMATTING].append(step)
        for group_key, own in steps.items():
            ids = group_key if isinstance(group_key, frozenset) else ()
            listed = {at: changes[at] for at in sorted(indices[key] for key in ids)}
            objects = tuple(each for at in listed for each in self._objects(at))
            obstacle = _ALREADY_FORMATTED * any(map(self._is_blocked, own))
            by = self._author_of(own)
            removed = tuple(each for step in own for each in self._removed(step))
            yield CopyEdit(
                self.index, by, own[0].paragraph, listed, own, objects, removed, obstacle
            )

    def _removed(self, step: EditStep) -> Iterator[Element | None]:
        if step.kind is StepKind.REMOVE:
            yield step.owner
        elif step.kind is StepKind.DELETE:
            pieces = self.anchored.base_text(step.paragraph).within(step.start, step.end)
            gone = {piece.leaf for piece in pieces}
            for paragraph in gone.intersection(step.paragraph.sources):
                yield from paragraph.iterfind(f"{PARAGRAPH_PROPERTIES}/{SECTION}")
            for span in step.paragraph.spans:
                if span.inline and span.source in gone:
                    yield from (story.source for story in span.inline.stories)

    def _author_of(self, steps: list[EditStep]) -> Attribution:
        marks = (step.mark for step in steps if step.mark is not None)
        named = (mark for mark in marks if mark.get(W + "author") is not None)
        return next(
            (Attribution(m.get(W + "author", ""), m.get(W + "date", "")) for m in named), self.by
        )

    def _objects(self, change: int) -> Iterator[tuple[str, ...]]:
        for line in self.lines.get(change, ()):
            for segment in line.segments:
                if line.new and segment.change == change:
                    for span in line.new.spans_within(segment.new_start, segment.new_end):
                        if span.inline:
                            blocks = (b for story in span.inline.stories for b in story.blocks)
                            yield span.inline.fingerprint, *(p.text for p in paragraphs_in(blocks))

    def _is_blocked(self, step: EditStep) -> bool:
        """Word keeps one tracked change to a piece of formatting, so the base's would be lost."""
        if step.kind not in _FORMATTING:
            return False
        tag, owners = tag_of(step.element), [step.owner]
        if step.owner is None:
            pieces = self.anchored.base_text(step.paragraph).within(step.start, step.end)
            owners = [run_of(piece.leaf) for piece in pieces]
            owners += [child(each, PARAGRAPH_PROPERTIES) for each in owners]
        holders: list[Element | None] = [*owners, *(child(each, tag) for each in owners)]
        return any(child(each, tag + "Change") is not None for each in holders)


def lines_by_change(diff: Diff) -> dict[int, list[Line]]:
    found: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines_in(block for story in diff.stories for block in story.blocks):
        own = {line.mark_change, line.number_change, *(each.change for each in line.segments)}
        for change in own.union(line.layout_changes):
            if change is not None:
                found[change].append(line)
    return dict(found)


def _whole_fields(steps: list[EditStep]) -> Iterator[set[str]]:
    """The ids of the changes that bring or remove the parts of one field."""
    for kind in (StepKind.INSERT, StepKind.DELETE):
        keys: set[str] = set()
        depth = 0
        for mark in dict.fromkeys(step.mark for step in steps if step.kind is kind):
            if mark is not None:
                text = "".join(spelling(leaf) for leaf, _ in leaves(mark))
                depth += text.count(FIELD_BEGIN) - text.count(FIELD_END)
                keys.add(mark.get(ID, ""))
            if depth <= 0:
                yield keys
                keys, depth = set(), 0


def _check_descent(diff: Diff) -> None:
    old, new = diff.old.document, diff.new.document
    lengths = [sum(len(p.text) for p in paragraphs_in(each.body.blocks)) for each in (old, new)]
    shared = sum(
        segment.old_end - segment.old_start
        for line in lines_in(diff.stories[0].blocks)
        for segment in line.segments
        if segment.op in (Op.EQUAL, Op.FORMAT, Op.MOVED_FROM)
    )
    if shared < LEAST_SHARED * min(lengths) or (lengths[0] and not shared):
        share = shared / max(min(lengths), 1)
        cause = (
            f"It is not a copy of {old.name}: the two share only {share:.0%} of their text."
            " The base must be the file that the copies were made from."
        )
        raise FileError(new.path or new.name, cause)
