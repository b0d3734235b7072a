"""A colleague's edit, as steps that are anchored in the base."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from stetline.comparison.result import Change
from stetline.document.model import Paragraph
from stetline.document.package import Part
from stetline.formats.docx.edit.revision_marks import Attribution
from stetline.formats.docx.markup import PARAGRAPH, RUN, Element, W, local_name
from stetline.formats.docx.read.tracking import ADDITIONS
from stetline.formats.docx.styles.properties import stated_by
from stetline.negotiation.merge.pieces import leaves, spelling

_PROOFING = (W + "lang", W + "noProof")  # Word sets these by itself as one types.


class StepKind(Enum):
    """What each kind's `element` is follows it."""

    DELETE = auto()  # the mark
    INSERT = auto()  # a mark with its runs, a w:p for its mark alone, or a table
    FORMAT = auto()  # the w:rPr of runs, or the w:pPr or w:rPr of a paragraph's mark
    # These concern an `owner`: a block, row, cell, section or style of the base.
    ADD_BEFORE = auto()  # a block, row or cell
    ADD_AFTER = auto()
    ADD_HEADER = auto()  # a section's reference to a header or footer
    REMOVE = auto()  # the mark
    SET = auto()  # the owner's new properties


class EditStep(NamedTuple):
    kind: StepKind
    paragraph: Paragraph  # of the base. For a step with an owner, it only says where that is.
    start: int  # in the paragraph's `SpeltText`
    end: int
    element: Element  # in the redline of the copy
    mark: Element | None  # that gives its author and its change's id
    parts: tuple[Part, Part]  # that hold it in the redline, and its place in the base
    owner: Element | None = None

    @property
    def is_break(self) -> bool:
        """Whether it inserts something that ends a paragraph."""
        return self.kind is StepKind.INSERT and self.element.tag not in ADDITIONS

    @property
    def content(self) -> list[Element]:
        """The leaves that it brings."""
        if self.kind is StepKind.INSERT and self.element.tag == PARAGRAPH:
            return [self.element]
        brings = self.kind in (StepKind.INSERT, StepKind.ADD_BEFORE, StepKind.ADD_AFTER)
        return [leaf for leaf, _ in leaves(self.element)] if brings else []

    @property
    def text(self) -> str:
        return "".join(map(spelling, self.content))


@dataclass(eq=False)
class CopyEdit:
    """What goes in, or stays out, as a whole: a change, a move with its own edits, a row."""

    copy: int
    by: Attribution
    paragraph: Paragraph  # of the base, where it is first felt
    changes: dict[int, Change]  # by index into the copy's comparison; none if it is not listed
    steps: list[EditStep] = field(default_factory=list)
    objects: tuple[tuple[str, ...], ...] = ()  # each new object's fingerprint, and then its text
    removed: tuple[Element | None, ...] = ()  # the base's rows, cells, stories and sections
    obstacle: str = ""  # why it cannot go in, whatever the others did

    def steps_in(self, kind: StepKind, paragraph: Paragraph) -> list[EditStep]:
        return self._by_place.get((kind, paragraph), [])

    @cached_property
    def _by_place(self) -> dict[tuple[StepKind, Paragraph], list[EditStep]]:
        found: dict[tuple[StepKind, Paragraph], list[EditStep]] = {}
        for step in self.steps:
            found.setdefault((step.kind, step.paragraph), []).append(step)
        return found

    @cached_property
    def wording(self) -> Hashable:
        """Equal for the same edit in two copies, however their runs are cut."""
        letters = {
            (step.kind, step.paragraph, at, step.owner, _name(step))
            for step in self.steps
            for at in range(step.start, step.end + (step.start == step.end))
        }
        is_spelt = self.steps and all(step.kind is not StepKind.ADD_HEADER for step in self.steps)
        said = None if is_spelt else tuple((c.summary, c.new) for c in self.changes.values())
        return frozenset(letters), "".join(step.text for step in self.steps), self.objects, said

    @cached_property
    def formatting(self) -> Hashable:
        found = set()
        for step in self.steps:
            if step.kind in (StepKind.FORMAT, StepKind.SET):
                found.add(_settings(step.element))
            elif step.kind is StepKind.INSERT and step.element.tag == PARAGRAPH:
                found.update(map(_settings, step.element.iterchildren(W + "pPr")))
            elif step.content:
                found.update(_settings(run.find(W + "rPr")) for run in step.element.iter(RUN))
        return frozenset(found - {()})


def _name(step: EditStep) -> str:
    return local_name(step.element) if step.kind in (StepKind.FORMAT, StepKind.SET) else ""


def _settings(properties: Element | None) -> Hashable:
    return tuple(each for each in stated_by(properties) if each[0] not in _PROOFING)
