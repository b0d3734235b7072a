"""The signature blocks: who signs, under what name and in what role."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stetline.contract.facts.parties import Company, Party, PartyMention, PartyMentions
from stetline.contract.facts.running_text import RunningText
from stetline.sentences.split_document import TextRange

REACH = 220  # characters round a line to sign on that belong to its block

_MARK = re.compile(
    r"""B[yY]\s?[:_] | /s/ | Signature\s?[:_] | Per:
      | (?:S(?:igned|IGNED)|E(?:xecuted|XECUTED)) (?i:(?:,?\s(?:as\sa\sdeed|sealed|and\sdelivered))*
        \s+(?:by|for|on\sbehalf))
      | F(?:or\sand\son\sbehalf|OR\sAND\sON\sBEHALF)
      | \n[ \t]*_{8}""",
    re.VERBOSE,
)
_PROSE_ENDS = re.compile(r"\b(?!(?:Inc|Corp|Ltd|inc)\b)[A-Za-z][a-z]{2,}[)”\"]{0,2}\.\s")
_PROSE = re.compile(r"\b(?:shall|will|must|may|is|are|has|have|WITNESS)\b")
_SIGNS_FOR_ANOTHER = re.compile(r"(?:\bB[yY]\s?:|Source:|\bof|\bto|c/o)\s*$")
_ATTESTS = re.compile(
    r"\b(?:signed|executed|witness\s+whereof|and\s+on\s+behalf)\b|/s/", re.IGNORECASE
)
_FOR = re.compile(r"\b(?:behalf\s+of|for|by)[\s)]*$", re.IGNORECASE)
_JOINS = re.compile(
    r"""(?: [\s,.:()"“”–—-] | as | the | (?-i:by)(?!\s?:) | acting | in\sits\scapacity
          | (?:for\sand\s)?on\sbehalf\sof
          | an?\s[\w\ ]{1,40}?(?:corporation|company|partnership) ){0,16}""",
    re.VERBOSE | re.IGNORECASE,
)


class SignedRole(NamedTuple):
    signer: Party
    at: TextRange  # the role
    holder: Party  # whose role it is


class Signatures(NamedTuple):
    blocks: tuple[tuple[int, int], ...]  # spans of the running text
    signers: tuple[Company, ...]  # the companies that the blocks are headed with
    named: dict[Party, TextRange]  # where a block first names a party, in full or not
    present: frozenset[Party]  # those, and others whose names' words are all near a block
    roles: tuple[SignedRole, ...]
    # Listed parties that no block names in full, each with the company of a like name that signs.
    misnamed: dict[Company, Party]
    is_attested: bool  # words such as “signed” or “in witness whereof” stand by a block

    def before(self, offset: int) -> int:
        """How many runs of signatures come before; each ends a contract or an attached form."""
        return bisect_right(self.blocks, offset, key=lambda block: block[0])


def find_signatures(
    body: RunningText, companies: Sequence[Company], parties: Sequence[Party], names: PartyMentions
) -> Signatures:
    blocks, text = tuple(_blocks(body.text)), body.text
    signers = []
    for company in companies:
        start, end = body.span(company.at)
        latest = bisect_right(blocks, start, key=lambda block: block[0]) - 1
        if latest >= 0 and start < blocks[latest][1] and _heads_a_block(text, start, end):
            signers.append(company)
    named: dict[Party, TextRange] = {}
    roles: list[SignedRole] = []
    for block in blocks:
        mentions = names.within(text, *block)
        for each in mentions:
            named.setdefault(each.party, body.at(each.start, each.end))
        roles += _roles(body, mentions)
    # Columns and page breaks scatter a name, so its words count wherever they are near a block.
    opening_end = max((body.span(p.company.at)[1] for p in parties if p.is_listed), default=0)
    near = (
        _PROSE.split(text[max(start - REACH, opening_end) : start])[-1] + text[start:end]
        for start, end in blocks
    )
    words = set(re.findall(r"[\w’'-]+|&", " ".join(near).casefold()))
    scattered = (each for each in parties if words.issuperset(each.company.words))
    present = frozenset([*named, *scattered])
    misnamed = _misnamed(signers, parties)
    is_attested = any(_ATTESTS.search(text, max(a - 2 * REACH, 0), b) for a, b in blocks)
    return Signatures(blocks, tuple(signers), named, present, tuple(roles), misnamed, is_attested)


def _blocks(text: str) -> list[tuple[int, int]]:
    blocks: list[tuple[int, int]] = []
    for mark in _MARK.finditer(text):
        start = max(mark.start() - REACH, 0)
        if blocks and blocks[-1][1] >= start:
            start = blocks.pop()[0]
        else:
            ends = [each.end() for each in _PROSE_ENDS.finditer(text, start, mark.start() + 1)]
            start = max(ends, default=start)
        blocks.append((start, mark.end() + REACH))
    return blocks


def _heads_a_block(text: str, start: int, end: int) -> bool:
    before = text[max(start - 24, 0) : start]
    if _FOR.search(before) or text[start:end].lower().startswith(("signed", "executed")):
        return bool(_MARK.search(text, max(start - 80, 0), end))
    mark = _MARK.search(text, end, end + 120)
    if mark is None or _SIGNS_FOR_ANOTHER.search(before):
        return False
    return len(re.findall(r"\b[a-z]+\b", text[end : mark.start()])) < 8


def _roles(body: RunningText, mentions: Sequence[PartyMention]) -> Iterator[SignedRole]:
    """Names and roles that stand together pair off in order, as those of two columns do."""
    groups: list[list[PartyMention]] = []
    for each in mentions:
        if groups and _JOINS.fullmatch(body.text, groups[-1][-1].end, each.start):
            groups[-1].append(each)
        else:
            groups.append([each])
    pairs: list[tuple[PartyMention, PartyMention]] = []
    for group in groups:
        names, roles = ([m for m in group if m.is_role is is_role] for is_role in (False, True))
        pairs += zip(names, roles, strict=True) if len(names) == len(roles) else ()
    # A party that is never named in full may be signing by its role, in the next column.
    in_full = {each.party for each in mentions if not each.is_role}
    in_own_role = {name.party for name, role in pairs if name.party is role.party}
    for name, role in pairs:
        is_said = " as " in body.text[name.end : role.start]
        if is_said or role.party in in_full or name.party in in_own_role:
            yield SignedRole(name.party, body.at(role.start, role.end), role.party)


def _misnamed(signers: Sequence[Company], parties: Sequence[Party]) -> dict[Company, Party]:
    def is_same(signer: Company, party: Party) -> bool:
        shorter, longer = sorted((signer.words, party.company.words), key=len)
        return longer[-len(shorter) :] == shorter and (signer.words == longer or len(shorter) > 2)

    distinct = list({each.words: each for each in reversed(signers)}.values())[::-1]
    strangers = [each for each in distinct if not any(is_same(each, p) for p in parties)]
    misnamed: dict[Company, Party] = {}
    for party in (each for each in parties if each.is_listed and each.company.form):
        if not any(is_same(each, party) for each in distinct):
            words = party.company.words
            for signer in strangers:
                if words[0] in signer.words or 2 * len({*words} & {*signer.words}) > len(words):
                    misnamed.setdefault(signer, party)
                    break
    return misnamed
