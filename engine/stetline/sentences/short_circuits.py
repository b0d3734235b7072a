"""The user's rules as voters, which short-circuit the vote wherever their words occur."""

from collections.abc import Iterable, Iterator

import numpy as np

from stetline.sentences.conditions import (
    Condition,
    Evidence,
    after,
    at_tokens,
    before,
)
from stetline.sentences.features import AFTER_INNER_DOT, OPENER, PARAGRAPH_MARK, WORD
from stetline.sentences.layout import BLANK_LINE_FOLLOWS, PARAGRAPH_END
from stetline.sentences.marks import DOT, STOP, marked_evidence
from stetline.sentences.rules import LONGEST_SIDE, RuleKind, SentenceRule, with_rules
from stetline.sentences.voting import Voter
from stetline.tokens.tokenizer import Integers, tokenize

_REACH = 8  # tokens that a rule looks through on one side, to find a whole word
_SCORE = 10.0  # Any score would decide. This one stands out beside the voters' usual scores.
_INSIDE_A_WORD = AFTER_INNER_DOT | after(AFTER_INNER_DOT)
_SENTENCE_FOLLOWS = after(OPENER) | BLANK_LINE_FOLLOWS | PARAGRAPH_END


def rule_voters(rules: Iterable[SentenceRule]) -> Iterator[Voter]:
    for rule in with_rules((), rules):
        name, place = f"rule: {rule}", _place(rule)
        if rule.kind is not RuleKind.ABBREVIATION:
            label = "L" if rule.kind is RuleKind.SPLIT else "I"
            yield Voter(name, "Your rule", f"{rule}.", place, {label: _SCORE}, priority=2)
            continue
        place &= DOT
        inner = place & ~_SENTENCE_FOLLOWS
        yield Voter(name, "Your rule", f"{rule}.", inner, {"abbreviation": _SCORE}, priority=1)
        yield Voter(
            f"{name}, at an end",
            "Your rule",
            f"{rule}, but what follows starts afresh, so its dot may end the sentence too.",
            place & _SENTENCE_FOLLOWS,
            {"abbreviation-may-end": _SCORE},
        )


def rules_for(evidence: Evidence, token: int) -> tuple[SentenceRule, ...]:
    """The rules that could be made at this token. None can move a paragraph's end."""
    if PARAGRAPH_END(evidence)[token]:
        return ()
    mark, word, inside = PARAGRAPH_MARK(evidence), WORD(evidence), _INSIDE_A_WORD(evidence)
    words = [evidence.words[each] for each in evidence.ids[token + 1 : token + _REACH]]
    first = token - 1 if STOP(evidence)[token] and token and not mark[token - 1] else token
    while first > max(token - _REACH, 0) and not mark[first - 1]:
        if evidence.words[evidence.ids[first]][0].isalnum() and not inside[first]:
            break
        first -= 1
    last = token + 1
    for each in words:
        if each[0].isalnum() or mark[last + 1]:
            break
        last += 1
    left = evidence.text[evidence.starts[first] : evidence.tokens.ends[evidence.heads[token]]]
    right = evidence.text[evidence.starts[token + 1] : evidence.ends[last]]
    left, right = " ".join(left.split()), " ".join(right.split())
    if max(len(left), len(right)) > LONGEST_SIDE:
        return ()
    rules = [SentenceRule(RuleKind.SPLIT, left, right), SentenceRule(RuleKind.JOIN, left, right)]
    if DOT(evidence)[token] and word[first] and word[token - 1] and " " not in left:
        rules.append(SentenceRule(RuleKind.ABBREVIATION, left))
    return tuple(rules)


def _words(text: str) -> list[str]:
    evidence = marked_evidence(tokenize([text]))
    return [evidence.words[each] for each in evidence.ids[:-1]]


def _place(rule: SentenceRule) -> Condition:
    left, right = _words(rule.before), _words(rule.after)

    def find(evidence: Evidence) -> Integers:
        wanted = [evidence.tokens.vocabulary.get(each) for each in (*left, *right)]
        if None in wanted:
            return evidence.heads[:0]
        firsts = np.flatnonzero(evidence.ids[: max(len(evidence) - len(wanted), 0)] == wanted[0])
        for distance, each in enumerate(wanted):
            firsts = firsts[evidence.ids[firsts + distance] == each]
        return firsts + len(left) - 1

    # The “S.” of a rule is not the end of “U.S.”.
    return at_tokens(find) & ~before(AFTER_INNER_DOT, len(left) - 1)
