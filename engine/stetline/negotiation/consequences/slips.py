"""The proofreading findings that our answers cause."""

from collections.abc import Collection, Iterable, Iterator

from stetline.contract.analysis import Contract
from stetline.document.model import Document, Paragraph, Story, StoryKind
from stetline.negotiation.consequences.amounts import agreeing
from stetline.negotiation.consequences.fixes import Break
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.proofreading.checking import RULES
from stetline.proofreading.finding import Fix, LocatedFinding
from stetline.proofreading.options import DEFAULTS
from stetline.review.result import Review
from stetline.sentences.split_document import SplitDocument, TextRange

# These judge a paragraph by its own words, so they read only the paragraphs that we touched.
_LOCAL = ("amount-mismatch", "invalid-date", "repeated-word")


def slips(
    review: Review, result: ResultingText, text: Contract, rules: Collection[str]
) -> Iterator[Break]:
    """`rules` are those that must read the whole text."""
    touched = _excerpt(each for each in result.pieces if each in result.touched)
    sources = (piece.source for each in result.touched for _, piece in result.pieces[each])
    theirs = dict.fromkeys(at.paragraph for at in sources if at)
    earlier = (old for each in theirs for old in review.sites.origins.get(each, ()))
    before = _excerpt(dict.fromkeys([*theirs, *earlier]))
    amounts = {each[:3]: each for each in touched.amounts}
    for finding in _new(_findings(review, touched, _LOCAL), review, [before]):
        amount = amounts.get(finding.at) if finding.rule == "amount-mismatch" else None
        yield _break(finding, agreeing(amount, result) if amount else finding.fix)
    findings = [each for each in _findings(review, text, rules) if _may_be_ours(each, result)]
    for finding in _new(findings, review, [review.contract, review.original]):
        yield _break(finding, finding.fix)


def _excerpt(paragraphs: Iterable[Paragraph]) -> Contract:
    return Contract(SplitDocument(Document("", Story(StoryKind.BODY, tuple(paragraphs)))))


def _findings(review: Review, text: Contract, rules: Collection[str]) -> list[LocatedFinding]:
    chosen = [rule for rule in RULES if rule.id in rules]
    chosen = [rule for rule in chosen if rule.applies_to(review.contract)]
    return [finding for rule in chosen for finding in rule.check(text, DEFAULTS)]


def _new(
    findings: list[LocatedFinding], review: Review, versions: list[Contract]
) -> list[LocatedFinding]:
    for version in versions:
        before = set(map(_identity, _findings(review, version, {each.rule for each in findings})))
        findings = [each for each in findings if _identity(each) not in before]
    return findings


def _may_be_ours(finding: LocatedFinding, result: ResultingText) -> bool:
    places = (finding.at, *finding.others, *(each.at for each in finding.evidence))
    if finding.rule == "undefined-term":
        return any(result.source_of(at) is None for at in places)
    return finding.rule != "duplicate-definition" or any(
        at.paragraph in result.touched for at in places
    )


def _identity(finding: LocatedFinding) -> tuple[str, str]:
    """An edit beside a slip changes its key, so within a few paragraphs its words do instead."""
    return finding.rule, finding.text if finding.rule in _LOCAL else finding.key


def _break(finding: LocatedFinding, fix: Fix | None) -> Break:
    if fix is None:
        return Break(finding.at, finding.message)
    return Break(TextRange(finding.paragraph, fix.start, fix.end), finding.message, fix.replacement)
