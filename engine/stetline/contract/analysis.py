"""The one analysis of a contract that every rule and view shares. Each part is made when asked."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from stetline.contract.outline import Outline
from stetline.contract.references import Reference
from stetline.contract.terms import Term, Use
from stetline.document.model import Paragraph
from stetline.sentences.split_document import SplitDocument

if TYPE_CHECKING:
    from stetline.contract.amounts import Amount
    from stetline.contract.dates import Date


class Contract:
    def __init__(self, split: SplitDocument, outline: Outline | None = None) -> None:
        self.split = split
        self.document = split.document
        self.outline = Outline(split) if outline is None else outline

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """In the order of their first definitions."""
        return ()

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        """In reading order."""
        return ()

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        from stetline.contract.amounts import find_amounts

        return tuple(find_amounts(self.split))

    @cached_property
    def dates(self) -> tuple[Date, ...]:
        from stetline.contract.dates import find_dates

        return tuple(find_dates(self.split))

    @cached_property
    def is_english(self) -> bool:
        from stetline.contract.language import is_english

        return is_english(self.split)

    def uses_in(self, paragraph: Paragraph) -> list[Use]:
        """In reading order. They do not overlap."""
        return [Use(t, at) for t in self.terms for at in t.uses if at.paragraph is paragraph]

    def references_in(self, paragraph: Paragraph) -> list[Reference]:
        return [each for each in self.references if each.at.paragraph is paragraph]
