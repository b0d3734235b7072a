"""Cross-references, and where they lead."""

from dataclasses import dataclass

from stetline.contract.outline import Place
from stetline.sentences.split_document import Found


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """One member of a citation: “Sections 5.1 and 5.2” holds two."""

    at: Found  # the number as written: “5.2”, or the “(c)” of “3.2(b) or (c)”
    label: str  # in the singular and in lower case: "section"
    number: str  # in full: "3.2(c)"
    target: Place | None  # None if it is external, or leads nowhere
    is_external: bool = False  # to a statute or another document
    caption: Found | None = None  # the “Audit Rights” of “Section 6 (Audit Rights)”
