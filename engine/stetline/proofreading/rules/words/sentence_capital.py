"""A sentence that begins with a small letter."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from stetline.contract.analysis import Contract
from stetline.contract.clauses.outline import OutlinePlace
from stetline.contract.languages.detection import reads_as_english
from stetline.contract.languages.dictionary import is_name, is_word
from stetline.contract.terms.word_lists import stems_in
from stetline.document.model import OBJECT, Block, Paragraph, StoryKind
from stetline.numbering.labels import ATTACHMENTS, DIVISIONS
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

RULE = "sentence-capital"
FEWEST_WORDS = 5  # a shorter paragraph is a label or a line of an address
FOOTER_WORDS = 8
FOOTER_LINES = 3  # paragraphs that a page break may put into a sentence

_CAUSE = "{count} passages begin with a small letter, as when bullets or page breaks are lost"

# Not "eBay", "www.example.com", "e.g." the marker "a)" or the bullet "o".
_WORD = r"(?P<word>[a-z]{2,}|a)(?=[,’'-]|\s)"
_AFTER_STOP = re.compile(rf"\.(?<!\.\.)(?<!\s\.)[”\"]?{OBJECT}?\s+{_WORD}")
_OPENING = re.compile(rf"\s*{_WORD}")

_CAPTION = re.compile(r"(?:,?\s{1,9}(?:[A-Z][\w-]*|and|of|or)){1,10}")
_STRAY_STOP = re.compile(r"\b(?:the|an?|any|such|and|or|of|under|by)\.\s+$")
_FINISHED = re.compile(rf"\.[”\")\]]?{OBJECT}?\s*$")
_BREAKS_OFF = re.compile(r"\s[a-z]+,?$")
_PAGE_NUMBER = re.compile(r"\W*(?:page\s*)?[\divx]*(?:\sof\s\d+)?\W*$", re.IGNORECASE)
_BARE_NUMBERS = re.compile(r"\W*(?:page\s*)?\d[\d\W]*(?:of\s\d+\W*)?", re.IGNORECASE)
# After a stop these show that the sentence runs on, so that the stop is the slip, if any is.
_CARRIES_ON = ("and", "or", "of", "means", "shall", "may", "will", "must", "then", "et")
_OPENERS = frozenset(
    """the this these that those a an any each every all no such neither either nothing none it its
    they there we you your if unless when where upon on in for except subject notwithstanding
    without to as at by during after before within under both""".split()  # noqa: SIM905
)
_PARTICLES = (
    "de",
    "del",
    "den",
    "der",
    "di",
    "da",
    "du",
    "la",
    "le",
    "van",
    "von",
    "al",
    "el",
    "bin",
)
_SURNAME = re.compile(r"(?:[ -](?:de[nr]?|la))?[ -][A-Z]")
_REST_OF_COMPANY = re.compile(r"(?: [A-Z][\w&-]*){0,3},? (?:Inc|LLC|Ltd|Limited|plc|GmbH|Corp)\b")
_RANGE = re.compile(r"\s*[\d.]+\s+(?:to|through)")  # “3. to 4. Not used.”
_ITEM_NUMBER = re.compile(r"(?:\s\s|[:;]\s|;\s(?:and|or)\s)\d{1,2}(?:\.\d{1,2})*$")
_ABBREVIATED = ("abbreviation", "abbreviation-may-end")
_LETTERED = f"{ATTACHMENTS}|{DIVISIONS}".split("|")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    starts = [at for p in contract.document.paragraphs for at in _after_stops(contract, p)]
    # A sentence that is broken into again and again by the same words is a page's footer.
    endings = Counter(map(_words_before, starts))
    starts = [at for at in starts if endings[_words_before(at)] == 1]
    openings = dict.fromkeys(_paragraph_openings(contract))
    for at in [*starts, *openings]:
        text = at.paragraph.text
        word = text[at.start : at.end]
        if not is_word(word) or word in _CARRIES_ON or not reads_as_english(text[at.start :][:200]):
            continue
        if _opens_name(word, text, at.end) or _RANGE.fullmatch(text, 0, at.end):
            continue
        if _STRAY_STOP.search(text, max(at.start - 20, 0), at.start):
            message, fix = f"The full stop before “{word}” seems to be a stray.", None
        else:
            message = f"This sentence begins with a small letter: “{word}”."
            fix = Fix(at.start, at.end, word.capitalize())
        # Text that was converted from print loses bullets and columns, and breaks at each page.
        is_usual = word in _OPENERS and at not in openings
        is_doubtful = contract.document.is_plain_text and not is_usual
        severity = Severity.NOTE if is_doubtful else Severity.WARNING
        cause = "" if word in _OPENERS else _CAUSE
        yield finding_at(contract, at, RULE, severity, message, fix=fix, cause=cause)


def _words_before(at: TextRange) -> str:
    return " ".join(at.paragraph.text[max(at.start - 120, 0) : at.start].split()[-FOOTER_WORDS:])


def _opens_name(word: str, text: str, end: int) -> bool:
    """“van Dijk”, “bolt Freight Ltd”"""
    if word in _PARTICLES:
        return bool(_SURNAME.match(text, end))
    return word not in stems_in("little-words") and bool(_REST_OF_COMPANY.match(text, end))


def _after_stops(contract: Contract, paragraph: Paragraph) -> Iterator[TextRange]:
    for match in _AFTER_STOP.finditer(paragraph.text):
        if _ends_sentence(contract, paragraph, match.start()):
            yield TextRange(paragraph, *match.span("word"))


def _ends_sentence(contract: Contract, paragraph: Paragraph, stop: int) -> bool:
    """Judged by what precedes the stop, since the splitter trusts the small letter after it."""
    before = paragraph.text[max(stop - 60, 0) : stop]
    *earlier, last = before.split() or [""]
    if not earlier and (not last.isalpha() or stop < contract.outline[paragraph].text_start):
        return False  # a clause's number
    if paragraph.text[stop + 1] in '”"' and len(_quoted(before).split()) < FEWEST_WORDS:
        return False  # the stop is part of a name or a term
    if _is_caption_in_list(contract.outline[paragraph], stop):
        return False
    if last[-1:] in ')]”"’%':
        return True
    if _ITEM_NUMBER.search(before):
        return False  # of a list that was run into one paragraph
    if last[-1].isdigit():
        return not (last.isdigit() and earlier[-1].endswith((":", ";", ",", "and", "or")))
    if len(last) == 1:  # "Exhibit A." and not an initial or an item's letter
        return last.isupper() and bool(earlier) and earlier[-1].lower() in _LETTERED
    word = re.split(r"[-/’']", last)[-1].lstrip('(“"')
    if not word.isalpha() or not word.strip("ivx") or (word.isupper() and len(word) < 3):
        return False
    longest_abbreviation = 6 if word.istitle() and not is_name(word.lower()) else 4  # “Assocs.”
    votes = contract.split.explain(paragraph, stop + 1).votes
    return not any(vote.meaning in _ABBREVIATED for vote in votes) and (
        is_word(word.lower()) or len(word) > longest_abbreviation or word.isupper()
    )


def _is_caption_in_list(place: OutlinePlace, stop: int) -> bool:
    """“(a) Patents. the licence survives” goes on with the sentence that leads into the list."""
    if not place.is_item or place.parent is None or not _words(place.parent).endswith(":"):
        return False
    return bool(_CAPTION.fullmatch(place.paragraph.text, place.text_start, stop))


def _quoted(before: str) -> str:
    return re.split('[“"]', before)[-1]


def _paragraph_openings(contract: Contract) -> Iterator[TextRange]:
    """Outside tables, whose cells are often not sentences."""
    stories = (s for s in contract.document.stories if s.kind is StoryKind.BODY)
    blocks = [block for story in stories for block in story.blocks]
    places = [
        contract.outline[block]
        for block in blocks
        if isinstance(block, Paragraph) and not _PAGE_NUMBER.match(block.text[:200])
    ]
    after_pages = _after_page_numbers(blocks)
    habits = Counter((p.parent, p.series, _words(p)[:1].islower()) for p in places)
    for at, place in enumerate(places):
        match = _OPENING.match(place.paragraph.text, place.text_start)
        if match and len(_words(place).split()) >= FEWEST_WORDS:
            small, capital = (habits[place.parent, place.series, case] for case in (True, False))
            is_odd = small == 1 and capital > 0
            earlier = places[max(at - FOOTER_LINES - 1, 0) : at]
            is_page_top = place.paragraph in after_pages
            if not place.number and (is_page_top or _was_interrupted(earlier)):
                continue
            if _starts_afresh(place, earlier[-1] if earlier else None, is_odd=is_odd):
                yield TextRange(place.paragraph, *match.span("word"))


def _after_page_numbers(blocks: list[Block]) -> set[Paragraph]:
    """A page's first words may go on from any part of the page before, such as a column."""
    filled = [each for each in blocks if isinstance(each, Paragraph) and each.text.strip()]
    return {
        paragraph
        for before, paragraph in pairwise(filled)
        if _BARE_NUMBERS.fullmatch(before.text[:200])
    }


