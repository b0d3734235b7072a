"""A comparison in the terminal: what was not tracked, the marked text, and what follows."""

from collections.abc import Iterable, Iterator

from stetline.comparison.display.folding import lay_out
from stetline.comparison.result import IN_DOUBT, Change, Diff, Op
from stetline.document.readable import counted
from stetline.export.comparison_text import PlainText
from stetline.export.review_wording import CONCEALED, tracked_by, untracked_line
from stetline.export.wording import place_name
from stetline.negotiation.points import points_of
from stetline.review.result import ChangedDefinition, Review
from stetline.review.tags import MINOR, Tag, entries_of, rank
from stetline_app.cli.terminal import has_colour, printable

MOST_CLAUSES = 12  # named for one definition; --json has them all
DOUBTS = "Doubtful: the scan is not clear here, so check these by eye"

# The brackets stay when there is colour, which is never the only signal.
_COLOURS = {
    Op.DELETE: "31",
    Op.INSERT: "34",
    Op.MOVED_FROM: "32",
    Op.MOVED_TO: "32",
    Op.FORMAT: "33",
    None: "2",
}
_BOLD = "1"


def print_page(diff: Diff, review: Review | None, *, changes_only: bool, context: int) -> None:
    colour = has_colour()

    def painted(text: str, code: str) -> str:
        return f"\x1b[{code}m{printable(text)}\x1b[0m" if colour and code else printable(text)

    def section(title: str, lines: Iterable[str], even_if_empty: bool = False) -> None:
        if (lines := list(lines)) or (even_if_empty and title):
            print("", painted(title, _BOLD), *(f"  {printable(x)}" for x in lines), sep="\n")

    if review:
        section(untracked_line(review), _untracked(review), even_if_empty=True)
        if signed := tracked_by(each for own in review.revisions for each in own):
            print(printable(f"Tracked by {signed}"))
    if diff.changes or diff.threads or not changes_only:
        page = PlainText(diff, lambda text, op: painted(text, _COLOURS.get(op, "")))
        print("\n".join(page.stories(lay_out(diff, changes_only=changes_only, context=context))))
    on_scan = [change for change in diff.changes if change.scan]
    section("On the scan", (_on_page(each) for each in on_scan if not each.is_doubtful))
    section(DOUBTS, (_on_page(each) for each in on_scan if each.is_doubtful))
    altered = (_at(each.clause, each.summary) for each in diff.comments if each.old)
    section("Comments removed or reworded", altered)
    if review:
        section("Points, the weightiest first", _points(review))
        section("Knock-on effects", _knock_on(review))
        section("New in this version", _findings(review))
        for notice in review.diff.notices[len(diff.notices) :]:
            print(f"\nNote: {printable(notice)}")


def _at(clause: str, words: str) -> str:
    return f"{clause}: {words}" if clause else words


def _change(change: Change) -> str:
    tags = f" [{', '.join(change.tags)}]" if change.tags else ""
    return _at(place_name(change), change.summary + tags)


def _on_page(change: Change) -> str:
    return _at(f"Page {change.scan[0].page}", change.summary.removeprefix(IN_DOUBT))


def _points(review: Review) -> Iterator[str]:
    changes = review.diff.changes
    for point in sorted(points_of(review), key=lambda p: min(rank(changes[c]) for c in p.changes)):
        own = {tag for index in point.changes for tag in changes[index].tags} - MINOR
        tags = ["not tracked"] * point.untracked + [tag for tag in Tag if tag in own]
        yield _at(point.place, point.title + (f" [{', '.join(tags)}]" if tags else ""))


def _untracked(review: Review) -> Iterator[str]:
    changes = review.diff.changes
    for first, *more in entries_of(changes):
        if changes[first].untracked or first in review.unmarked:
            rest = f", and {len(more):,} more to {place_name(changes[more[-1]])}" if more else ""
            yield _change(changes[first]) + rest
    yield from (f"{_change(change)} ({CONCEALED})" for change in review.concealed)


def _knock_on(review: Review) -> Iterator[str]:
    for definition in review.definitions:
        yield from _definition(definition)
    yield from (_at(each.clause, each.message) for each in review.references)


def _definition(definition: ChangedDefinition) -> Iterator[str]:
    ways: dict[tuple[str, ...], dict[str, None]] = {}
    for use in sorted(definition.uses, key=lambda use: len(use.through)):
        ways.setdefault(use.through[:1], {})[use.clause or "the opening text"] = None
    fate = (
        "is no longer defined, which affects" if definition.is_deleted else "changed, and with it"
    )
    yield f"“{definition.term}” {fate} {counted(len(definition.uses), 'passage')}:"
    for through, clauses in ways.items():
        named = "; ".join(list(clauses)[:MOST_CLAUSES])
        more = len(clauses) - MOST_CLAUSES
        way = f"through “{through[0]}”" if through else "directly"
        yield f"  {way}: {named}" + (f" and {more:,} more" if more > 0 else "")


def _findings(review: Review) -> Iterator[str]:
    for finding in review.new_findings:
        yield _at(finding.clause, f"{finding.message} [{finding.severity}]")
    if review.new_findings and (count := len(review.earlier_findings)):
        yield f"“stetline check” also lists {counted(count, 'finding')} from before."
