"""Tags each change, and sums it up plainly where that is sure: "30 days → 45 days"."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from stetline.comparison.result import Change
from stetline.contract.analysis import Contract
from stetline.document.model import OBJECT
from stetline.review.cosmetic import is_blank_lines, is_cosmetic_format, reads_the_same
from stetline.review.definitions import changed_terms
from stetline.review.matters.finding import matters_of
from stetline.review.mentions import Mention, Mentions
from stetline.review.sites import Site, Sites, text_of
from stetline.review.stale_references import renumbered
from stetline.review.tags import MINOR, Tag
from stetline.sentences.split_document import TextRange

# In a sentence that came or went whole, every party, "not" and citation is new, and none is news.
_OF_WHOLE_SENTENCES = (Tag.AMOUNT, Tag.TIME, Tag.OBLIGATION)
_SUMMED_UP = (Tag.AMOUNT, Tag.TIME, Tag.OBLIGATION, Tag.PARTY)
_DENYING = ("un", "in", "im", "ir", "il", "non", "non-", "dis")
_NO_DENIALS = frozenset({"voice", "come", "form", "port", "deed", "side", "sure", "close", "put"})
_OPPOSITES = re.compile(r"\b(in|ex)(clu[ds])")
_WORD = re.compile(r"[\w-]+")
_EDGE = 20  # characters on each side that complete the words that a change cuts into


class _Side(NamedTuple):
    """One version's share of a change."""

    found: list[TextRange]  # or the point at which the other version's text stands; or nothing
    mentions: list[Mention]
    text: str


class Tagger:
    def __init__(self, sites: Sites, old: Contract, new: Contract) -> None:
        self.sites, self.contracts = sites, (old, new)
        self._mentions = Mentions(old), Mentions(new)

    @cached_property
    def _defining(self) -> set[int]:
        return set[int]().union(*changed_terms(self.sites, *self.contracts).values())

    def tagged(self, index: int) -> Change:
        change, site = self.sites.diff.changes[index], self.sites[index]
        if change.kind == "format" and is_cosmetic_format(change):
            return replace(change, tags=(Tag.COSMETIC.value,))
        if is_blank_lines(change) and not any(at.paragraph.number for at in site.old + site.new):
            return replace(change, tags=change.tags or (Tag.COSMETIC.value,))
        if change.kind == "move" or change.tags or not (site.old or site.new):
            return change
        old, new = self._sides(site)
        if change.kind == "format" or old.text == new.text:
            tags, summary = set[Tag](), ""
        else:
            tags, summary = self._judged(site, old, new)
        if index in self._defining and not (tags and tags <= MINOR):
            tags.add(Tag.DEFINITION)
        if change.kind != "format" and old.text != new.text and not tags & MINOR:
            tags |= self._matters(old, new, is_measure=bool(tags & {Tag.AMOUNT, Tag.TIME}))
        if any(map(_holds_floating_object, site.old + site.new)):
            tags = tags - MINOR | {Tag.VISIBILITY}
        names = tuple(tag.value for tag in Tag if tag in tags)
        return replace(change, tags=names, summary=summary or change.summary)

    def _sides(self, site: Site) -> tuple[_Side, _Side]:
        """Both sides, widened to the whole of any mention that either cuts into."""
        found = [
            own or ([point] if point else [])
            for own, point in ((site.old, site.old_point), (site.new, site.new_point))
        ]
        left = right = 0
        for stretches, mentions in zip(found, self._mentions, strict=True):
            if stretches:
                first, last = stretches[0], stretches[-1]
                left = max([left, *(first.start - m.start for m in _within(mentions, first))])
                right = max([right, *(m.end - last.end for m in _within(mentions, last))])
        sides = []
        for stretches, mentions in zip(found, self._mentions, strict=True):
            met = [m for at in _widened(stretches, left, right) for m in _within(mentions, at)]
            sides.append(_Side(stretches, met, _text(stretches)))
        return sides[0], sides[1]

    def _judged(self, site: Site, old: _Side, new: _Side) -> tuple[set[Tag], str]:
        recased = self._terms(0, old) != self._terms(1, new)
        if _reads_the_same(old, new):
            return {Tag.DEFINITION if recased and old.text.strip() else Tag.COSMETIC}, ""
        tags = {tag for tag in Tag if _differ(tag, old.mentions, new.mentions)}
        if self._is_whole_sentence(site):
            return tags.intersection(_OF_WHOLE_SENTENCES), ""
        alone = _is_all_mentions(old) and _is_all_mentions(new)
        if Tag.REFERENCE in tags and self._is_renumbered(old, new):
            tags ^= {Tag.REFERENCE, Tag.RENUMBERING}
        if not alone or not (old.mentions and new.mentions) or self.sites.diff.is_of_transcripts:
            tags.discard(Tag.RENUMBERING)
        if _is_denied(old.text, new.text):
            tags.add(Tag.NEGATION)
        if recased and old.text.strip() and new.text.strip() and not tags:
            tags.add(Tag.DEFINITION)
        if not (alone and len(old.mentions) == len(new.mentions) == 1):
            return tags, ""
        before, after = old.mentions[0], new.mentions[0]
        if not tags and before.tag in (Tag.AMOUNT, Tag.TIME) and before.meaning == after.meaning:
            is_all = _beside_mentions(old).split() == _beside_mentions(new).split()
            return {Tag.COSMETIC} if is_all else set(), ""
        sure = before.tag == after.tag and after.tag in _SUMMED_UP and after.tag in tags
        words = before.plain, after.plain
        if not all(words):
            words = _written(before, old), _written(after, new)
        return tags, " ".join(" → ".join(words).split()) if sure else ""

    def _terms(self, version: int, side: _Side) -> list[str]:
        """The defined terms that a side's words are part of."""
        return sorted(
            use.term.name.casefold()
            for paragraph, start, end in side.found
            for use in self.contracts[version].uses_in(paragraph)
            if use.at.start < end and start < use.at.end
        )

    @cached_property
    def _names(self) -> list[set[str]]:
        return [{term.name.casefold() for term in each.terms} for each in self.contracts]

    def _matters(self, old: _Side, new: _Side, *, is_measure: bool) -> set[Tag]:
        was, now = (side.text.strip().casefold() for side in (old, new))
        before, after = self._names
        if was in before and was not in after and now in after and now not in before:
            return set()  # A term has another name, which alters no clause.
        return set(matters_of(self.contracts, (old.found, new.found), is_measure=is_measure))

    def _is_whole_sentence(self, site: Site) -> bool:
        if site.old and site.new:
            return False
        split = self.contracts[bool(site.new)].split
        return any(
            at.start <= start and end <= at.end + 1  # Its stop may be the one that was there.
            for at in site.old or site.new
            for start, end in split.sentences(at.paragraph)
        )

    def _is_renumbered(self, old: _Side, new: _Side) -> bool:
        """Whether every reference still leads to the clause that it led to."""
        before, after = (
            [m.reference for m in side.mentions if m.tag is Tag.REFERENCE] for side in (old, new)
        )
        return len(before) == len(after) and all(
            was
            and now
            and was.target
            and now.target
            and self.sites.successors.get(was.target.paragraph) is now.target.paragraph
            and renumbered(was, now.target) == now.number
            for was, now in zip(before, after, strict=True)
        )


