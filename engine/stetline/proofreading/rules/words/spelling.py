"""A word that is in no dictionary, and is one typing error away from a word that is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.languages.detection import reads_as_english
from stetline.contract.languages.dictionary import (
    is_common,
    is_name,
    is_obscure,
    is_word,
    words_near,
)
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import place_of
from stetline.sentences.split_document import TextRange

# Nearly every shorter string is one edit from some word. A capital makes a name likely.
SHORTEST, SHORTEST_CAPITALISED, LONGEST = 3, 6, 30
HABIT = 4  # uses after which a spelling is taken to be meant
TERM_USES = 2  # of a capitalised word, before its near spelling is taken for a slip and not a name
SHORTEST_STEM = 4
LONG = 7  # letters, from which few words lie one letter apart by chance
_REACH = 60  # characters each side that show the word's language

_PREFIX = re.compile(
    "non|sub|pre|post|anti|inter|intra|multi|over|under|counter|cross|mis|un|re|co|de"
)
_SUFFIX = re.compile(
    r"""(?: (?<=ion|ing|nce|ude|nal) s | (?<!n) ness | (?<!e) ability | (?<=[cgs]e) able
          | (?<=less) ly ) $""",
    re.VERBOSE,
)
_PERSON = re.compile(r"(\w{3,}[^e])ees?")
_ADDRESS = re.compile(r"[@_\\{}<>=]|^/|://|www\.|\w\.\w|\w\[|\w\(\w+\)\w")
_OPENS_SENTENCE = re.compile(r"(?:^|[.:)]\s+)$")
_RUNS_ON = re.compile(r",?\s+[a-z]")
_IN_PROSE = re.compile(r"\b(?:[a-z]+|The),?\s+(?:[A-Z][a-z]+\s+){0,3}$")
_FIRST_NAME = re.compile(r"\b(?:([A-Z][a-z]+)|(Mr|Mrs|Ms|Dr)\.?) $")
_BEFORE_PERSON = re.compile(r"\b(?:to|by|with|from|is|be|contact|through|attention of) $")
_NAME_AFTER = re.compile(r" ([A-Z][a-z]+)")
_LETTERS = re.compile(r"[^\W\d_]+")
_DOUBLED = re.compile(r"(.)(?=\1)")
_VOWELS = str.maketrans("eiou", "aaaa")
_ENDING = re.compile(r"\((?:y|ies|e?s|e?d)\)")
_LATIN_BEFORE = re.compile(r"\b(?:pro|ex|de|ad|inter|ipso|prima|bona|sui|ultra)\s+$")
_NUMERAL = re.compile(r"[ivxlc]+|(.)\1+")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    tokens = contract.split.tokens
    counts = np.bincount(tokens.ids, minlength=len(tokens.vocabulary)).tolist()
    forms = Counter(dict(zip(tokens.vocabulary.words(), counts, strict=True)))
    uses, numbers = Counter[str](), defaultdict[str, list[int]](list)
    for number, word in enumerate(tokens.vocabulary.words()):
        if word.isalpha() and counts[number]:
            uses[word.lower()] += counts[number]
            if word.isascii() and (word[1:].islower() or word.isupper()):
                numbers[word.lower()].append(number)
    personal = {word.lower() for word in options.personal_words}
    suspects = {
        word: meant
        for word in numbers
        if word not in personal and uses[word] < HABIT and (meant := _meant(word, uses))
    }
    places = defaultdict[str, list[TextRange]](list)
    wanted = [number for word in suspects for number in numbers[word]]
    for token in np.flatnonzero(np.isin(tokens.ids, wanted)).tolist():
        at = place_of(contract.split, token, token)
        word = at.paragraph.text[at.start : at.end]
        if _is_slip(at) and (word.islower() or _is_no_name(at, suspects[word.lower()][0], forms)):
            places[word.lower()].append(at)
    for word, (first, *others) in places.items():
        severity = Severity.WARNING if _is_sure(word, suspects[word], uses) else Severity.NOTE
        yield _finding(contract, first, others, suspects[word], severity)


def _is_sure(word: str, meant: list[str], uses: Counter[str]) -> bool:
    """No dictionary has every word of every trade, so being outside it is not enough.

    The slip is of a kind that only typing makes, or the word that was meant is in the document
    or is a long and common one.
    """
    if len(word) > SHORTEST and any(_is_sure_slip(word, each) for each in meant):
        return True
    alike = (each for each in meant if each[0] == word[0])
    is_known = any(uses[each] or (len(word) > LONG and is_common(each)) for each in alike)
    return is_known and uses[word] < HABIT - 1 and not _is_built_of_words(word)


def _meant(word: str, uses: Counter[str]) -> list[str]:
    """The likeliest words one edit away. Those that the document itself uses come before all."""
    if not SHORTEST <= len(word) <= LONGEST or is_word(word) or _NUMERAL.fullmatch(word):
        return []
    near = [] if is_name(word) else sorted(words_near(word))
    used = sorted((each for each in near if uses[each]), key=lambda each: -uses[each])
    if len(word) == SHORTEST:
        return [each for each in used if _is_likely_slip(word, each)]
    if _is_coined(word, used):
        return []
    # An obscure word stands, unless it is a letter off inside a word that is in steady use.
    rivals = [each for each in used if uses[each] >= HABIT and each[-2:] == word[-2:]]
    if near and not rivals and is_obscure(word):
        return []
    slips = [each for each in near if _is_likely_slip(word, each)]
    return used or [
        each
        for each in slips
        if is_common(each) or (len(word) >= LONG and _is_sure_slip(word, each))
    ]


def _is_sure_slip(typed: str, word: str) -> bool:
    """Two letters are swapped, or one is wrongly single or double."""
    return sorted(typed) == sorted(word) or _DOUBLED.sub("", typed) == _DOUBLED.sub("", word)


def _is_likely_slip(typed: str, word: str) -> bool:
    """Trade words and names often lie a letter from some word, but seldom in these ways."""
    if _is_sure_slip(typed, word):
        return True
    if typed[0] != word[0] or _is_built_of_words(typed):
        return False
    if len(typed) >= LONG:
        return True
    is_other_vowel = typed.translate(_VOWELS) == word.translate(_VOWELS)
    return len(typed) == LONG - 1 and (len(typed) < len(word) or is_other_vowel)


def _is_built_of_words(word: str) -> bool:
    """“hotspot”, “skillsets”, “imagers”"""
    if word.endswith(("er", "ers")) and is_common(word.removesuffix("s")[:-1]):
        return True
    halves = ((word[:at], word[at:]) for at in range(SHORTEST, len(word) - SHORTEST))
    return any(is_common(a) and is_common(b) and b not in ("able", "ally") for a, b in halves)


def _is_coined(word: str, used: list[str]) -> bool:
    """Lawyers make words freely: "unwaived", "nonuse", "guidances", "novatee"."""
    prefix, suffix = _PREFIX.match(word), _SUFFIX.search(word)
    if suffix and len(stem := word[: suffix.start()]) >= SHORTEST_STEM and is_word(stem):
        return True
    if (person := _PERSON.fullmatch(word)) and is_word(f"{person[1]}ed"):
        return True
    stem = word[prefix.end() :] if prefix and not used else ""
    return len(stem) >= (SHORTEST if word.startswith("non") else SHORTEST_STEM) and is_word(stem)


def _is_no_name(at: TextRange, meant: str, forms: Counter[str]) -> bool:
    """A word with a capital is a slip only for one that the document itself uses."""
    text = at.paragraph.text
    word, start = text[at.start : at.end], max(at.start - _REACH, 0)
    if len(word) < SHORTEST_CAPITALISED:
        return False
    if (first := _FIRST_NAME.search(text, start, at.start)) and (
        first[2] or not is_word(first[1].lower())
    ):
        return False
    is_new = first and forms[first[1]] + forms[first[1].lower()] == 1
    if first and is_new and _BEFORE_PERSON.search(text, start, first.start()):
        return False  # “to Grace Pearson”, whose first name is also a word
    if word.istitle() and (name := _NAME_AFTER.match(text, at.end)) and is_name(name[1].lower()):
        return False  # “Telekom Malaysia”
    if word.isupper() or _OPENS_SENTENCE.search(text, start, at.start):
        is_prose = word.isupper() or _RUNS_ON.match(text, at.end)
        if is_prose and forms[meant] + forms[meant.capitalize()] + forms[meant.upper()]:
            return True
    return forms[meant.capitalize()] >= TERM_USES and bool(_IN_PROSE.search(text, start, at.start))


def _is_slip(at: TextRange) -> bool:
    text = at.paragraph.text
    word = text[at.start : at.end]
    before, after = text[max(at.start - _REACH, 0) : at.start], text[at.end : at.end + _REACH]
    whole = re.split(r"\s", before)[-1] + word + re.split(r"\s", after)[0]
    if _ADDRESS.search(whole) or after.startswith(("’t", "'t")):
        return False
    if (before.endswith(("(", "/")) and before[-2:-1].isalpha()) or _ENDING.match(after):
        return False  # "part(y)(ies)"
    if _ENDING.match(before[-1:] + word + after) or after.startswith(("...", "…")):
        return False
    if _LATIN_BEFORE.search(before):
        return False
    if (
        len(word) <= SHORTEST_STEM
        and after.startswith((".", "-"))
        and after[1:3].strip()[:1].islower()
    ):
        return False  # an abbreviation or a prefix
    if before.endswith("-") and word.endswith("s") and is_word(word[:-1].lower()):
        return False  # the plural of a compound: “pop-unders”
    # A word that a line's end or a conversion broke in two.
    previous, following = _LETTERS.findall(before)[-1:], _LETTERS.findall(after)[:1]
    joined = [half + word for half in previous] + [word + half for half in following]
    if "-" in before[-2:] + after[:1] and any(is_word(each.lower()) for each in joined):
        return False
    return reads_as_english(before + word + after)


def _finding(
    contract: Contract, at: TextRange, others: list[TextRange], meant: list[str], severity: Severity
) -> LocatedFinding:
    word = at.paragraph.text[at.start : at.end]
    case = str.upper if word.isupper() else str.lower if word.islower() else str.capitalize
    guesses = " or ".join(f"“{case(each)}”" for each in meant[:3])
    return finding_at(
        contract,
        at,
        "spelling",
        severity,
        f"“{word}” is not in the dictionary. Is it {guesses}?",
        subject=word.lower(),
        others=others,
        fix=Fix(at.start, at.end, case(meant[0])) if len(meant) == 1 else None,
    )
