"""The parts that a Word file is zipped from, and the links between them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Link(NamedTuple):
    type: str  # a URI
    target: Part | str  # an address, if it leads outside the file

    @property
    def kind(self) -> str:
        """The last word of the type: "styles", "image"."""
        return self.type.rpartition("/")[2]


@dataclass(eq=False, slots=True)
class Part:
    name: str  # "/word/document.xml"
    content_type: str
    blob: bytes
    links: dict[str, Link] = field(default_factory=dict)  # by id

    @property
    def is_word_markup(self) -> bool:
        return "wordprocessingml" in self.content_type and self.content_type.endswith("+xml")


@dataclass(eq=False, slots=True)
class Package:
    parts: list[Part]  # those that nothing links to as well
    links: dict[str, Link] = field(default_factory=dict)
    # What was worked out from parts, under their bytes. It is shared, and so never changed.
    known: dict[Hashable, Any] = field(default_factory=dict)

    def copy(self) -> Package:
        """One whose parts and links can be changed. The bytes are shared."""
        twins = {part: Part(part.name, part.content_type, part.blob) for part in self.parts}

        def relinked(links: dict[str, Link]) -> dict[str, Link]:
            return {
                key: link if isinstance(link.target, str) else Link(link.type, twins[link.target])
                for key, link in links.items()
            }

        for part, twin in twins.items():
            twin.links = relinked(part.links)
        return Package(list(twins.values()), relinked(self.links), self.known.copy())
