"""Makes a redline: writes it, then checks it against the two versions."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from stetline.comparison.changes.ids import same_changes
from stetline.comparison.hidden import has_hidden_text
from stetline.comparison.result import Diff
from stetline.contract.clauses.outline import Outline
from stetline.document.model import Document, Paragraph, Story, paragraphs_in
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted, quoted, readable
from stetline.formats.docx.edit.revision_marks import Attribution, now_by, tracked_file
from stetline.formats.docx.edit.settings import taken_off
from stetline.formats.docx.package.opening import open_package
from stetline.formats.docx.read.reader import read_package
from stetline.formats.refusals import Refusal
from stetline.redline.hidden_text_removal import RemovedHiddenText, shown_text, without_hidden
from stetline.redline.options import RedlineOptions
from stetline.redline.preparing import is_plain, prepared
from stetline.redline.self_check import Found, SelfCheck
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.document import written

# A redline goes out without some settings and attached parts, such as locks and macros.
_MAY_BE_TAKEN_OFF = ("set.", "doc.part.")
_UNSURE = "(doubtful: unclear on the scan)"  # follows the author of such a change
_MOST_PLACED = 3  # exceptions whose place the verdict gives. The rest are only named.


class Redline(NamedTuple):
    data: bytes  # the Word file. It must not be saved unless it is `sound`.
    faults: tuple[str, ...]  # whole sentences, each saying where
    # How many differences of each ignored kind it holds unmarked. A reply has no counts.
    allowed: Mapping[str, int | None]
    notices: tuple[str, ...]  # what to know before it is sent
    withheld: RemovedHiddenText = RemovedHiddenText()  # hidden text that only the original holds
    untrackable: tuple[str, ...] = ()  # what rejecting every change does not restore
    standing: str = ""  # the rejected changes that a reply does not undo
    unstacked: str = ""  # what a reply undoes with no mark of its own
    kind: str = "redline"

    @property
    def sound(self) -> bool:
        return not self.faults

    @property
    def is_exact(self) -> bool:
        return self.verdict == "Verified"

    @property
    def headline(self) -> str:
        if self.faults:
            return "It failed its self-check"
        return "Verified" if self.is_exact else "Verified, with exceptions"

    @property
    def verdict(self) -> str:
        if self.faults:
            return " ".join([f"The {self.kind} failed its self-check.", *self.faults])
        ignored = ", ".join(
            name if count is None else f"{name} ({count:,})" for name, count in self.allowed.items()
        )
        phrases = (
            ("ignoring {}", ignored),
            ("leaving out {} that only the original holds", str(self.withheld)),
            ("except for what Word cannot track: {}", "; ".join(self.untrackable)),
            (
                "undoing {} without a mark of ours, as Word allows no second one there",
                self.unstacked,
            ),
            ("but it does not undo {}", self.standing),
        )
        return ", ".join(["Verified", *(form.format(words) for form, words in phrases if words)])


def make_redline(
    diff: Diff,
    options: RedlineOptions,
    progress: Progress = UNWATCHED,
    authors: Mapping[str, Attribution] | None = None,
    others: Attribution | None = None,
) -> Redline:
    """`authors` signs changes by their ids, and `others` the rest, in place of the options."""
    whole = ready = prepared(
        diff, progress.part(0, 0.3), cited=True, keep_hidden_text=options.keep_hidden_text
    )
    withheld = RemovedHiddenText()
    if not options.keep_hidden_text:
        ready, withheld = without_hidden(whole)
    if authors is None:
        unsure = now_by(f"{options.author} {_UNSURE}")
        authors = {change.id: unsure for change in diff.changes if change.is_doubtful}
    same = same_changes(diff.changes, ready.changes) if authors else {}
    own = {again: by for key, by in (authors or {}).items() for again in same[key]}
    data, marks = _write(
        ChangeMarks(ready, others or now_by(options.author), own), ready, options, progress
    )
    # The writers refer to each other, and would hold their XML while it is read back.
    gc.collect(0)
    # Against the files as they were read, so that accepting their own changes is checked too.
    revised = ready if is_plain(diff) else diff
    original = revised if ready is whole else ready
    opened = open_package(data)
    assert ready.new.document.package is not None
    opened.package.known |= ready.new.document.package.known
    faults, allowed, notices = (
        hiding_faults(whole, ready),
        Counter[str](),
        list(warnings(diff, ready, options, marks)),
    )
    untrackable: list[str] = []
    removed: set[str] = set()
    for accept, version, outline, start in (
        (True, revised.new.document, revised.new_outline, 0.5),
        (False, original.old.document, original.old_outline, 0.75),
    ):
        action = f"{'Accepting' if accept else 'Rejecting'} every change"
        try:
            got = read_package(opened, Path(), accept, progress.part(start, start + 0.2))
        except Refusal as refusal:
            faults.append(f"It could not be read back. {refusal}")
            break
        if accept:
            lost = version.traits - got.traits
            removed = {key for key, _ in lost if key.startswith(_MAY_BE_TAKEN_OFF)}
        wanted, got = (_without_traits(each, removed) for each in (version, got))
        check = SelfCheck(wanted, got, accept, diff.ignoring)
        check.seek_the_rest()
        faults += [
            f"{action} does not give {version.name}: {_fault(found, outline)}."
            for found in check.faults[:1]
        ]
        allowed += check.allowed
        untrackable += (each + " (on accepting)" * accept for each in _limits(check, outline))
    progress.reach(1)
    counts = {name: allowed[name] for name in diff.ignoring.names if name != "moves"}
    return Redline(data, tuple(faults), counts, tuple(notices), withheld, tuple(untrackable))


def hiding_faults(whole: Diff, ready: Diff) -> list[str]:
    """`ready` is `whole`, less any hidden text that only the original holds."""
    if ready is whole or shown_text(ready.old.document) == shown_text(whole.old.document):
        return []
    return ["Leaving out the original’s hidden text would change what it shows."]


def _write(
    marks: ChangeMarks, diff: Diff, options: RedlineOptions, progress: Progress
) -> tuple[bytes, int]:
    data = tracked_file(
        written(diff, marks, progress).output,
        remove_comments=options.remove_comments,
        remove_properties=options.remove_properties,
    )
    return data, marks.count


def _where(found: Found, outline: Outline) -> str:
    paragraph = found[0]
    if paragraph is None:
        return ""
    text = readable(paragraph).strip()
    return (
        " ".join(filter(None, (outline[paragraph].clause, text and quoted(text)))) or "a blank line"
    )


def _fault(found: Found, outline: Outline) -> str:
    where = _where(found, outline)
    return f"there is a difference in the {found[1]}" + (where and f" at {where}")


def _limits(check: SelfCheck, outline: Outline) -> Iterator[str]:
    places: defaultdict[str, dict[Paragraph, None]] = defaultdict(dict)
    for paragraph, what in check.untrackable:
        places[what] |= {paragraph: None} if paragraph else {}
    for rank, (what, paragraphs) in enumerate(places.items()):
        first = _where((next(iter(paragraphs), None), what), outline) * (rank < _MOST_PLACED)
        if first and len(paragraphs) > 1:
            yield f"{what} in {len(paragraphs):,} places, first at {first}"
        else:
            yield f"{what} at {first}" if first else what


def _without_traits(document: Document, keys: set[str]) -> Document:
    kept = frozenset(trait for trait in document.traits if trait[0] not in keys)
    return document if kept == document.traits else replace(document, traits=kept)


def warnings(
    diff: Diff, ready: Diff, options: RedlineOptions, marks: int, own_comments: int = 0
) -> Iterator[str]:
    old, new = ready.old.document, ready.new.document
    assert new.package is not None
    yield from taken_off(new.package)
    if marks and not diff.changes:
        yield "It tracks formatting that the two files store differently, though it looks the same."
    if doubts := sum(change.is_doubtful for change in diff.changes):
        yield f"It holds {counted(doubts, 'doubtful change')}, where the scan may be misread."
    if has_hidden_text(old) or has_hidden_text(new):
        yield "It holds hidden text, which whoever gets it can read."
    if not ready.ignoring.headers_and_footers and (titles := _switched_off(old, new)):
        yield f"It holds text that the original has switched off: its {', '.join(titles)}."
    # Those on text that the revised version tracks as deleted are kept too.
    if comments := own_comments + (0 if options.remove_comments else len(new.comments)):
        yield f"It holds {counted(comments, 'comment')}, which whoever gets it can read."


def _switched_off(old: Document, new: Document) -> list[str]:
    """Headers and footers that no page of the original shows, and that the revised one lacks."""
    headers = [header for section in old.sections for header in section.headers]
    known = {_words(m.story) for section in new.sections for m in section.headers}
    known |= {"", *(_words(header.story) for header in headers if header.shown)}
    return sorted({m.story.title.lower() for m in headers if _words(m.story) not in known})


def _words(story: Story) -> str:
    return " ".join(word for p in paragraphs_in(story.blocks) for word in p.text.split())