def _holds_floating_object(at: TextRange) -> bool:
    """Whether it has an object outside the line of text, which can lie over words."""
    spans = at.paragraph.spans_within(at.start, at.end) if OBJECT in at.paragraph.text else ()
    return any(
        key == "obj.anchor" or stated == "absolute"
        for span in spans
        if span.inline
        for key, stated in span.inline.traits
    )


def _within(mentions: Mentions, at: TextRange) -> list[Mention]:
    """An empty stretch is within a mention only if it has letters of it on both sides."""
    return [m for m in mentions.around(at) if m.start < at.end and at.start < m.end]


def _widened(found: list[TextRange], left: int, right: int) -> list[TextRange]:
    found = list(found)
    if found:
        found[0] = found[0]._replace(start=max(found[0].start - left, 0))
        found[-1] = found[-1]._replace(end=found[-1].end + right)
    return found


def _text(found: Iterable[TextRange]) -> str:
    return "".join(text_of(at) + "¶" * (at.end > len(at.paragraph.text) > 0) for at in found)


def _written(mention: Mention, side: _Side) -> str:
    return side.found[0].paragraph.text[mention.start : mention.end]


def _reads_the_same(old: _Side, new: _Side) -> bool:
    """Compares them between the same neighbours, so that a lost space is seen to join words."""
    beside = new.found if new.text else old.found
    if not beside or OBJECT in old.text + new.text:
        return not (old.text + new.text)
    first, last = beside[0], beside[-1]
    before = first.paragraph.text[max(first.start - _EDGE, 0) : first.start]
    after = last.paragraph.text[last.end : last.end + _EDGE]
    return reads_the_same(before + old.text + after, before + new.text + after)


def _differ(tag: Tag, old: list[Mention], new: list[Mention]) -> bool:
    before, after = ([m for m in side if m.tag is tag] for side in (old, new))
    if not (before and after):
        return not all(mention.is_weak for mention in before + after)
    if tag is Tag.NEGATION:  # "No" for "not" denies as much.
        return len(before) != len(after)
    if tag is Tag.PARTY:  # Who does what to whom lies in the order.
        return [m.meaning for m in before] != [m.meaning for m in after]
    return Counter(m.meaning for m in before) != Counter(m.meaning for m in after)


def _is_all_mentions(side: _Side) -> bool:
    return len(side.found) == 1 and not any(map(str.isalnum, _beside_mentions(side)))


def _beside_mentions(side: _Side) -> str:
    paragraph, start, end = side.found[0]
    inside = {at for mention in side.mentions for at in range(mention.start, mention.end)}
    letters = enumerate(paragraph.text[start:end], start)
    return "".join(letter for at, letter in letters if at not in inside)


def _is_denied(old: str, new: str) -> bool:
    """Whether a word became its opposite, as "revocable" does with "irrevocable"."""
    before, after = (set(_WORD.findall(text.casefold())) for text in (old, new))
    gone, come = before - after, after - before
    for words, others in ((gone, come), (come, gone)):
        for word in words - _NO_DENIALS:
            flipped = _OPPOSITES.sub(r"ex\2", word)
            if len(word) > 3 and not others.isdisjoint([flipped, *(p + word for p in _DENYING)]):
                return True
    return False
