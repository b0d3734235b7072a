"""Makes words and figures agree, where our answer altered only one of them."""

import re

from stetline.contract.facts.amounts import Amount, Number
from stetline.contract.languages.number_words import NUMBER_WORDS, SCALES
from stetline.negotiation.consequences.resulting_text import ResultingText
from stetline.numbering.numerals import spell
from stetline.proofreading.finding import Fix
from stetline.sentences.split_document import TextRange

_FIGURES = re.compile(r"(?<![\d.,])\d{1,3}(?:(?:,\d{3})*|\d*)(?![\d,]|\.\d*[1-9])")


def agreeing(amount: Amount, result: ResultingText) -> Fix | None:
    """The half that we left follows the one that we altered. Only whole numbers are rewritten."""
    words, figures, text = amount.words, amount.figures, amount.paragraph.text
    in_words, in_figures = (_is_ours(amount, half, result) for half in (words, figures))
    value = words.value if in_words else figures.value
    if in_words == in_figures or value.denominator > 1 or words.value == figures.value:
        return None
    if in_words:
        found = _FIGURES.search(text, figures.start, figures.end)
        if found is None or int(found[0].replace(",", "")) != figures.value:
            return None
        is_grouped = "," in found[0] or figures.value < 1000
        return Fix(*found.span(), f"{int(value):,}" if is_grouped else str(value))
    written = text[words.start : words.end]
    is_whole = set(re.findall(r"\w+", written.lower())) <= NUMBER_WORDS | {"and"}
    if not is_whole or not 0 < value < 1000 * max(SCALES.values()):
        return None
    return Fix(words.start, words.end, _cased(_in_words(int(value)), written))


def _is_ours(amount: Amount, half: Number, result: ResultingText) -> bool:
    """Whether any of it is our wording, or the original's that we put back."""
    at = TextRange(amount.paragraph, half.start, half.end)
    return not all(map(result.is_theirs, result.sources_of(at)))


def _in_words(value: int) -> str:
    parts = []
    for name, size in (*reversed(SCALES.items()), ("", 1)):
        count, value = divmod(value, size)
        parts += [spell(count, "cardinalText").lower(), name] if count else []
    return " ".join(parts).strip()


def _cased(words: str, like: str) -> str:
    if like.isupper():
        return words.upper()
    if like[0].isupper():
        return words.title() if like.istitle() and " " in like else words.capitalize()
    return words
