"""The signs round a phrase that tell a term from a name."""

from functools import lru_cache

import regex

from stetline.contract.languages.dictionary import is_common, is_name, is_word
from stetline.contract.terms.index import stem
from stetline.contract.terms.phrase_facts import (
    INTRODUCED,
    Facts,
    is_usually_defined,
    setting_of,
    skeletons_of,
)
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.word_lists import stems_in

CONSTANT = 6  # uses, which outweigh one heading or one stray sign of a name
LONGEST_TERM = 4  # words; longer terms exist, but longer titles are commoner
SHORTEST_PART, LONGEST_PART = 3, 15  # letters in each half of a compound such as “Clawback”

DETERMINER = regex.compile(
    r"""(?: \b(?i:the|an?|any|each|such|all|every|no|its|their|other|relevant|applicable)
          | (?<=\p{Ll}\s+\(?)\d{1,2}\)? | \w[’']s )\s+$""",
    regex.VERBOSE | regex.REVERSE,
)
ACTS = regex.compile(r"[’']s\b|\s+(?:shall|will|must|may|agrees)\b")
NUMBERED = regex.compile(
    r"\s*(?:[Nn]o\b\.?\s*\d|No\.|#|\(?\d+(?![\d)]| (?:\w+ )?[Dd]ays)|[A-Z]\b|[IVX]+\b)"
)
_FILING_LEGEND = regex.compile(
    r"(?i)confidential\s+treatment|competitive(?:ly)?\s+harm|publicly\s+disclosed|filed\s+separately"
)
_OWNS_A_CAPITAL = regex.compile(r"[’']s?\s+(\p{Lu}\p{Ll}+)")
_AFTER_FIGURE = regex.compile(r"\d\)?[\s-]+$", regex.REVERSE)
# The other number of each ends terms: “Renewal Term”, “Support Services”.
_NAME_FORMS = ("Terms", "Service")
_SOURCE_BEFORE = regex.compile(
    r"\b(?:described|set\s+(?:out|forth)|specified|listed|contained)\s+(?:in|on)\s+(?:the|its)\s+$",
    regex.REVERSE,
)
_FIGURES = ("Price", "Prices", "Rate", "Rates", "Yield", "Tariff", "Average")
_MARKET_WORDS = frozenset(
    """Spot Futures Hub Crude Bullion Gold Silver Copper Metal Pump Rack Wholesale Producer Prime
    Overnight Interbank Lending Refinancing Repo Swap Treasury Gilt Federal Fed Sterling Euro
    Official National Central""".split()  # noqa: SIM905
)
_PUBLISHED_AFTER = regex.compile(
    r"[^.;]{0,50}?\b(?:publishe[sd]|quoted|posted|(?:reported|printed)\s+(?:by|in))\b"
)
_PUBLISHED_BEFORE = regex.compile(r"\b(?:published|quoted|posted|official)\s+$", regex.REVERSE)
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


@lru_cache(maxsize=1 << 15)
def is_ordinary(word: str) -> bool:
    word = word.lower()
    cuts = range(SHORTEST_PART + 1, min(len(word) - SHORTEST_PART, LONGEST_PART) + 1)
    is_compound = (is_common(word[:at]) and is_common(word[at:]) for at in cuts)
    return is_word(word) or (not is_name(word) and any(is_compound))


def is_owned_by_a_name(phrase: Phrase, facts: Facts) -> bool:
    """“Moody's Investors Service”, but not “the Buyer's Site Manager”."""
    if not (owner := _OWNER.search(phrase.before)):
        return False
    word = stem(owner[1])
    return (word,) not in facts.terms and word not in facts.last_words | stems_in("roles")


def is_a_twin(phrase: Phrase, facts: Facts) -> bool:
    """It has a defined term's words in another order, or all but one of a long term's."""
    return frozenset(phrase.key) in facts.word_sets or (
        len(phrase.key) > 2 and not facts.skeletons.isdisjoint(skeletons_of(phrase.key))
    )


def is_a_partys_own(phrase: Phrase, facts: Facts) -> bool:
    """“the Seller's Export Desk”"""
    return facts.is_rare(phrase) and bool(_OWNER.search(phrase.before))


def is_introduced(phrase: Phrase, facts: Facts) -> bool:
    """“A” brings in something new, whereas “the” takes a definition for granted."""
    return facts.is_rare(phrase) and bool(INTRODUCED.search(phrase.before))


def explains_itself(phrase: Phrase, facts: Facts) -> bool:
    """“the Delivery Date”, where delivery is discussed. A precedent leaves words that are new."""
    is_plain = all(word.lower() in facts.index.lower_case for word in phrase.words)
    return is_plain and len(phrase.key) > 1 and facts.is_rare(phrase)


def is_in_legend(phrase: Phrase, facts: Facts) -> bool:
    is_repeated = facts.settings[setting_of(phrase)] >= max(CONSTANT, facts.counts[phrase.key])
    return is_repeated or bool(_FILING_LEGEND.search(phrase.before + phrase.text + phrase.after))


def names_a_source(phrase: Phrase, facts: Facts) -> bool:
    return facts.is_rare(phrase) and bool(_SOURCE_BEFORE.search(phrase.before))


def is_published(phrase: Phrase, facts: Facts) -> bool:
    """“the Henry Hub Spot Price”, “the Diesel Pump Price that the ministry publishes”"""
    if phrase.words[-1] not in _FIGURES or len(phrase.key) < 2:
        return False
    is_of_a_market = len(phrase.key) > 2 and not _MARKET_WORDS.isdisjoint(phrase.undefined)
    is_sourced = _PUBLISHED_AFTER.match(phrase.after) or _PUBLISHED_BEFORE.search(phrase.before)
    return bool(is_sourced or (is_of_a_market and phrase.key not in facts.kinds))


def is_numbered(phrase: Phrase, _: Facts) -> bool:
    is_counted = len(phrase.key) > 1 and phrase.words[-1].lower() in ("one", "two", "three", "four")
    return is_counted or bool(NUMBERED.match(phrase.after))


def is_a_measure(phrase: Phrase, _: Facts) -> bool:
    """“a 3 Year Term”"""
    return phrase.key[0] in _UNITS and bool(_AFTER_FIGURE.search(phrase.before))


def is_in_heading(phrase: Phrase, _: Facts) -> bool:
    is_run_in = _HEADING_SO_FAR.search(phrase.before) and _HEADING_ON.match(phrase.after)
    is_cited = _CAPTIONED.search(phrase.before)
    return bool(is_run_in or is_cited)


def names_a_body(phrase: Phrase, facts: Facts) -> bool:
    """The words may open a longer name: “Spill Prevention, Control and Recovery Regulations”."""
    if len(phrase.key) > 1 and phrase.key in facts.kinds:  # “any Governmental Authority”
        return False
    if phrase.words[-1] == "Terms" and phrase.after.startswith(" and Conditions"):
        return True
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


def ends_unlike_a_term(phrase: Phrase, facts: Facts) -> bool:
    if len(phrase.key) == 1 or is_usually_defined(phrase) or phrase.key in facts.kinds:
        return False
    if facts.counts[phrase.key] >= CONSTANT:
        return False
    last = phrase.key[-1]
    is_listed = any(last in stems_in(name) for name in ("term-endings", "thing-endings", "roles"))
    return not is_listed and last not in facts.last_words and (last,) not in facts.terms


def is_name_ending(phrase: Phrase, facts: Facts) -> bool:
    is_ending = phrase.key[-1] in stems_in("name-endings") or phrase.words[-1] in _NAME_FORMS
    return len(phrase.key) > 1 and is_ending and phrase.key not in facts.kinds
