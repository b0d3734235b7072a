"""Labels the phrases that are used as terms but have no definition, with the sentence decoder."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from stetline.contract.clauses.outline import Outline
from stetline.contract.terms.defined_terms import Term
from stetline.contract.terms.index import TermIndex, TermKey, key_of
from stetline.contract.terms.phrase_facts import Facts
from stetline.contract.terms.phrases import Phrase
from stetline.contract.terms.voters import VOTERS, PhraseVoter
from stetline.sentences.conditions import Booleans, Evidence
from stetline.sentences.decoder import BEGINS, CLOSED, FREE, OUTSIDE, Decoding
from stetline.sentences.explanation import Vote
from stetline.sentences.split_document import SplitDocument, TextRange
from stetline.sentences.voting import Tally, Voter
from stetline.sentences.weights import Weight, parse_weights
from stetline_resources import resource

# “The” and two capitals fall short of it, since names have those too. One more sign reaches it.
SURE_MARGIN = 2.25
# A product's or a firm's name recurs after “the” as well, and no list knows them all. So a phrase
# is sure only if it also has one of these, or if an unused definition may once have been its own.
_SIGNS_OF_A_TERM = (
    {"role"},
    {"term-ending"},
    {"twin"},
    {"recurs", "like-a-defined-term"},
    {"acts-or-owns", "like-a-defined-term"},
    {"recurs", "one-of-many"},
    {"constant", "thing-ending"},
)

_EXTENT = {
    "no-capital": ("No capital", "The word has no capital, or is part of a defined term."),
    "mid-phrase-start": ("Inside a phrase", "A term does not start after a capitalised word."),
    "mid-phrase-end": ("Inside a phrase", "A term does not end before a capitalised word."),
}


@dataclass(frozen=True, slots=True, eq=False)
class TermCandidate:
    """Words that are used as a term, and are not defined."""

    name: str
    key: TermKey
    at: TextRange  # of those labelled a term, the first that is sure, in its commonest spelling
    others: tuple[TextRange, ...]
    votes: tuple[Vote, ...]  # on `at`, the strongest first
    is_sure: bool  # or else it may as well be a name


def label_candidates(
    split: SplitDocument,
    outline: Outline,
    index: TermIndex,
    terms: Sequence[Term],
    phrases: Sequence[Phrase],
) -> list[TermCandidate]:
    """One for each term, in reading order."""
    if not phrases:
        return []
    facts = Facts(split.document, outline, index, (key_of(term.name) for term in terms), phrases)
    firsts = index.tokens[[phrase.match.first for phrase in phrases]]
    lasts = index.tokens[[phrase.match.end - 1 for phrase in phrases]]
    evidence = Evidence(split.tokens)
    ballots = _ballots(phrases, facts)

    def on_first_words(voter: PhraseVoter) -> Voter:
        flags = evidence.flags(firsts[ballots[voter.name]])
        return Voter(voter.name, voter.title, voter.reason, _fixed(flags))

    is_first, is_last = evidence.flags(firsts), evidence.flags(lasts)
    within = is_first.cumsum() - is_last.cumsum() + is_last > 0
    extent = _extent_voters(within, is_first, is_last)
    tally = Tally(evidence, [*extent, *map(on_first_words, VOTERS)], _weights())
    pins = np.where(within, FREE, CLOSED).astype(np.int8)  # spares the search outside phrases
    labelled = set(Decoding(tally.scores, pins).firsts.tolist())
    groups: dict[TermKey, list[Phrase]] = {}
    spellings = Counter(phrase.words for phrase in phrases)
    is_sure = tally.scores[BEGINS] - tally.scores[OUTSIDE] >= SURE_MARGIN
    rivals: dict[TermKey, list[tuple[Phrase, int]]] = {}
    for phrase, token in zip(phrases, firsts.tolist(), strict=True):
        groups.setdefault(phrase.key, []).append(phrase)
        if token in labelled:
            rivals.setdefault(phrase.key, []).append((phrase, token))
    chosen = {
        key: max(each, key=lambda rival: (bool(is_sure[rival[1]]), spellings[rival[0].words]))
        for key, each in rivals.items()
    }
    may_be_renamed = any(term.is_orphan for term in terms)
    candidates = []
    for key, (phrase, token) in chosen.items():
        others = tuple(other.at for other in groups[key] if other is not phrase)
        votes = tuple(vote for vote in tally.votes(token) if vote.voter not in _EXTENT)
        voters = {vote.voter for vote in votes}
        has_sign = any(map(voters.issuperset, _SIGNS_OF_A_TERM))
        is_term = bool(is_sure[token]) and (has_sign or ("recurs" in voters and may_be_renamed))
        candidates.append(TermCandidate(phrase.text, key, phrase.at, others, votes, is_term))
    return candidates


def _ballots(phrases: Sequence[Phrase], facts: Facts) -> dict[str, list[int]]:
    """The phrases that each voter votes on. Those against are not asked about one that has lost."""
    worth = {name: each.get("B", 0) - each.get("O", 0) for name, each in _weights().items()}
    capitals, *others = VOTERS
    ballots = {capitals.name: list(range(len(phrases)))}
    # A capital elsewhere shows nothing, so only the vote against capitals alone is cast on it.
    leads = {at: worth[capitals.name] for at, p in enumerate(phrases) if facts.is_in_prose(p)}
    for voter in sorted(others, key=lambda each: worth[each.name] < 0):
        if worth[voter.name] < 0:
            leads = {at: lead for at, lead in leads.items() if lead >= 0}
        ballots[voter.name] = [at for at in leads if voter.when(phrases[at], facts)]
        for at in ballots[voter.name]:
            leads[at] += worth[voter.name]
    return ballots


def _extent_voters(within: Booleans, is_first: Booleans, is_last: Booleans) -> Iterable[Voter]:
    conditions = ~within, within & ~is_first, within & ~is_last
    for (name, (title, reason)), flags in zip(_EXTENT.items(), conditions, strict=True):
        yield Voter(name, title, reason, _fixed(flags))


def _fixed(flags: Booleans) -> Callable[[Evidence], Booleans]:
    return lambda _: flags


@cache
def _weights() -> Mapping[str, Weight]:
    return parse_weights(resource("contract", "weights.txt").read_text(encoding="utf-8"))
