"""The signs, round a phrase and in the whole document, that tell a term from a name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice

import regex

from stetline.contract.clauses.outline import CONTENTS, Outline
from stetline.contract.languages.dictionary import is_common, is_name, is_word
from stetline.contract.languages.number_words import NUMBER_WORDS
from stetline.contract.terms.index import TermIndex, TermKey, key_of, root, stem
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.quoted_names import quoted_names
from stetline.contract.terms.word_lists import keys_in, stems_in
from stetline.document.model import Document, Paragraph
from stetline.numbering.labels import ATTACHMENTS

RECURRENCES = 3  # in prose; a slip of the shift key is seldom made so often
CONSTANT = 6  # uses, which outweigh one heading or one stray sign of a name
PROSE_WORDS = 4  # in lower case, little words aside; a heading or an address has fewer
LONGEST_TERM = 4  # words; longer terms exist, but longer titles are commoner
SETTING = 40  # characters on each side, which are the same only in a line that is repeated whole
SHORTEST_PART, LONGEST_PART = 3, 15  # letters in each half of a compound such as “Clawback”

DETERMINER = regex.compile(
    r"""(?: \b(?i:the|an?|any|each|such|all|every|no|its|their|other|relevant|applicable)
          | (?<=\p{Ll}\s+\(?)\d{1,2}\)? | \w[’']s )\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
ACTS = regex.compile(r"[’']s\b|\s+(?:shall|will|must|may|agrees)\b")
NUMBERED = regex.compile(r"\s*(?:No\.|#|\(?\d+(?![\d)]| (?:\w+ )?[Dd]ays)|[A-Z]\b|[IVX]+\b)")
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
      | (?:shall|will)\s+(?:be\s+(?:deemed\s+to|equal\s+to|calculated|determined)|equal|consist)
    )""",
    regex.VERBOSE,
)
_DESCRIBED_BEFORE = regex.compile(
    r"(?:\bconstitutes?|\b(?:is|be)(?=\s+the)|\bfollowing(?:\s\w+)?\s+(?:is|shall\s+be))\s+(?:an?|the)\s+$",
    regex.REVERSE,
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
_SUBJECT = regex.compile(r"(?:(?:^|[.:)\d]\s+)(?:The|An?|Each)|,\s+(?:the|an?))\s+$", regex.REVERSE)
_VALUE = rf"(?:[$£€]|\d|(?:{'|'.join(sorted(NUMBER_WORDS))})\b)"
_STATED_AFTER = regex.compile(
    rf"""(?:\s+of\s+this(?:\s+\p{{Lu}}\w+){{1,5}})? \s+(?:is|(?:shall|will)\s+be)\s+
        (?:(?:the|an?|for)\s+){{0,2}} (?:{_VALUE}|(?:period|date|day|sum|amount)\b)""",
    regex.VERBOSE,
)
_OF_VALUE = regex.compile(rf"\s+of\s+{_VALUE}")
_OPEN_QUOTE = regex.compile(r"\((?:the\s+)?[“\"](?:the\s+)?$", regex.REVERSE)
_NUMBER_BEFORE = regex.compile(
    r"(?:^|[.:]\s+|\s\s)(?:\d{1,2}(?:\.\d{1,2})*\.?|\(\w{1,4}\))\s+$", regex.REVERSE
)
_HEADING_END = regex.compile(r"[.:]|\s+(?:[-–—]\s|The\s|\(?[aAi]\)|\d+\.\d)|\s\s+[\p{Lu}(]")
_FILING_LEGEND = regex.compile(
    r"(?i)confidential\s+treatment|competitive(?:ly)?\s+harm|publicly\s+disclosed|filed\s+separately"
)
_OWNS_A_CAPITAL = regex.compile(r"[’']s?\s+(\p{Lu}\p{Ll}+)")
_INTRODUCED = regex.compile(r"\b(?i:an?)\s+$", regex.REVERSE)
_AFTER_FIGURE = regex.compile(r"\d\)?[\s-]+$", regex.REVERSE)
# The other number of each ends terms: “Renewal Term”, “Support Services”.
_NAME_FORMS = ("Terms", "Service")
_UNITS = ("year", "month", "week", "day", "hour", "million", "billion")
NAMED_THING = regex.compile(
    r"""\s+(?:section|column|page|screen|tab|button|(?:web\s?)?site|portal|platform|server|protocol
        |(?:operating\s)?system|program(?:me)?|policy|insurance|coverage|method|model|index|brand
        |logo|trademark|division|department|team|region|plant|building)\b""",
    regex.VERBOSE,
)
POST = regex.compile(
    r"""\b(?:(?:serv(?:e|es|ed|ing)|employed)\s+as|(?:position|post|title|role|attention)\s+of)\s+
        (?:(?:the|an?|its)\s+)?(?:\w+[’']s\s+)?$""",
    regex.VERBOSE | regex.REVERSE,
)
_OWNER = regex.compile(r"\b(\p{Lu}\w*)[’']s\s+$", regex.REVERSE)
_RENAMED = regex.compile(r""",?\s*\((?:the\s|an?\s|each,?\s\w+\s)?[“"‘]\p{Lu}""")
MEANT = regex.compile(r"[”\"]\s+(?:means|shall\s+mean)\s+(?:the|that\s+certain)\s+$")
_CAPTIONED = regex.compile(
    r"""(?:(?:\d|\b[A-Z]|\))\s*\([‘“"]?|\b(?:entitled|titled|headed|called|named)\s+)
        (?:[\p{Lu}][\w-]*[,;]?\s+|(?:of|and|the|to|for|&)\s+)*$""",
    regex.VERBOSE | regex.REVERSE,
)
_TITLE_WORDS = r"(?:[\p{Lu}\d][\w’'.&/-]*|of|and|or|the|to|for|in|on|as|by|from|an?|all|not|&)"
_HEADING_SO_FAR = regex.compile(
    rf"(?:^|[.:)}}]\s*|\d\s+)(?:(?=\p{{Lu}})(?:{_TITLE_WORDS}[,;]?\s+)+)?$", regex.REVERSE
)
_HEADING_ON = regex.compile(rf"(?:[’']s?)?(?:[,;]?\s+{_TITLE_WORDS})*?(?:\s*[.:](?:\s|$)|\s\S*$)")
_NAME_ON = regex.compile(r"(?:(?:[,’')]|,?\s+and)?\s+\(?(\p{Lu}\w+)){2,}")
INDEFINITE = regex.compile(r"\b(?i:an?|any|each|such|every|other)\s+$", regex.REVERSE)
_ANY = regex.compile(r"\b(?i:any|each|such|another)\s+$", regex.REVERSE)
_TITLE_BEFORE = regex.compile(
    r"(\p{Lu}[\w-]*)(?:\s+(?:and|&|for|on|of)(?:\s+the)?\s+|/)$", regex.REVERSE
)
_TITLE_AFTER = regex.compile(r"(?:,?\s+(?:and|&|for|on|of)(?:\s+the)?\s+|/|,\s+)(\p{Lu}[\w -]*)")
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
        self.skeletons = {each for key in self.terms for each in _skeletons(key)}
        self.settings = Counter(map(_setting, phrases))
        self.roots = {root(key) for key in self.terms}
        self.is_prose = cache(self._is_prose)
        in_prose = (p for p in phrases if not p.opens_sentence and self.is_prose(p.at.paragraph))
        self.counts = Counter(phrase.key for phrase in in_prose)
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
        # After a phrase that is in constant use, brackets name something else in the sentence.
        self.explained.update(
            phrase.key
            for phrase in phrases
            if _RENAMED.match(phrase.after) and self.counts[phrase.key] <= RECURRENCES
        )

    def is_rare(self, phrase: Phrase) -> bool:
        return self.counts[phrase.key] < RECURRENCES and not is_usually_defined(phrase, self)

    def _is_stated(self, phrase: Phrase) -> bool:
        if _DEFINED_AFTER.match(phrase.after) or _NAMED_BEFORE.search(phrase.before):
            return True
        if _OF_VALUE.match(phrase.after):
            return bool(_INTRODUCED.search(phrase.before)) and self.counts[phrase.key] < RECURRENCES
        return bool(_STATED_AFTER.match(phrase.after)) and _is_subject(phrase)

    def _is_prose(self, paragraph: Paragraph) -> bool:
        words = list(islice(_LOWER_CASE_WORD.finditer(paragraph.text), PROSE_WORDS))
        is_sentence = len(words) == PROSE_WORDS or _SHORT_PROSE.search(paragraph.text)
        return bool(is_sentence) and self.outline[paragraph].clause != CONTENTS


def _setting(phrase: Phrase) -> tuple[str, TermKey, str]:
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


@lru_cache(maxsize=1 << 15)
def is_ordinary(word: str) -> bool:
    word = word.lower()
    cuts = range(SHORTEST_PART + 1, min(len(word) - SHORTEST_PART, LONGEST_PART) + 1)
    is_compound = (is_common(word[:at]) and is_common(word[at:]) for at in cuts)
    return is_word(word) or (not is_name(word) and any(is_compound))


def is_usually_defined(phrase: Phrase, _: Facts) -> bool:
    is_role = len(phrase.key) == 1 and phrase.key[0] in stems_in("roles")
    return is_role or phrase.key in keys_in("stock-terms")


def is_owned_by_a_name(phrase: Phrase, facts: Facts) -> bool:
    """“Moody's Investors Service”, but not “the Buyer's Site Manager”."""
    if not (owner := _OWNER.search(phrase.before)):
        return False
    word = stem(owner[1])
    return (word,) not in facts.terms and word not in facts.last_words | stems_in("roles")


def is_a_twin(phrase: Phrase, facts: Facts) -> bool:
    """It has a defined term's words in another order, or all but one of a long term's."""
    return frozenset(phrase.key) in facts.word_sets or (
        len(phrase.key) > 2 and not facts.skeletons.isdisjoint(_skeletons(phrase.key))
    )


def _skeletons(key: TermKey) -> set[TermKey]:
    return {(*key[:at], "", *key[at + 1 :]) for at in range(len(key))}


def is_a_partys_own(phrase: Phrase, facts: Facts) -> bool:
    """“the Seller's Export Desk”"""
    return facts.is_rare(phrase) and bool(_OWNER.search(phrase.before))


def is_introduced(phrase: Phrase, facts: Facts) -> bool:
    """“A” brings in something new, whereas “the” takes a definition for granted."""
    return facts.is_rare(phrase) and bool(_INTRODUCED.search(phrase.before))


def is_in_legend(phrase: Phrase, facts: Facts) -> bool:
    is_repeated = facts.settings[_setting(phrase)] >= max(CONSTANT, facts.counts[phrase.key])
    return is_repeated or bool(_FILING_LEGEND.search(phrase.before + phrase.text + phrase.after))


def is_a_measure(phrase: Phrase, _: Facts) -> bool:
    """“a 3 Year Term”"""
    return phrase.key[0] in _UNITS and bool(_AFTER_FIGURE.search(phrase.before))


def is_in_heading(phrase: Phrase, facts: Facts) -> bool:
    is_run_in = _HEADING_SO_FAR.search(phrase.before) and _HEADING_ON.match(phrase.after)
    is_cited = _CAPTIONED.search(phrase.before)
    return bool(is_run_in or is_cited) or not facts.is_prose(phrase.at.paragraph)


def names_a_body(phrase: Phrase, facts: Facts) -> bool:
    """The words may open a longer name: “Spill Prevention, Control and Recovery Regulations”."""
    if len(phrase.key) > 1 and phrase.key in facts.kinds:  # “any Governmental Authority”
        return False
    rest = _NAME_ON.match(phrase.after)
    words = [*phrase.undefined, phrase.words[-1], *([rest[1]] if rest else [])]
    return not stems_in("name-words").isdisjoint(map(stem, words))


def is_in_title(phrase: Phrase, facts: Facts) -> bool:
    before, after = _TITLE_BEFORE.search(phrase.before), _TITLE_AFTER.match(phrase.after)
    neighbours = [before[1]] if before else []
    if (owned := _OWNS_A_CAPITAL.match(phrase.after)) and stem(owned[1]) not in facts.first_words:
        neighbours.append(owned[1])  # “the People's Republic”
    if after:
        neighbours += [word for word in after[1].split()[:3] if word[0].isupper()][-1:]
    return any(
        (stem(word),) not in facts.terms and stem(word) not in facts.last_words
        for word in neighbours
    )


def is_name_ending(phrase: Phrase, facts: Facts) -> bool:
    is_ending = phrase.key[-1] in stems_in("name-endings") or phrase.words[-1] in _NAME_FORMS
    return len(phrase.key) > 1 and is_ending and phrase.key not in facts.kinds
