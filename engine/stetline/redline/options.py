"""The choices that go into a redline. What it ignores is chosen for the comparison."""

from typing import NamedTuple


class RedlineOptions(NamedTuple):
    author: str = "Stetline"  # whom Word names as the author of the changes
    remove_comments: bool = False
    remove_properties: bool = True  # author, company, template, a filing system's own data
    keep_hidden_text: bool = False  # that only the original holds
    keep_authors: bool = False  # of the changes that the revised file tracks


def author_or_default(name: str | None) -> str:
    """A name that would show as nothing in Word counts as none given."""
    shown = "".join(filter(str.isprintable, " ".join((name or "").split())))
    return shown.strip() or RedlineOptions().author
