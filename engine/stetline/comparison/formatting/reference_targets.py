"""Whether a reference still leads to the same place, whatever its bookmark is called."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from stetline.document.model import Bookmarked, Document, Paragraph
from stetline.document.readable import quoted, readable


class Targets:
    def __init__(
        self, old: Document, new: Document, pairs: Iterable[tuple[Paragraph, Paragraph]]
    ) -> None:
        """`pairs` are the paragraphs that correspond. It is read only if needed."""
        self._old, self._new, self._pairs = old, new, pairs

    @cached_property
    def _partners(self) -> dict[Paragraph, set[Paragraph]]:
        partners = defaultdict(set)
        for old, new in self._pairs:
            partners[old].add(new)
            partners[new].add(old)
        return dict(partners)

    def redirection(self, old_name: str, new_name: str) -> str:
        """In words; empty if both lead to the same place."""
        old = self._old.bookmarks.get(old_name.lower())
        new = self._new.bookmarks.get(new_name.lower())
        same_name = old_name.lower() == new_name.lower()
        if old and new and new.paragraph in self._partners.get(old.paragraph, ()):
            is_edited = old.paragraph.text != new.paragraph.text
            # Programs move a bookmark's ends past the spaces and marks beside them.
            if is_edited or old.text == new.text or _words(old) == _words(new):
                return ""
            return f"reference now takes in other words of {_place(new, new_name)}"
        survives = any(each.paragraph in self._partners for each in (old, new) if each)
        if not survives and (same_name or (old and new)):
            return ""  # What it leads to was deleted or rewritten, which is listed.
        return f"reference led to {_place(old, old_name)}, now to {_place(new, new_name)}"


def _words(place: Bookmarked) -> str:
    """Empty for a bookmark that stands for its paragraph as a whole."""
    texts = place.text or "", place.paragraph.text
    own, whole = ("".join(filter(str.isalnum, text)) for text in texts)
    return "" if own == whole else own


def _place(place: Bookmarked | None, name: str) -> str:
    if place is None:
        return f"a missing bookmark ({name})"
    shown = (span for span in place.paragraph.spans if not span.format.hidden)
    text = "".join(readable(place.paragraph, span.start, span.end) for span in shown).strip()
    return f"{place.paragraph.number} {quoted(text, 30) if text else 'a blank line'}".strip()
