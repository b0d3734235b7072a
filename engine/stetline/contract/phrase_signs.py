"""The signs, round a phrase and in the whole document, that tell a term from a name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice

import regex

from stetline.contract.definitions import quoted_names
from stetline.contract.dictionary import is_common, is_name, is_word
from stetline.contract.outline import CONTENTS, Outline
from stetline.contract.phrases import Phrase
from stetline.contract.term_index import Key, TermIndex, key_of, root, stem
from stetline.contract.word_lists import stems_in
from stetline.document.model import Document, Paragraph

RECURRENCES = 3  # in prose; a slip of the shift key is seldom made so often
PROSE_WORDS = 4  # in lower case, little words aside; a heading or an address has fewer
LONGEST_TERM = 4  # words; longer terms exist, but longer titles are commoner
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
            | within\s+the\s+meaning)
      | \(?(?:dated|attached|published|issued\s+by)\b | [®™] | \((?:R|TM|SM)\)
      | (?:Inc|LLC|L\.P|Ltd|N\.A)\b
    )""",
    regex.VERBOSE,
)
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
_TITLE_BEFORE = regex.compile(
    r"(\p{Lu}[\w-]*)(?:\s+(?:and|&|for|on|of)(?:\s+the)?\s+|/)$", regex.REVERSE
)
_TITLE_AFTER = regex.compile(r"(?:,?\s+(?:and|&|for|on|of)(?:\s+the)?\s+|/|,\s+)(\p{Lu}[\w -]*)")
_LABEL_END = regex.compile(r"\s*(?:$|[:.\t\n]|[-–—]\s)")
# A short sentence has a verb, and an item that goes on with one ends in a semicolon.
_SHORT_PROSE = regex.compile(r"\b(?:shall|will|must|may|is|are)\b|;(?:\s+(?:and|or))?\s*$")
_LOWER_CASE_WORD = regex.compile(r"(?<![\w-])(?!and|the|for|with|from)\p{Ll}{3,}")


class Facts:
    """What the whole document says about its phrases."""

    def __init__(
        self,
        document: Document,
        outline: Outline,
        index: TermIndex,
        terms: Iterable[Key],
        phrases: Sequence[Phrase],
    ) -> None:
        self.index, self.outline, self.terms = index, outline, set(terms)
        self.last_words = {key[-1] for key in self.terms if len(key) > 1}
        self.roots = {root(key) for key in self.terms}
        self.is_prose = cache(self._is_prose)
        in_prose = (p for p in phrases if not p.opens_sentence and self.is_prose(p.at.paragraph))
        self.counts = Counter(phrase.key for phrase in in_prose)
        self.headings, self.labels, self.quoted = set[Key](), set[Key](), set[Key]()
        for paragraph in document.paragraphs:
            self.quoted.update(key_of(match["name"]) for match in quoted_names(paragraph.text))
        for phrase in phrases:
            if phrase.opens_sentence and _LABEL_END.match(phrase.after):
                self.headings.add(phrase.key)
                if _is_label(phrase, outline):
                    self.labels.update((phrase.key, phrase.key[:-1]))
        self.explained = {phrase.key for phrase in phrases if _EXPLAINED.match(phrase.after)}
        # After a phrase that is in constant use, brackets name something else in the sentence.
        self.explained.update(
            phrase.key
            for phrase in phrases
            if _RENAMED.match(phrase.after) and self.counts[phrase.key] <= RECURRENCES
        )

    def _is_prose(self, paragraph: Paragraph) -> bool:
        words = list(islice(_LOWER_CASE_WORD.finditer(paragraph.text), PROSE_WORDS))
        is_sentence = len(words) == PROSE_WORDS or _SHORT_PROSE.search(paragraph.text)
        return bool(is_sentence) and self.outline[paragraph].clause != CONTENTS


def _is_label(phrase: Phrase, outline: Outline) -> bool:
    """It is a row's label, or a line to itself, or stands before a colon."""
    place = outline[phrase.at.paragraph]
    return not place.number and not phrase.before.strip() and phrase.after.strip()[:1] in ("", ":")


@lru_cache(maxsize=1 << 15)
def is_ordinary(word: str) -> bool:
    word = word.lower()
    cuts = range(SHORTEST_PART + 1, min(len(word) - SHORTEST_PART, LONGEST_PART) + 1)
    is_compound = (is_common(word[:at]) and is_common(word[at:]) for at in cuts)
    return is_word(word) or (not is_name(word) and any(is_compound))


def is_in_heading(phrase: Phrase, facts: Facts) -> bool:
    is_run_in = _HEADING_SO_FAR.search(phrase.before) and _HEADING_ON.match(phrase.after)
    is_cited = _CAPTIONED.search(phrase.before)
    return bool(is_run_in or is_cited) or not facts.is_prose(phrase.at.paragraph)


def names_a_body(phrase: Phrase, _: Facts) -> bool:
    """The words may open a longer name: “Spill Prevention, Control and Recovery Regulations”."""
    rest = _NAME_ON.match(phrase.after)
    words = [*phrase.undefined, phrase.words[-1], *([rest[1]] if rest else [])]
    return not stems_in("name-words").isdisjoint(map(stem, words))


def is_in_title(phrase: Phrase, facts: Facts) -> bool:
    before, after = _TITLE_BEFORE.search(phrase.before), _TITLE_AFTER.match(phrase.after)
    neighbours = [before[1]] if before else []
    if after:
        neighbours += [word for word in after[1].split()[:3] if word[0].isupper()][-1:]
    return any(
        (stem(word),) not in facts.terms and stem(word) not in facts.last_words
        for word in neighbours
    )


def is_name_ending(phrase: Phrase, _: Facts) -> bool:
    is_ending = phrase.key[-1] in stems_in("name-endings") or phrase.words[-1] == "Terms"
    return len(phrase.key) > 1 and is_ending
