"""Makes the reply to a turn: writes it, then proves its three laws."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from stetline.comparison.changes.ids import same_changes, wording
from stetline.comparison.changes.renumbering import RENUMBERING
from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Change
from stetline.document.model import Document, Paragraph
from stetline.document.progress import UNWATCHED, Progress
from stetline.document.readable import counted, quoted, readable
from stetline.formats.docx.edit.comments import CommentWriter
from stetline.formats.docx.edit.elements import ID
from stetline.formats.docx.edit.package import EditedPackage
from stetline.formats.docx.edit.revision_marks import (
    RANGE_EDGES,
    REVISIONS,
    now_by,
    tracked_file,
    tracked_roots,
)
from stetline.formats.docx.markup import W
from stetline.formats.refusals import Refusal
from stetline.negotiation.answers import Answer, Decision, Position
from stetline.negotiation.reply.authors import nobody, pending_marks, their_authors
from stetline.negotiation.reply.earlier_marks import EarlierMarks
from stetline.negotiation.reply.expected import ExpectedText, same_texts
from stetline.negotiation.reply.laws import Laws, MarkIds
from stetline.negotiation.reply.outcomes import ChangeOutcome, Outcomes
from stetline.negotiation.reply.own_marks import (
    OwnMarks,
    PlannedComment,
    UnwritableAnswer,
    placed_edits,
)
from stetline.negotiation.reply.rejecting import decide_marks
from stetline.negotiation.reply.unlisted_marks import assign_unlisted
from stetline.negotiation.reply.wording import Rewording, countered, edited
from stetline.negotiation.shared_changes import sign_by_word
from stetline.negotiation.tracked_authors import shared_changes
from stetline.redline.hidden_text_removal import RemovedHiddenText, without_hidden
from stetline.redline.making import Redline, hiding_faults, warnings
from stetline.redline.options import RedlineOptions
from stetline.redline.preparing import is_plain, prepared
from stetline.redline.write.change_marks import ChangeMarks
from stetline.redline.write.context import Deciding
from stetline.redline.write.document import written
from stetline.review.result import Review
from stetline.review.sites import Sites
from stetline.sentences.split_document import TextRange

# Signs our marks until the file is finished, since some of theirs may bear our name too.
_OURS = "\ue000"


def make_reply(
    review: Review, position: Position, options: RedlineOptions, progress: Progress = UNWATCHED
) -> Redline:
    """Raises `UnwritableAnswer`."""
    reply = _Reply(review, position, options, progress.part(0, 0.2))
    data, ids = reply.write(progress.part(0.2, 0.55))
    return reply.checked(data, ids, progress.part(0.55, 1))


class _Reply:
    """`_listed` is the comparison that was answered, and `_diff` the one that is written."""

    def __init__(
        self, review: Review, position: Position, options: RedlineOptions, progress: Progress
    ) -> None:
        self._listed = listed = review.diff
        self._position, self._options, self._by = position, options, now_by(options.author)
        pending, self._idle = ((), 0) if is_plain(listed) else pending_marks(review, options.author)
        self._earlier = EarlierMarks(listed.new.document, pending) if pending else None
        self._whole = diff = prepared(
            listed, progress, self._earlier.accepted if self._earlier else None
        )
        self._withheld = RemovedHiddenText()
        if not options.keep_hidden_text:
            diff, self._withheld = without_hidden(diff)
        self._diff, self._sites = diff, review.sites if diff is listed else Sites(diff)
        same = same_changes(listed.changes, diff.changes)
        index = {change.id: at for at, change in enumerate(diff.changes)}
        self._again = [[index[key] for key in same[change.id]] for change in listed.changes]
        authors = their_authors(listed, review.revisions, {*review.untracked, *review.unmarked})
        self._authors = {again: by for key, by in authors.items() for again in same[key]}
        several = {
            change.id: {stamp.author for stamp in stamps}
            for change, stamps in zip(listed.changes, review.revisions, strict=True)
            if change.id in authors and len({stamp.author for stamp in stamps}) > 1
        }
        shared = shared_changes(listed) if several else {}
        self._shared = {
            again: [mark for mark in shared.get(key, ()) if mark.stamp.author in names]
            for key, names in several.items()
            for again in same[key]
        }
        answers: defaultdict[int, list[Answer]] = defaultdict(list)
        for at, again in enumerate(self._again):
            answer = position.answers.get(at, Answer())
            for rank, each in enumerate(again):
                is_rest = rank and answer.decision is Decision.COUNTER
                answers[each].append(answer._replace(wording="") if is_rest else answer)
        self._answers, self._outcomes = answers, Outcomes(diff, answers)

    def write(self, progress: Progress) -> tuple[bytes, MarkIds]:
        diff, outcomes, ours = self._diff, self._outcomes, self._by._replace(author=_OURS)
        marks = ChangeMarks(diff, nobody(self._by.author), self._authors)
        self._rejected = outcomes.those(ChangeOutcome.UNDONE)
        context = written(diff, marks, progress, Deciding(self._rejected, outcomes.are_alike))
        sign_by_word(context.output.trees.values(), self._shared)
        self._marked = assign_unlisted(context, outcomes)
        moves = marks.moves.by_change
        whole = {at for at, move in moves.items() if move.source and move.target}
        outcomes.bind(context.output.trees.values(), set(diff.moves.values()) - whole)
        styles = (root for root in context.output.trees.values() if root.tag == W + "styles")
        self._has_style_marks = any(True for root in styles for _ in root.iter(*REVISIONS))
        self._taken_back = decide_marks(context, outcomes, ours)
        progress.reach(0.5)
        self._expected = ExpectedText(diff, outcomes.those(ChangeOutcome.UNDONE), self._rejected)
        self._edits = placed_edits(self._expected, self._rewordings())
        own = OwnMarks(context.output, self._sites, self._expected)
        own.add_remarks(list(self._remarks()))
        own.write(self._edits, ours)
        progress.reach(0.9)
        return self._finished(own.output)

    def _finished(self, output: EditedPackage) -> tuple[bytes, MarkIds]:
        earlier = self._earlier.put_back(output) if self._earlier else []
        self._answer_threads(output)
        marks = (e for root in tracked_roots(output) for e in root.iter(*REVISIONS, *RANGE_EDGES))
        ours = [mark for mark in marks if mark.get(W + "author") == _OURS]
        for mark in ours:
            mark.set(W + "author", self._by.author)
        data = tracked_file(output, remove_properties=self._options.remove_properties)
        return data, MarkIds(*({mark.get(ID, "") for mark in each} for each in (ours, earlier)))

    def _rewordings(self) -> Iterator[Rewording]:
        undone, moves = self._outcomes.those(ChangeOutcome.UNDONE), self._diff.moves
        back = {at for at, move in moves.items() if move in undone and move != at}
        for at, answers in self._answers.items():
            for answer in [each for each in answers if each.decision is Decision.COUNTER][:1]:
                found = countered(self._sites, at, answer.wording, is_back=at in back)
                if found is None:
                    change = _named(self._diff.changes[at])
                    raise UnwritableAnswer(
                        f"“{change}” has no words to counter. Reject it instead."
                    )
                yield from found
        for edit in self._position.edits:
            yield from edited(self._in_written(edit.at), edit.wording)

    def _remarks(self) -> Iterator[PlannedComment]:
        by, answers = self._by, self._position.answers
        for at in sorted(answers):
            if answers[at].comment.strip() and self._again[at]:
                yield PlannedComment(self._again[at][0], answers[at].comment, by)
        for on, text in self._position.comments:
            yield PlannedComment(self._in_written(on), text, by)
        # A plainly set file has none of their comments, so ours quotes the one that it answers.
        for key, text, _ in self._position.threads if is_plain(self._listed) else ():
            first = self._listed.new.document.threads[key][0]
            if text.strip():
                on = self._in_written(TextRange(first.paragraph, first.start, first.end))
                yield PlannedComment(on, f"In answer to {quoted(first.text, 200)}: {text}", by)

    def _answer_threads(self, output: EditedPackage) -> None:
        self._unanswered = 0
        if is_plain(self._listed):
            return
        writer = CommentWriter(output)
        for key, text, resolved in self._position.threads:
            if text.strip():
                self._unanswered += writer.answer(key, text, self._by) is None
            if resolved is not None:
                writer.resolve(key, resolved)
        if self._options.remove_comments:
            answered = {each.comment for each in self._position.threads if each.text.strip()}
            theirs = {(each.id, each.author) for each in self._listed.new.document.comments}
            writer.remove(
                lambda c: (c.id, c.author) in theirs and (c.parent or c.id) not in answered
            )

    def _in_written(self, at: TextRange) -> TextRange:
        """A plainly set file types out each paragraph's number, and a label for each object."""
        paragraph = self._paragraphs.get(at.paragraph)
        if paragraph is None:
            raise UnwritableAnswer(
                f"“{readable(at.paragraph)[:40]}” is not in the revised version."
            )
        if not is_plain(self._listed):
            return at._replace(paragraph=paragraph)
        size = len(at.paragraph.text)
        start, end = (len(_typed_out(at.paragraph, e)) + max(e - size, 0) for e in at[1:])
        return TextRange(paragraph, start, end)

    @cached_property
    def _paragraphs(self) -> dict[Paragraph, Paragraph]:
        before, after = (each.new.document.paragraphs for each in (self._listed, self._diff))
        texts = [_typed_out(p) if is_plain(self._listed) else p.text for p in before]
        return {before[a]: after[b] for a, b in same_texts(texts, [p.text for p in after])}

    def checked(self, data: bytes, ids: MarkIds, progress: Progress) -> Redline:
        diff, outcomes, laws = self._diff, self._outcomes, Laws(data, self._diff, ids)
        laws.faults += hiding_faults(self._whole, diff)
        standing: list[Change] = []
        unagreed = set(range(len(diff.changes))) - outcomes.those(ChangeOutcome.AGREED)
        try:
            ours = laws.our_position(self._expected, self._edits, progress.part(0, 0.3))
            standing = self._standing(ours, progress.part(0.3, 0.4))
            theirs = (diff if is_plain(self._listed) else self._listed).new.document
            laws.their_version(theirs, not self._taken_back, progress.part(0.4, 0.65))
            expected = ExpectedText(diff, unagreed, self._rejected)
            laws.agreed_text(expected, progress.part(0.65, 1))
        except Refusal as refusal:
            laws.faults.append(f"It could not be read back. {refusal}")
        if unmarked := self._unmarked():
            laws.exceptions.append(_listing(unmarked, "open change", " with no mark of its own"))
        progress.reach(1)
        ignored = dict.fromkeys(self._listed.ignoring._replace(moves=False).names)
        left = _listing(standing, "rejected change", " that cannot be tracked")
        return Redline(
            data, tuple(laws.faults), ignored, tuple(self._notices()), self._withheld,
            tuple(laws.exceptions), left, self._unstacked(), "reply",
        )  # fmt: skip

    def _standing(self, ours: Document, progress: Progress) -> list[Change]:
        """The rejected changes that are still there. For words, the laws have already told."""
        diff, rejected = self._diff, self._rejected
        doubtful = [
            diff.changes[at]
            for at in sorted(rejected)
            if at not in self._marked or at in diff.places
            # A clause's number follows from the clauses before it.
            if RENUMBERING not in diff.changes[at].tags
        ]
        if doubtful:
            doubtful = self._among_changes(doubtful, ours, progress)
        kept = rejected - self._outcomes.those(ChangeOutcome.UNDONE)
        return list(dict.fromkeys([*(diff.changes[at] for at in sorted(kept)), *doubtful]))

    def _among_changes(
        self, doubtful: list[Change], ours: Document, progress: Progress
    ) -> list[Change]:
        """Those that our position, compared afresh, still makes to the original."""
        diff, rejected = self._diff, self._rejected
        left = compare_documents(
            diff.old.document, ours,
            progress=progress, ignoring=diff.ignoring, quoting=False, lumped=diff.lumped,
        )  # fmt: skip
        surplus = Counter(map(wording, left.changes))
        surplus.subtract(wording(e) for at, e in enumerate(diff.changes) if at not in rejected)
        return [change for change in doubtful if surplus[wording(change)] > 0]

    def _unmarked(self) -> list[Change]:
        """Open changes of formatting for which Word has no mark, such as to the default font."""
        diff = self._diff
        return [
            diff.changes[at]
            for at in sorted(
                self._outcomes.those(ChangeOutcome.OPEN) - self._marked - diff.moves.keys()
            )
            if diff.changes[at].kind == "format"
            and (at in diff.places or not self._has_style_marks)
        ]

    def _unstacked(self) -> str:
        taken_back = {at for at in self._taken_back if at is not None}
        changes = [self._diff.changes[at] for at in sorted(taken_back)]
        if self._taken_back and not changes:
            return "some of their formatting"
        return _listing(changes, "change", " to formatting or cells")

    def _notices(self) -> Iterator[str]:
        diff, outcomes = self._diff, self._outcomes
        answered = sum(bool(each.text.strip()) for each in self._position.threads)
        own = len(list(self._remarks())) + answered - self._unanswered
        yield from warnings(self._listed, diff, self._options, 0, own)
        if is_plain(self._listed):
            yield "It is plainly set, since one of the versions is text or a PDF."
        bound = [
            change
            for change, asked, given in zip(diff.changes, outcomes.asked, outcomes.all, strict=True)
            if asked is ChangeOutcome.AGREED and given is not asked
        ]
        if listing := _listing(bound, "accepted change", ""):
            yield f"It does not agree to {listing}, because of a row or a move that is not agreed."
        if self._earlier and self._earlier.lost:
            lost = counted(self._earlier.lost, "deleted cell or section break")
            yield f"It shows as accepted what an earlier round left pending: {lost}."
        if self._idle:
            marks, original = counted(self._idle, "tracked mark"), diff.old.document.name
            yield f"It shows as accepted {marks} whose text {original} already has that way."
        if self._unanswered:
            lost = counted(self._unanswered, "answer")
            yield f"It lacks {lost} to comments that went with a deleted row or note."


def _typed_out(paragraph: Paragraph, end: int | None = None) -> str:
    return (paragraph.number and paragraph.number + "\t") + readable(paragraph, 0, end)


def _named(change: Change) -> str:
    return ": ".join(filter(None, (change.clause, change.summary)))


def _listing(changes: list[Change], noun: str, which: str) -> str:
    if not changes:
        return ""
    first = "first: " * (len(changes) > 1) + _named(changes[0])
    return f"{counted(len(changes), noun)}{which} ({first})"
