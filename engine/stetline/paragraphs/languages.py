"""Which language a stretch of speech is in, and so which model reads it."""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby

import regex

from stetline.contract.languages.detection import reads_as_english

# A name or a quotation in another script is no change of language.
SHORTEST_RUN = 3  # sentences
# Languages that share an alphabet are told apart so many sentences at a time.
_BLOCK = 32
# English speech has about 0.2 of these words. A few words can lack them in any language.
# “I”, “to”, “we” and “for” are left out, being as common in Polish, Dutch or Danish.
_SPOKEN_SHARE, _ENOUGH_WORDS = 0.05, 40
_SPOKEN = frozenset(
    """
    the and that you it they she this what when where who why how did does were been would with
    from about not yes yeah right correct there but if your his know
    """.split()  # noqa: SIM905
)
_CHINESE = regex.compile(r"\p{Han}")
_OTHER_WORD = regex.compile(r"[^\P{L}\p{Han}]+")
# Japanese mixes Chinese characters with these.
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_CHARACTERS_TO_A_KANA = 4
# Thai, Lao, Burmese and Khmer have spaces between their clauses, but none between their words.
RUN_TOGETHER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_RUN_TOGETHER = regex.compile(f"[{RUN_TOGETHER}]")
_LETTERS_TO_A_WORD = 5


class SpokenLanguage(Enum):
    ENGLISH = "english"
    MANDARIN = "mandarin"
    OTHER = "other"


def language_of(text: str) -> SpokenLanguage:
    if _is_chinese(text):
        return SpokenLanguage.MANDARIN
    words = _OTHER_WORD.findall(text.lower())
    is_spoken = sum(word in _SPOKEN for word in words) >= _SPOKEN_SHARE * len(words)
    if (is_spoken or len(words) < _ENOUGH_WORDS) and reads_as_english(text):
        return SpokenLanguage.ENGLISH
    return SpokenLanguage.OTHER


def language_runs(sentences: Sequence[str]) -> Iterator[tuple[SpokenLanguage, slice]]:
    """Each stretch of sentences in one language."""
    for is_chinese, run in script_runs(sentences, SHORTEST_RUN):
        if is_chinese:
            yield SpokenLanguage.MANDARIN, run
            continue
        # The last block takes the remainder, which could be too short to judge.
        starts = range(run.start, max(run.stop - _BLOCK, run.start) + 1, _BLOCK)
        blocks = map(slice, starts, [*starts[1:], run.stop])
        for language, group in groupby(blocks, lambda at: language_of(" ".join(sentences[at]))):
            same = list(group)
            yield language, slice(same[0].start, same[-1].stop)


def script_runs(texts: Sequence[str], shortest: int) -> list[tuple[bool, slice]]:
    """Stretches that are Chinese, and that are not. One under `shortest` joins its neighbour."""
    if not texts:
        return []
    whole = " ".join(texts)
    kinds: list[bool] = []
    starts: list[int] = []
    if not (whole.isascii() or _is_japanese(whole)):
        start = 0
        for is_chinese, group in groupby(texts, _is_chinese):
            count = sum(1 for _ in group)
            if count >= shortest and kinds[-1:] != [is_chinese]:
                starts.append(start if kinds else 0)
                kinds.append(is_chinese)
            start += count
    if not kinds:
        return [(_is_chinese(whole), slice(0, len(texts)))]
    return list(zip(kinds, map(slice, starts, [*starts[1:], len(texts)]), strict=True))


def word_count(text: str) -> int:
    """Two Chinese or Japanese characters count as a word, as do five Thai letters."""
    if text.isascii():
        return text.count(" ") + 1
    wide = _count(_CHINESE, text) + _count(_KANA, text)
    return text.count(" ") + 1 + wide // 2 + _count(_RUN_TOGETHER, text) // _LETTERS_TO_A_WORD


def _is_chinese(text: str) -> bool:
    if text.isascii():
        return False
    return _count(_CHINESE, text) > _count(_OTHER_WORD, text) and not _is_japanese(text)


def _is_japanese(text: str) -> bool:
    return _CHARACTERS_TO_A_KANA * _count(_KANA, text) > _count(_CHINESE, text)


def _count(pattern: "regex.Pattern[str]", text: str) -> int:
    return pattern.subn("", text)[1]
