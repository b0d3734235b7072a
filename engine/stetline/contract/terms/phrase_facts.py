"""What a whole document says about each of its capitalised phrases."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import regex

from stetline.contract.clauses.outline import CONTENTS, Outline
from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.contract.references.citations import CLAUSE_LABELS
from stetline.contract.terms.index import TermIndex, TermKey, key_of, root
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.quoted_names import quoted_names
from stetline.contract.terms.word_lists import keys_in, stems_in
from stetline.document.model import Document, Paragraph
from stetline.numbering.labels import ATTACHMENTS

RECURRENCES = 3  # in prose; a slip of the shift key is seldom made so often
PROSE_WORDS = 4  # in lower case, little words aside; a heading or an address has fewer
SETTING = 40  # characters on each side, which are the same only in a line that is repeated whole
_EXPLAINED = regex.compile(
    r""",?\s*(?:
        \((?:the\s)?[“"‘]?\p{Lu}{2,}[”"’]?\)
      | \(?(?:(?:each\s+)?as\s+(?:(?:such|that)\s+terms?\s+(?:is|are)\s+)?defined
                (?!\s+(?:here|below|above))
            | within\s+the\s+meaning)
      | \(?(?:substantially\s+)?in\s+(?:substantially\s+)?the\s+form\s+(?:of|attached|annexed|set)
      | \(?(?:as\s+)?(?:dated|attached|published|Incoterms
                     |(?:issued|announced|quoted|kept|maintained|promulgated)\s+by)\b
      | [®™] | \((?:R|TM|SM)\)
      | (?:Inc|LLC|L\.P|Ltd|N\.A)\b
    )""",
    regex.VERBOSE,
)
_DESCRIBED_AFTER = regex.compile(
    rf""",?\s+(?:
        (?:as\s+)?(?:described|set\s+(?:out|forth)|specified|listed|identified|shown|stated)\s+
            (?:in|on)\s+(?:the\s+)?(?i:{ATTACHMENTS}|order|cover)
      | (?:(?:described|set\s+(?:out|forth)|specified|listed|identified|shown)\s+)?(?:above|below)\b
      | (?:shall|will)\s+(?:be\s+(?:deemed\s+to|equal\s+to|calculated|determined)|equal|consist)
    )""",
    regex.VERBOSE,
)
_DESCRIBED_BEFORE = regex.compile(
    r"""(?: (?:\bconstitutes?|\b(?:is|be)(?=\s+the)|\bfollowing(?:\s\w+)?\s+(?:is|shall\s+be))
            \s+(?:an?|the) | \b(?:attached|annexed|enclosed) )\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
# Definitions with no quotation marks: “BASE LOAD - shall mean”, “a Crop Year shall be the period”
_DEFINED_AFTER = regex.compile(
    r"""[\s:–—-]+(?:(?:shall|will)\s+)?
        (?:means?\b | refers?\s+to | (?:is|are|be)\s+(?:as\s+)?defined
          | ha(?:s|ve)\s+the\s+meaning)""",
    regex.VERBOSE,
)
_NAMED_BEFORE = regex.compile(
    r"(?:\bhere(?:in)?after,?|\b(?:called|referred\s+to\s+(?:\w+\s+)?as))\s+(?:(?:the|an?)\s+)?$",
    regex.REVERSE,
)
_SUBJECT = regex.compile(
    r"(?:(?:^|[.:)\d]\s+)(?:The|An?|Each)|(?:,|\bthis\s+\w+)\s+(?:the|an?))\s+$", regex.REVERSE
)
_VALUE = rf"(?:[$£€]|\d|(?:{'|'.join(sorted(NUMBER_WORDS))})\b)"
_STATED_AFTER = regex.compile(
    rf"""(?:\s+of\s+this(?:\s+\p{{Lu}}\w+){{1,5}})? \s+(?:is|(?:shall|will)\s+be)\s+
        (?:(?:the|an?|for)\s+){{0,2}} (?:{_VALUE}|(?:period|date|day|sum|amount)\b)""",
    regex.VERBOSE,
)
_OF_VALUE = regex.compile(rf"\s+of\s+{_VALUE}")
_OPEN_QUOTE = regex.compile(r"\((?:the\s+)?[“\"](?:the\s+)?$", regex.REVERSE)
_AFTER_CITATION = regex.compile(
    rf"(?i:{CLAUSE_LABELS}|{ATTACHMENTS})s?\s[\w.()]+\s\((?:(?:the|an?|each\san?)\s)?$",
    regex.REVERSE,
)
_NUMBER_BEFORE = regex.compile(
    r"(?:^|[.:]\s+|\s\s)(?:\d{1,2}(?:\.\d{1,2})*\.?|\(\w{1,4}\))\s+$", regex.REVERSE
)
_HEADING_END = regex.compile(r"[.:]|\s+(?:[-–—]\s|The\s|\(?[aAi]\)|\d+\.\d)|\s\s+[\p{Lu}(]")
INTRODUCED = regex.compile(r"\b(?i:an?)\s+$", regex.REVERSE)
_RENAMED = regex.compile(r""",?\s*\((?:the\s|an?\s|each,?\s\w+\s)?[“"‘]\p{Lu}""")
_ANY = regex.compile(r"\b(?i:any|each|such|another)\s+$", regex.REVERSE)
_LABEL_END = regex.compile(r"\s*(?:$|[:.\t\n]|[-–—]+\s)|  +(?:an?|the)\s")
# A short sentence has a verb, and an item that goes on with one ends in a semicolon.
_SHORT_PROSE = regex.compile(r"\b(?:shall|will|must|may|is|are)\b|;(?:\s+(?:and|or))?\s*$")
_LOWER_CASE_WORD = regex.compile(r"(?<![\w-])(?!(?:and|the|for|with|from)\b)\p{Ll}{3,}")


class Facts:
    """What the whole document says about its phrases."""

    def __init__(
        self,
        document: Document,
        outline: Outline,
        index: TermIndex,
        terms: Iterable[TermKey],
        phrases: Sequence[Phrase],
    ) -> None:
        self.index, self.outline, self.terms = index, outline, set(terms)
        self.last_words = {key[-1] for key in self.terms if len(key) > 1}
        self.first_words = {key[0] for key in self.terms}
        self.endings = {key[at:] for key in self.terms for at in range(1, len(key) - 1)}
        self.word_sets = {frozenset(key) for key in self.terms if len(key) > 1}
        self.skeletons = {each for key in self.terms for each in skeletons_of(key)}
        self.roots = {root(key) for key in self.terms}
        self.is_prose = cache(self._is_prose)
        self.counts = Counter(phrase.key for phrase in phrases if self.is_in_prose(phrase))
        # No voter is asked about the rest. A label may have a word more: “Supplier Name:”.
        phrases = [p for p in phrases if p.key in self.counts or p.key[:-1] in self.counts]
        self.settings = Counter(map(setting_of, phrases))
        self.headings, self.labels = set[TermKey](), set[TermKey]()
        names = {match["name"] for p in document.paragraphs for match in quoted_names(p.text)}
        self.quoted = {key_of(each) for name in names for each in (name, name.partition("/")[0])}
        for phrase in phrases:
            if _OPEN_QUOTE.search(phrase.before):
                self.quoted.add(phrase.key)
            if _is_run_in_heading(phrase):
                self.headings.add(phrase.key)
            if phrase.opens_sentence and _LABEL_END.match(phrase.after):
                self.headings.add(phrase.key)
                if _is_label(phrase, outline):
                    self.labels.update((phrase.key, phrase.key[:-1]))
        self.kinds = {
            phrase.key
            for phrase in phrases
            if self.counts[phrase.key] >= RECURRENCES and _ANY.search(phrase.before)
        }
        self.described = {
            phrase.key
            for phrase in phrases
            if _DESCRIBED_AFTER.match(phrase.after) or _DESCRIBED_BEFORE.search(phrase.before)
        }
        self.explained = {phrase.key for phrase in phrases if _EXPLAINED.match(phrase.after)}
        self.stated = {phrase.key for phrase in phrases if self._is_stated(phrase)}
        # After a citation, brackets that hold no clause's heading name what the sentence describes.
        self.stated.update(
            phrase.key
            for phrase in phrases
            if phrase.after.startswith(")")
            and phrase.key not in self.headings
            and _AFTER_CITATION.search(phrase.before)
        )
        # After a phrase that is in constant use, brackets name something else in the sentence.
        self.explained.update(
            phrase.key
            for phrase in phrases
            if _RENAMED.match(phrase.after) and self.counts[phrase.key] <= RECURRENCES
        )

    def is_in_prose(self, phrase: Phrase) -> bool:
        return not phrase.opens_sentence and self.is_prose(phrase.at.paragraph)

    def is_rare(self, phrase: Phrase) -> bool:
        if is_usually_defined(phrase):
            return len(phrase.key) == 1 == self.counts[phrase.key]
        return self.counts[phrase.key] < RECURRENCES

    def _is_stated(self, phrase: Phrase) -> bool:
        if _DEFINED_AFTER.match(phrase.after) or _NAMED_BEFORE.search(phrase.before):
            return True
        if _OF_VALUE.match(phrase.after):
            return bool(INTRODUCED.search(phrase.before)) and self.counts[phrase.key] < RECURRENCES
        return bool(_STATED_AFTER.match(phrase.after)) and _is_subject(phrase)

    def _is_prose(self, paragraph: Paragraph) -> bool:
        words = list(islice(_LOWER_CASE_WORD.finditer(paragraph.text), PROSE_WORDS))
        is_sentence = len(words) == PROSE_WORDS or _SHORT_PROSE.search(paragraph.text)
        return bool(is_sentence) and self.outline[paragraph].clause != CONTENTS


def setting_of(phrase: Phrase) -> tuple[str, TermKey, str]:
    return phrase.before[-SETTING:], phrase.key, phrase.after[:SETTING]


def _is_subject(phrase: Phrase) -> bool:
    return bool(_SUBJECT.search(phrase.before))


def _is_run_in_heading(phrase: Phrase) -> bool:
    """As where a conversion has put a whole page into one paragraph."""
    if not _HEADING_END.match(phrase.after):
        return False
    return bool(_NUMBER_BEFORE.search(phrase.before)) or (
        len(phrase.words) > 1 and phrase.words[-1].isupper() and phrase.before.endswith("  ")
    )


def _is_label(phrase: Phrase, outline: Outline) -> bool:
    """It is a row's label, or a line to itself, or stands before a colon or a dash."""
    place = outline[phrase.at.paragraph]
    return not place.number and not phrase.before.strip() and phrase.after.strip()[:1] != "."


def is_usually_defined(phrase: Phrase) -> bool:
    is_role = len(phrase.key) == 1 and phrase.key[0] in stems_in("roles")
    return is_role or phrase.key in keys_in("stock-terms")


def skeletons_of(key: TermKey) -> set[TermKey]:
    return {(*key[:at], "", *key[at + 1 :]) for at in range(len(key))}
