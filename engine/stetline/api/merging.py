"""Merging colleagues' copies of one file, and saving the result."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from stetline.api.reading import Password, StrPath, read_source
from stetline.api.saving import protection_of, save_export
from stetline.document.errors import FileError
from stetline.document.progress import UNWATCHED, Progress
from stetline.negotiation.merge.conflicts import Conflict, MarkedWords
from stetline.negotiation.merge.making import MergeOptions, MergePlan
from stetline.redline.options import author_or_default
from stetline.storage.atomic import check_destination


class UnsoundMerge(FileError):
    """A merged file that failed its self-check, and so was not saved."""


class Merge:
    """The edits of several copies of one file. `merge` makes one."""

    def __init__(self, plan: MergePlan) -> None:
        self._plan = plan
        self._choices: dict[int, str | None] = {}

    @property
    def conflicts(self) -> list[Conflict]:
        """In reading order, as they stand with the choices made so far."""
        return self._plan.disagreements.conflicts(self._choices)

    @property
    def undecided(self) -> list[int]:
        """The numbers of the conflicts for which no choice has been made."""
        count = len(self._plan.disagreements.sides)
        return [number for number in range(1, count + 1) if number not in self._choices]

    @property
    def edits(self) -> dict[str, int]:
        """How many of each author's edits go in."""
        found = self._plan.disagreements
        chosen = found.chosen(self._choices)
        return dict(Counter(edit.by.author for edit in found.edits if edit in chosen))

    def choose(self, conflict: int, author: str | None) -> None:
        """Let this author win the conflict with this number. None keeps the base's wording.

        Raises `ValueError` if there is no such conflict, or the author has no part in it.
        """
        self._plan.disagreements.chosen({conflict: author})
        self._choices[conflict] = author

    def save(
        self,
        path: StrPath,
        *,
        for_other_side: bool = False,
        author: str | None = None,
        keep_names: bool = False,
        keep_comments: bool = False,
        keep_hidden_text: bool = False,
        keep_properties: bool = False,
        unprotected: bool = False,
    ) -> list[str]:
        """Write the base with the edits tracked, as a .docx. Returns what to know about it.

        `for_other_side` puts every edit under `author`, and leaves out the team's comments and the
        hidden text that they added or deleted, unless these are to be kept. The wording that lost
        a conflict never goes out. A file that fails its self-check is not saved.
        """
        options = MergeOptions(remove_properties=not keep_properties)
        if for_other_side:
            name = None if keep_names else author_or_default(author)
            options = options._replace(
                author=name,
                comments=keep_comments,
                conflict_comments=False,
                hidden_edits=keep_hidden_text,
            )
        return save_merge(self, path, options, unprotected=unprotected)


def merge(
    base: StrPath,
    copies: Iterable[StrPath],
    *,
    authors: Mapping[StrPath, str] | None = None,
    password: Password = (),
    progress: Callable[[float], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Merge:
    """Gather the edits that were made to copies of a Word file, tracked or not.

    A tracked edit keeps its author. Any other takes its file's name without the suffix, or the name
    that `authors` gives that file. In a conflict the earlier copy wins until another is chosen.
    Raises `FileError` if a file cannot be read, or does not come from the base.
    """
    if isinstance(copies, str | Path):
        raise TypeError("Give the copies as a list of paths.")
    paths = list(map(Path, copies))
    names = {Path(path): name for path, name in (authors or {}).items()}
    if not paths:
        raise ValueError("Give at least one copy to merge.")
    if stray := next((path for path in names if path not in paths), None):
        raise ValueError(f"An author is given for {stray}, which is not one of the copies.")
    named = [(path, names.get(path, "")) for path in paths]
    return merge_files(base, named, password, Progress(progress, cancel))


def merge_files(
    base: StrPath,
    copies: Sequence[tuple[Path, str]],
    password: Password = (),
    progress: Progress = UNWATCHED,
) -> Merge:
    """Each copy comes with the author of its untracked edits, which may be empty."""
    copies = list(dict(copies).items())
    paths = [base, *(path for path, _ in copies)]
    share = 0.3 / len(paths)
    first, *others = (
        read_source(path, password, progress.part(at * share, (at + 1) * share))
        for at, path in enumerate(paths)
    )
    # Files from different folders may have one name, and two people must not pass for one.
    stems = Counter(path.stem for path, _ in copies)
    authors = [
        name.strip() or (path.stem if stems[path.stem] == 1 else f"{path.stem} ({at})")
        for at, (path, name) in enumerate(copies, 1)
    ]
    return Merge(MergePlan(first, others, authors, progress.part(0.3, 1)))


def marked_versions(merged: Merge, conflict: int) -> list[list[MarkedWords]]:
    """For each version of a conflict, the text round it with that person's edits marked."""
    found = merged._plan.disagreements
    return [found.marked(own) for own in found.sides[conflict - 1]]


def save_merge(
    merged: Merge,
    path: StrPath,
    options: MergeOptions,
    progress: Progress = UNWATCHED,
    *,
    unprotected: bool = False,
) -> list[str]:
    plan, target = merged._plan, Path(path)
    if target.suffix.lower() != ".docx":
        raise FileError(target, "A merged file needs a name that ends in .docx.")
    inputs = [*(copy.document for copy in plan.copies), plan.base]
    check_destination(target, [each.path for each in inputs])
    locked = [each for each in inputs if each.password]
    protection = protection_of(*locked[-1:], unprotected=unprotected)
    made = plan.make(merged._choices, options, progress)
    if made.faults:
        cause = " ".join(["The merge failed its self-check.", *made.faults, "Nothing was saved."])
        raise UnsoundMerge(target, cause)
    save_export(target, made.data, protection)
    return ["Verified.", *made.notices, *protection.notices]
