"""Paragraphs by length alone, for a language that no model has learned."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from stetline.paragraphs.languages import word_count

USUAL_LONGEST = 120  # words; at the usual threshold, a longer stretch is cut in two


def even_breaks(sentences: Sequence[str]) -> list[float]:
    """Halve the text again and again. A cut is the likelier, the more words it divides.

    So any threshold gives paragraphs of an even length.
    """
    words = list(accumulate(map(word_count, sentences), initial=0))
    probabilities = [1.0] * len(sentences)
    stretches = [(0, len(sentences))]
    while stretches:
        first, beyond = stretches.pop()
        if beyond - first > 1:
            middle = (words[first] + words[beyond]) / 2
            cut = bisect_left(words, middle, first + 1, beyond - 1)
            cut -= cut > first + 1 and middle - words[cut - 1] < words[cut] - middle
            length = words[beyond] - words[first]
            probabilities[cut - 1] = length / (length + USUAL_LONGEST)
            stretches += [(first, cut), (cut, beyond)]
    return probabilities