def _was_interrupted(earlier: list[OutlinePlace]) -> bool:
    """A sentence broke off just above, at a filing's footer or a note at the foot of a page."""
    for place in reversed(earlier):
        if _BREAKS_OFF.search(_words(place)[-40:]) and len(_words(place).split()) >= FEWEST_WORDS:
            return True
        if place.number:
            break
    return False


def _starts_afresh(place: OutlinePlace, previous: OutlinePlace | None, *, is_odd: bool) -> bool:
    """`is_odd` says that its siblings all begin with capitals."""
    if previous is None:
        return bool(_FINISHED.search(_words(place)[-6:]))
    finished = _FINISHED.search(_words(previous)[-6:]) is not None
    if not place.number:
        # A list's tail, or the rest of a sentence after a page break, follows no full stop.
        return finished or _is_heading(previous)
    parent = place.parent
    leads_in = parent and not _is_heading(parent) and not _FINISHED.search(_words(parent)[-6:])
    if leads_in:
        return False
    return is_odd or (not place.is_item and (finished or _is_heading(previous)))


def _is_heading(place: OutlinePlace) -> bool:
    """Judged by length and formatting too, or a short line of a sentence would pass for one."""
    heading = place.heading
    if not heading or _words(place).rstrip(". ") != heading:
        return False
    long_words = [word for word in heading.split() if len(word) > 4]
    titled = not any(map(str.islower, long_words)) or place.paragraph.spans[-1].format.bold
    return titled or len(heading.split()) < FEWEST_WORDS


def _words(place: OutlinePlace) -> str:
    return place.paragraph.text[place.text_start :].strip()
