"""One word spelt in both the British and the American way: “colour” and “color”."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from stetline.contract.analysis import Contract
from stetline.contract.languages.dictionary import is_word
from stetline.proofreading.finding import LocatedFinding, RelatedPlace, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.token_places import place_of
from stetline.sentences.split_document import TextRange

# Each has the word's stem, and then its British or its American letters. Pairs that Britain uses
# for different things, such as “metre” and “meter”, are left out unless _IS_BRITISH_TOO tells.
_PATTERNS = (
    r"([a-z]{3,})(?:(our)|or)(?:s|ed|ing|abl[ey]|ite|hood)?",
    r"([a-z]{3,}[iy])(?:(s)|z)(?:e[sdr]?|ing|ations?|ational|able)",
    r"(cent|lit|fib|theat|calib)(?:(re)|er)s?",
    r"(defen|offen|preten)(?:(c)|s)es?",
    r"([a-z]{2,}[ae]l)(?:(l)|)(?:ed|ing)",
    r"(fulfil|enrol|instal|wil|skil)(?:()|l)(?:ments?|ful|fully|(?<=fil|ill)(?<!skill)(?<!will)s?)",
    r"(catalog|analog|dialog)(?:(ue)|)s?",
    r"(acknowledg|judg)(?:(e)|)ments?",
    r"(licen)(?:(c)|s)es?",
    r"(program)(?:(me)|)s?",
    r"(gr)(?:(e)|a)y",
    r"(m)(?:(ou)|o)ld(?:s|ed|ing)?",
    r"(alumin)(?:(i)|)um",
    r"(sul)(?:(ph)|f)ur",
)
_TWO_WAYS = re.compile("|".join(_PATTERNS))
# By what stands before them, the verb “license” and a computer's “program”.
_IS_BRITISH_TOO = {
    "licen": re.compile(r"(?<!\bthe )(?<!\ba )(?<!\bany )(?<!\bsuch )(?<!\bthis )(?<!ive )$"),
    "program": re.compile(r"\b(?:computer|software|application)s?\b[^.]*$"),
}
_OTHER_WORDS = ("analyses", "paralyses")  # plural nouns in both countries


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    """Only words in lower case count, since a name keeps its own spelling."""
    tokens = contract.split.tokens
    words = tokens.vocabulary.words()
    counts = np.bincount(tokens.ids, minlength=len(words))
    families: dict[tuple[int, str], dict[bool, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number in np.flatnonzero(counts).tolist():
        word = words[number]
        if (
            word.islower()
            and (match := _TWO_WAYS.fullmatch(word))
            and word not in _OTHER_WORDS
            and is_word(word)
        ):
            group, stem = next((n, each) for n, each in enumerate(match.groups(), 1) if each)
            families[group, stem][match[group + 1] is not None].append(number)
    for (_, stem), ways in families.items():
        if len(ways) == 2:
            british, american = (
                np.flatnonzero(np.isin(tokens.ids, ways[way])).tolist() for way in (True, False)
            )
            if american := [
                token for token in american if not _is_british_too(contract, stem, token)
            ]:
                rare, usual = sorted((british, american), key=lambda each: (len(each), -each[0]))
                places = [place_of(contract.split, token, token) for token in (usual[0], *rare)]
                yield _finding(contract, stem, *places)


def _is_british_too(contract: Contract, stem: str, token: int) -> bool:
    if stem not in _IS_BRITISH_TOO:
        return False
    paragraph, start, _ = place_of(contract.split, token, token)
    return bool(_IS_BRITISH_TOO[stem].search(paragraph.text[max(start - 60, 0) : start]))


def _finding(
    contract: Contract, stem: str, usual: TextRange, at: TextRange, *others: TextRange
) -> LocatedFinding:
    here, there = (each.paragraph.text[each.start : each.end] for each in (at, usual))
    return finding_at(
        contract,
        at,
        "mixed-spelling",
        Severity.NOTE,
        f"“{here}” and “{there}” mix British and American spelling.",
        subject=stem,
        evidence=[RelatedPlace("The other spelling", usual)],
        others=others,
    )
