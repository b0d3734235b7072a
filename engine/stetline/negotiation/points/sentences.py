"""Gathers the changes that lie in one sentence."""

from collections.abc import Iterable, Iterator

from stetline.document.model import Paragraph
from stetline.review.sites import Sites, trimmed


def by_sentence(sites: Sites, indices: Iterable[int]) -> list[list[int]]:
    """Those that share a sentence in either version, in reading order."""
    sentences: list[list[int]] = []
    numbers: dict[tuple[Paragraph, int], int] = {}
    for index in sorted(indices):
        own = [] if is_whole_sentence(sites, index) else list(_sentences_of(sites, index))
        number = next((numbers[each] for each in own if each in numbers), len(sentences))
        if number == len(sentences):
            sentences.append([])
        sentences[number].append(index)
        numbers |= dict.fromkeys(own, number)
    return sentences


def is_whole_sentence(sites: Sites, index: int) -> bool:
    """Whether it adds or deletes sentences, and touches no other."""
    site = sites[index]
    if len(site.old + site.new) != 1:
        return False
    at = trimmed((site.old + site.new)[0])
    version = sites.diff.new if site.new else sites.diff.old
    return at.start < at.end and version.sentences_around(*at) == at[1:]


def _sentences_of(sites: Sites, index: int) -> Iterator[tuple[Paragraph, int]]:
    """The starts of the sentences in which the change begins and ends."""
    site, diff = sites[index], sites.diff
    sides = (site.new, site.new_point, diff.new), (site.old, site.old_point, diff.old)
    for found, point, version in sides:
        ends = found[:1] + found[-1:] or ([point] if point else [])
        for paragraph, start, end in map(trimmed, ends):
            for offset in (start, max(start, end - 1)):
                letter = min(offset, len(paragraph.text) - 1)
                yield paragraph, version.sentences_around(paragraph, letter, letter + 1)[0]
