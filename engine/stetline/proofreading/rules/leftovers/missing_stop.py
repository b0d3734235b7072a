"""A clause that ends with no full stop, where the clauses round it have one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import CAPTION_WORDS, OutlinePlace
from stetline.contract.lists.item_lists import last_words
from stetline.document.model import OBJECT
from stetline.document.readable import readable
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence
from stetline.sentences.split_document import TextRange

RULE = "missing-stop"
CAUSE = "{count} sentences end with no full stop"
FEWEST_SMALL_WORDS = 2  # in a sentence; a footer has fewer
LONGEST_HEADING = 5  # words in lower case
SMALL_SHARE = 0.6  # of a sentence's words are in lower case
MOST_OPEN_SHARE = 0.25  # of the clauses; more are the drafter's habit, or a conversion's page ends

_OPEN = re.compile(r"(?:[^\W\d_]|(?:[a-z] |[$£€]|\d, )[\d,.]*\d%?)[)”\"’]{0,2}$")
_CLOSED = re.compile(r"[.?!][)”\"’\]]{0,2}$")
_GOES_ON = re.compile(
    r"\b(?:and|or|but|the|an?|of|to|that|if|follows|following|below|plus|page)$|www\.|://|@|:\s"
)
_COLUMNS = re.compile(r"\s\s\s|[\t\n]")
_SMALL_WORD = re.compile(r"(?<!\S)[a-z]{2,}")
_VERB = re.compile(r"\b(?:shall|will|must|may|is|are|means|agrees?)\b")
_TESTIMONIUM = re.compile(r"\s*(?i:in witness|signed|executed|as witness)\b")
_UNSTOPPED = re.compile(
    r"""\ (?=[TENAI]) (?<=[a-z]{3}\ ) (?= (?:The|This|Each|Neither|Either|Any|If|Nothing|No|All|It)
        \ (?:[A-Z]?[a-z]+\ ){0,4}? (?:shall|will|must|may|is|are)\ )""",
    re.VERBOSE,
)
_NOT_AN_END = re.compile(
    r"""\b(?: and | but | that | then | the | for | with | from | when | where | unless | until
      | provided | because | entitled | called | between )$""",
    re.VERBOSE,
)
_OPENER = re.compile(r"\s*(?:The|This|Each|If|Any|No|Neither)\b")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    yield from _open_ends(contract)
    for place in contract.clauses.places:
        yield from _run_on(contract, place)


def _open_ends(contract: Contract) -> Iterator[LocatedFinding]:
    outside_tables = set(contract.document.body.blocks)
    places = [each for each in contract.clauses.places if each.paragraph.text.strip()]
    texts = [each.paragraph.text.rstrip(f" \t\n\xa0{OBJECT}") for each in places]
    last_items = {
        each.items[-1].at.paragraph
        for each in contract.lists.whole
        if each.ends_sentence
        and not each.is_run_in
        and each.items[-2].conjunction
        and _SMALL_WORD.search(readable(*each.items[-1].at))
    }
    ends: list[TextRange] = []
    for at, (place, text) in enumerate(zip(places, texts, strict=True)):
        if text.endswith(",") and _is_clause_before_clause(places, at):
            text = text[:-1]
        if place.paragraph not in outside_tables or not _OPEN.search(text[-24:]):
            continue
        words = TextRange(place.paragraph, place.text_start, len(text))
        if not _GOES_ON.search(text[-30:]) and (
            place.paragraph in last_items or _ends_clause(contract, places, texts, at)
        ):
            ends.append(last_words(words))
    closed = sum(_CLOSED.search(text[-4:]) is not None for text in texts)
    endings = Counter(at.paragraph.text[at.start : at.end] for at in ends)
    if len(ends) <= max(1, MOST_OPEN_SHARE * closed):
        for end in ends:
            if endings[end.paragraph.text[end.start : end.end]] == 1:
                message = "This ends with no full stop. Some words may have been lost."
                fix = Fix(end.end, end.end + end.paragraph.text.startswith(",", end.end), ".")
                yield finding_at(contract, end, RULE, Severity.NOTE, message, fix=fix, cause=CAUSE)


def _is_clause_before_clause(places: Sequence[OutlinePlace], at: int) -> bool:
    """Both have headings, so that the first is no item of a list."""
    pair = places[at : at + 2]
    return len(pair) == 2 and all(e.number and e.heading and not e.is_item for e in pair)


def _ends_clause(
    contract: Contract, places: Sequence[OutlinePlace], texts: Sequence[str], at: int
) -> bool:
    place, sentences = places[at], contract.split.sentences(places[at].paragraph)
    sentence = texts[at][max(sentences[-1][0], place.text_start) :].strip() if sentences else ""
    if not place.clause or sentence[:1].islower() or _COLUMNS.search(sentence[-40:]):
        return False
    small_words, words = len(_SMALL_WORD.findall(sentence)), len(sentence.split())
    has_verb = _VERB.search(sentence) is not None
    if has_verb or len(sentences) > 1:
        is_prose = small_words >= FEWEST_SMALL_WORDS - (
            len(sentences) == 2 and bool(place.heading) and words > 2
        )
    else:  # It may be a long heading, or an item of a list that has no stops.
        is_clause = bool(place.number) and not place.is_item and not place.heading
        is_prose = is_clause and small_words > max(LONGEST_HEADING, words * SMALL_SHARE)
    following = places[at + 1] if at + 1 < len(places) else None
    if not is_prose or not _starts_afresh(place, following, has_verb and words > CAPTION_WORDS):
        return False
    near = (n for n in range(max(at - 2, 0), min(at + 3, len(places))) if n != at)
    fellows = (n for n in near if not place.is_item or places[n].parent is place.parent)
    return any(_CLOSED.search(texts[n][-4:]) for n in fellows)


def _starts_afresh(place: OutlinePlace, following: OutlinePlace | None, is_long: bool) -> bool:
    """Whether the next paragraph is neither the rest of the sentence nor the text of a heading."""
    if following is None or _TESTIMONIUM.match(following.paragraph.text):
        return True
    if following.number:
        return place not in following.ancestors() and (place.is_item or not following.is_item)
    text = following.paragraph.text
    return is_long and bool(_OPENER.match(text) and _VERB.search(text, 0, 80))


def _run_on(contract: Contract, place: OutlinePlace) -> Iterator[LocatedFinding]:
    """“… on delivery The Customer shall …”"""
    paragraph = place.paragraph
    for match in _UNSTOPPED.finditer(paragraph.text):
        start, _ = contract.split.sentences_around(paragraph, match.start() - 1, match.start())
        before = paragraph.text[max(start, match.start() - 200) : match.start()]
        is_sentence = _VERB.search(before) or _OPENER.match(before)
        if is_sentence and before.split()[-1].islower() and not _NOT_AN_END.search(before):
            at = last_words(TextRange(paragraph, start, match.start()))
            message = "A new sentence seems to start after this, with no full stop before it."
            cause = "{count} sentences run on with no full stop"
            yield finding_at(
                contract, at, RULE, severity_of_absence(contract), message, cause=cause
            )
