"""Words each open issue: the clause, both sides' positions, our answer and the comments."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from stetline.comparison.result import Change
from stetline.document.readable import counted, readable
from stetline.export.comparison_comments import signature
from stetline.export.issues.gathering import OpenIssue
from stetline.export.issues.passages import QuotedWords, by_paragraph, quotation, sentences_around
from stetline.export.review_wording import CONCEALED, LEFT_OPEN, NO_LONGER_TRACKED
from stetline.export.tables.content import (
    CellLines,
    StyledLine,
    TextStyle,
    line_of,
)
from stetline.export.wording import place_name
from stetline.negotiation.answers import UNMARKED, Answer, Decision, OwnEdit
from stetline.negotiation.points import Point, PointKind
from stetline.review.result import OpenChange, Review
from stetline.sentences.split_document import TextRange

LONGEST_TITLE = 60  # letters; a longer title of a rewording only repeats the cells beside it
MOST_PLACES = 8  # that are named, of a point that runs through the document

_ANSWERS = {
    None: "Open",
    Decision.ACCEPTED: "Accept",
    Decision.REJECT: "Reject",
    Decision.COUNTER: "Counter",
    Decision.DISCUSS: "Discuss",
}


def concealed_cells(change: Change) -> list[CellLines]:
    return [
        line_of(place_name(change), TextStyle.STRONG) + line_of(CONCEALED, TextStyle.WARNING),
        line_of(change.old, TextStyle.DELETED),
        line_of(change.new, TextStyle.INSERTED),
        line_of(_ANSWERS[None], TextStyle.STRONG),
        [],
        [],
    ]


def left_open_cells(change: OpenChange) -> list[CellLines]:
    place = line_of(f"{change.clause} {change.caption}".strip(), TextStyle.STRONG)
    lead = rest = ""
    if change.new and change.sentence.count(change.new) == 1:
        lead, _, rest = change.sentence.partition(change.new)

    def in_sentence(words: str, style: TextStyle) -> CellLines:
        pieces = (lead, TextStyle.PLAIN), (words, style), (rest, TextStyle.PLAIN)
        return [[each for each in pieces if each[0]]] if lead or words or rest else []

    return [
        place
        + line_of(LEFT_OPEN, TextStyle.REMARK)
        + line_of(NO_LONGER_TRACKED * (not change.is_tracked), TextStyle.WARNING),
        in_sentence(change.old, TextStyle.DELETED),
        line_of("Moved here:" * change.is_move, TextStyle.REMARK)
        + in_sentence(change.new, TextStyle.MOVED if change.is_move else TextStyle.INSERTED),
        line_of(_ANSWERS[None], TextStyle.STRONG),
        [],
        [],
    ]


class IssueWording:
    """Every word of the documents is taken from `public`."""

    def __init__(
        self, review: Review, public: Review, answers: Mapping[int, Answer], edits: list[OwnEdit]
    ) -> None:
        self._whole, self._diff, self._sites = review, public.diff, public.sites
        self._public, self._answers = public, answers
        self._lines = defaultdict(list)
        for line in self._sites.lines:
            self._lines[line.new].append(line)
        # A sentence is quoted with all that we do to it, whichever point that belongs to.
        answered = (each for change in answers for each in self._our_words(change))
        edited = (_ours(at, wording) for at, wording in edits)
        self._ours = by_paragraph([*answered, *edited])

    def cells(self, issue: OpenIssue) -> list[CellLines]:
        notes = (
            _once(self._answer(each).note for each in issue.point.changes) if issue.point else []
        )
        return [
            self._clause(issue),
            *self._positions(issue),
            self._our_answer(issue),
            list(self._comments(issue)),
            [line for note in notes for line in line_of(note)],
        ]

    def _answer(self, change: int) -> Answer:
        return self._answers.get(change, UNMARKED)

    def _is_old(self, at: TextRange) -> bool:
        return at.paragraph not in self._diff.new.document.positions

    def _clause(self, issue: OpenIssue) -> CellLines:
        if (point := issue.point) is None:
            assert issue.at is not None
            outline = self._diff.old_outline if self._is_old(issue.at) else self._diff.new_outline
            place = outline[issue.at.paragraph]
            name = " ".join(f"{place.clause} {place.caption}".split()) or "Opening text"
            title = "Our new edit" if issue.edits else "Comment"
            return line_of(name, TextStyle.STRONG) + line_of(title, TextStyle.REMARK)
        changes = [self._diff.changes[each] for each in issue.changes]
        is_spread, title = _is_spread(issue), self._title(point)
        if point.kind is PointKind.WORDING and len(title) > LONGEST_TITLE:
            title = ""
        return (
            line_of("Throughout" if is_spread else place_name(changes[0]), TextStyle.STRONG)
            + line_of(title, TextStyle.REMARK)
            + line_of(_places(changes) * is_spread, TextStyle.REMARK)
            + line_of("Not tracked" * point.untracked, TextStyle.WARNING)
        )

    def _title(self, point: Point) -> str:
        """The point's own may quote hidden words, if any stand near its changes."""

        def reading(review: Review, change: int) -> object:
            site = review.sites[change]
            found = filter(None, (*site.old, *site.new, site.old_point, site.new_point))
            return [(at.paragraph.number, at.paragraph.text) for at in found]

        whole, public = self._whole, self._public
        if public is whole or all(
            whole.diff.changes[each] == public.diff.changes[each]
            and reading(whole, each) == reading(public, each)
            for each in point.changes
        ):
            return point.title
        more = len(point.changes) - 1
        summary = self._diff.changes[point.changes[0]].summary
        return f"{summary}, and {counted(more, 'more edit')}" if more else summary

    def _positions(self, issue: OpenIssue) -> tuple[CellLines, CellLines]:
        if issue.point is None and issue.at and self._is_old(issue.at):
            return quotation(self._diff.old, [issue.at], {}), []
        if issue.point is None:
            about = [*filter(None, [issue.at]), *(each.at for each in issue.edits)]
            theirs = quotation(self._diff.new, about, {})
            whole = (TextRange(at.paragraph, *sentences_around(self._diff.new, at)) for at in about)
            return quotation(self._diff.old, (x for at in whole for x in self._was(at)), {}), theirs
        if _is_spread(issue) and issue.point.kind is not PointKind.THROUGHOUT:
            return [], []
        changes = issue.changes[:1] if _is_spread(issue) else issue.changes
        lead = line_of("For example:" * _is_spread(issue), TextStyle.REMARK)
        before, after = (self._side(changes, in_old=in_old) for in_old in (True, False))
        kind = self._diff.changes[changes[0]].kind
        return (
            lead + (before or line_of("Not in our draft." * (kind == "insert"), TextStyle.REMARK)),
            lead + (after or line_of("Deleted." * (kind == "delete"), TextStyle.REMARK)),
        )

    def _was(self, at: TextRange) -> Iterator[TextRange]:
        """Where the original has some words of the revised version, or what they replaced."""
        for line in self._lines.get(at.paragraph, ()):
            for op, start, end, new_start, new_end, _ in line.segments:
                if (
                    line.old
                    and op.in_old
                    and op.in_new
                    and new_start < at.end
                    and at.start < new_end
                ):
                    shift = start - new_start
                    yield TextRange(
                        line.old, max(start, at.start + shift), min(end, at.end + shift)
                    )
        for change in self._sites.in_new.of(at):
            if self._diff.changes[change].kind != "format":
                yield from self._sites[change].old

    def _side(self, changes: Sequence[int], *, in_old: bool) -> CellLines:
        version = self._diff.old if in_old else self._diff.new
        edited = TextStyle.DELETED if in_old else TextStyle.INSERTED
        styles = {"move": TextStyle.MOVED, "format": TextStyle.PLAIN}
        about, marked, unplaced = list[TextRange](), list[QuotedWords](), CellLines()
        for index in changes:
            change, site = self._diff.changes[index], self._sites[index]
            style, found = styles.get(change.kind, edited), site.old if in_old else site.new
            is_row = " | " in change.sentence and change.sentence in (change.old, change.new)
            if is_row or not (site.old or site.new):  # or an automatic number, or the layout
                unplaced += line_of(change.old if in_old else change.new, style)
                continue
            marked += (QuotedWords(at, readable(*at), style) for at in found)
            about += found or self._inner_point(index, in_old=in_old)
        return quotation(version, about, by_paragraph(marked)) + unplaced

    def _inner_point(self, change: int, *, in_old: bool) -> list[TextRange]:
        """Where words of the other version would stand, unless they are whole sentences."""
        site, diff = self._sites[change], self._diff
        point, found = (site.old_point, site.new) if in_old else (site.new_point, site.old)
        other = diff.new if in_old else diff.old
        is_part = any(
            other.sentence_text(p, min(a, len(p.text)), min(b, len(p.text)))
            != readable(p, a, b).strip()
            for p, a, b in found
        )
        return [point] if point and is_part else []

    def _our_words(self, index: int) -> Iterator[QuotedWords]:
        change, site, answer = self._diff.changes[index], self._sites[index], self._answer(index)
        if answer.decision is Decision.COUNTER:
            wording = answer.wording
        elif answer.decision is Decision.REJECT and change.kind not in ("move", "format"):
            wording = "\n".join(readable(*at) for at in site.old)
        else:
            return
        for count, at in enumerate(site.new or filter(None, [site.new_point] if site.old else [])):
            yield QuotedWords(at, "") if count else _ours(at, wording)

    def _our_answer(self, issue: OpenIssue) -> CellLines:
        decisions = Counter(self._answer(each).decision for each in issue.changes)
        countered = [c for c in issue.changes if self._answer(c).decision is Decision.COUNTER]
        if len(decisions) > 1:
            lines = list(self._answers_in_part(issue, decisions))
        elif decisions:
            (decision,) = decisions
            lines = line_of(_ANSWERS[decision], TextStyle.STRONG)
            if decision is Decision.REJECT and not issue.edits:
                lines += line_of("Our last position stands.")
        else:
            lines = []
        lines += line_of("We propose:" * bool(issue.edits), TextStyle.STRONG)
        if _is_spread(issue):  # One example will do for each wording.
            countered = list({self._answer(c).wording: c for c in reversed(countered)}.values())
        about = [each.at for each in issue.edits]
        for change in countered:
            if own := [each.at for each in self._our_words(change)]:
                about += own
            else:
                lines += line_of(self._answer(change).wording, TextStyle.OURS)
        return lines + quotation(self._diff.new, about, self._ours)

    def _answers_in_part(
        self, issue: OpenIssue, decisions: Iterable[Decision | None]
    ) -> Iterator[StyledLine]:
        for decision in decisions:
            own = [c for c in issue.changes if self._answer(c).decision is decision]
            changes = [self._diff.changes[each] for each in own]
            what = "; ".join(_once(change.summary for change in changes))
            if _is_spread(issue):
                what = f"{counted(len(own), 'place')}. {_places(changes)}"
            yield [(f"{_ANSWERS[decision]}: ", TextStyle.STRONG), (what, TextStyle.PLAIN)]

    def _comments(self, issue: OpenIssue) -> Iterator[StyledLine]:
        for thread in issue.threads:
            for each in thread.remarks:
                yield _said("Our reply" if each.is_ours else signature(each), each.text)
            yield from line_of("Resolved." * thread.is_resolved, TextStyle.REMARK)
        changes = issue.point.changes if issue.point else ()
        for text in _once([*(self._answer(each).comment for each in changes), *issue.comments]):
            yield _said("Our comment", text)


def _ours(at: TextRange, wording: str) -> QuotedWords:
    """Words that we only take out are shown struck through."""
    if wording.strip():
        return QuotedWords(at, wording, TextStyle.OURS)
    return QuotedWords(at, readable(*at), TextStyle.DELETED)


def _is_spread(issue: OpenIssue) -> bool:
    return issue.point is not None and issue.point.kind.is_spread and len(issue.changes) > 1


def _places(changes: Iterable[Change]) -> str:
    clauses = _once(change.clause or "the opening text" for change in changes)
    more = f" and {len(clauses) - MOST_PLACES:,} more" * (len(clauses) > MOST_PLACES)
    return f"In {'; '.join(clauses[:MOST_PLACES])}{more}"


def _said(who: str, text: str) -> StyledLine:
    return [(f"{who}: ", TextStyle.STRONG), (text, TextStyle.PLAIN)]


def _once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
