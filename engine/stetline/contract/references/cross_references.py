"""Cross-references, and where they lead."""

from collections import Counter
from dataclasses import dataclass, replace

import regex

from stetline.contract.clauses.index import ClauseIndex, name_of
from stetline.contract.clauses.outline import CONTENTS, Outline, OutlinePlace
from stetline.contract.references.citations import (
    CLAUSE_LABELS,
    Citation,
    CitedNumber,
    Destination,
    citations_in,
)
from stetline.contract.references.clause_text import ClauseText
from stetline.contract.references.dependence import Dependence
from stetline.contract.references.other_documents import follows_another_document
from stetline.document.model import Document
from stetline.numbering.labels import ATTACHMENTS
from stetline.sentences.split_document import TextRange

FOREIGN_LABEL_RARITY = 5  # A contract's own label is on one in so many references, or more.
FARTHEST_SLIP = 3  # whole numbers past the last clause; “Section 16” of 9 is another document's
FARTHEST_ALONE = 20
NAMED_ACT_REACH = 160
SOURCE_REACH = 400  # characters
LAW_REACH = 60  # characters before a citation in which a law's name makes it that law's

_HOLDER = regex.compile(
    rf"(?:this\s+)?((?i:{ATTACHMENTS}|part)\s+(?:\d+|[IVX]+|[A-Z]\d{{0,2}}))\b(?!\s+(?:of|to)\s+the)"
)
_LISTED = regex.compile(rf"(?:{ATTACHMENTS}) \w+(?:\.\d+)*")
_CLAUSE_SOURCE = regex.compile(rf"(?i:{CLAUSE_LABELS})\s+\S+(?!\S*\s+of\s+(?!this))")
_SOURCE_NAME = regex.compile(r"(?i:the)\s+(\p{Lu}\w*(?:\s+\p{Lu}\w*)*)")
# No contract numbers its clauses like these: 409A, 1.83-2, 227.7202.
_STATUTORY = regex.compile(r"^\d{3}|\d{4}|\d[A-Za-z]")
# American securities and tax law, which drafters cite by number alone.
_WELL_KNOWN = ("4(a)(2)", "10(b)", "12(b)", "12(g)", "13(d)", "14(d)", "15(d)", "16(b)", "83(b)")
# “Section 7 (other than (b)) of the Act”, “Sections 9.2, and the end of Section 9.7, of the Lease”
_LATER_SOURCE = regex.compile(
    r"""(?: [^.;()] | \.(?=\d) | \((?:[^()]|\(\w+\)){1,60}\) ){0,70}?
        (?<=[\d),]|\s\p{Lu}|\s[IVX]+) \s+(?:of|to)\s+the\s+ (?:\p{Lu}\w*\s+){0,5}
        (?:Act|Code|Regulations?|Rules|(?<=\p{Lu}\w+\s+)Agreement|Lease|Indenture|Plan|By-?laws
           |\p{Lu}{3,4}(?=\s+\p{Ll}|[,.;]))\b""",
    regex.VERBOSE,
)
_EARLIER_LAW = regex.compile(
    r"""\b(?: Act | Code | Regulations? | Statutes? | Directive | GDPR | ERISA | Ordinance
      | (?<=[a-z]\s\p{Lu}\w+\s)Law(?=,) | (?:Title|Chapter|Rule)\s\d+ )\b (?:[^.;]|\.\d)*$""",
    regex.VERBOSE,
)
_NAMED_ACT = regex.compile(r"\p{Lu}\w+\)?\s(?:Act|Regulations)\s(?:of\s)?\d{4}")
_ANY_SOURCE = regex.compile(
    r"""\b(?: \p{Lu}{3,} | Act | Code | Law
      | (?i:regulation|statut|rule|standard\b(?!\s(?:of|that)))
      | (?<!(?i:this)\s)(?i:agreement|contract|lease|deed|licen[cs]e|plan|policy|indenture) )""",
    regex.VERBOSE,
)
_SHORT_LABEL = regex.compile(r"[§¶]|\w+\.")
# “Cal. Corp. § 7”, “12 Del. C. § 2.1”
_BEFORE_SIGN = regex.compile(
    r"(?:(?:\b\p{Lu}\w{0,5}\.\s?){2}|\b(?:Stats?|Ann|Regs?|C|L)\.|\w\s\p{Lu}\w+|\w\s\d+),?\s*$",
    regex.REVERSE,
)
_RUNS_ON = regex.compile(r"-\s?\d|\.[A-Za-z]\b|\s+\p{Lu}\w+(?:\s+\p{Lu}|\s*\()")


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    """One member of a citation: “Sections 5.1 and 5.2” holds two."""

    at: TextRange  # the number as written: “5.2”, or the “(c)” of “3.2(b) or (c)”
    label: str  # in the singular and in lower case: "section"
    number: str  # in full: "3.2(c)"
    citation: TextRange  # from the label to the end of the last member and its caption
    target: OutlinePlace | None  # None if it is external, or leads nowhere
    is_external: bool = False  # to a statute or another document
    caption: TextRange | None = None  # the “Audit Rights” of “Section 6 (Audit Rights)”
    says_internal: bool = False  # “this Section 4”, “Clause 2 above”
    clause: OutlinePlace | None = None  # 3.2, even where it has no item (c)
    source: str = ""  # "the Indenture", where the words name one; it may run on past the name

    @property
    def is_to_clause(self) -> bool:
        """Whether it cites a clause, and not a schedule, an exhibit or a part."""
        return self.label in ("", *CLAUSE_LABELS.split("|"))

    @property
    def clause_name(self) -> str:
        """The number without its items, as the index of clauses has it: "4" for Article IV."""
        return name_of(f"{self.label} {self.number.partition('(')[0]}")[1]

    @property
    def items(self) -> list[str]:
        return [each.rstrip(")") for each in self.number.split("(")[1:]]

    @property
    def cited(self) -> str:
        """“Section 3.2(c)”, for a message."""
        return f"{self.label.capitalize()} {self.number}".strip()


def find_references(
    document: Document,
    outline: Outline,
    clauses: ClauseIndex,
    dependence: Dependence,
    text: ClauseText,
) -> list[Reference]:
    resolver = _Resolver(clauses, dependence, text)
    headings = {(each.place, each.start) for each in clauses.numbers}
    places = (outline[paragraph] for paragraph in document.paragraphs)
    references = [
        resolver.resolve(place, citation, member)
        for place in places
        if place.clause != CONTENTS
        for citation in citations_in(place.paragraph.text, place.text_start)
        if (place, citation.start) not in headings
        for member in citation.members
    ]
    # Once “Section 83(b) of the Code” is cited, “a Section 83(b) election” needs no source.
    foreign = {_whole(each) for each in references if each.is_external} - {None}
    # A contract of “Sections” that cites “Clause 17” means another document's.
    resolved = Counter(each.label for each in references if each.clause and each.is_to_clause)
    own = resolved.total() / FOREIGN_LABEL_RARITY

    def is_foreign(each: Reference) -> bool:
        is_rare = each.is_to_clause and resolved[each.label] < own
        return _whole(each) in foreign or (is_rare and _whole(each) is not None)

    return [
        replace(each, is_external=True)
        if each.clause is None and not each.says_internal and is_foreign(each)
        else each
        for each in references
    ]


def _end_of(text: str, citation: Citation) -> int:
    last = citation.members[-1]
    return text.find(")", last.caption[1]) + 1 if last.caption else last.end


def _whole(reference: Reference) -> tuple[str, str] | None:
    """Decimal numbers are left out: two contracts often share those."""
    name = reference.number.partition("(")[0]
    return None if "." in name else (reference.label, name)


def _seems_foreign(text: str, citation: Citation, member: CitedNumber) -> bool:
    """For a citation that leads nowhere here: is its source named further off, or well known?"""
    if member.label == "section" and member.number.startswith(_WELL_KNOWN):
        return True
    if _SHORT_LABEL.match(text, citation.start) and _BEFORE_SIGN.search(text, 0, citation.start):
        return True
    if _LATER_SOURCE.match(text, member.end):
        return True
    before = text[max(citation.start - NAMED_ACT_REACH, 0) : citation.start]
    follows_law = _EARLIER_LAW.search(before[-LAW_REACH:]) or _NAMED_ACT.search(before)
    return "." not in member.name and bool(follows_law)


class _Resolver:
    def __init__(self, clauses: ClauseIndex, dependence: Dependence, text: ClauseText) -> None:
        self.clauses = clauses
        self.text = text
        self.dependence = dependence
        texts = (place.paragraph.text for place in clauses.places)
        self.titles = {" ".join(text.casefold().split()) for text in texts if len(text) < 60}
        self.attached_kinds = {(label, name.isalpha()) for label, name in clauses.attachments}
        tops = (name.partition(".")[0] for name in clauses.clauses)
        self.last_clause = max((int(top[:6]) for top in tops if top.isdecimal()), default=0)
        self.listed = {name_of(match[0]) for t in self.titles for match in _LISTED.finditer(t)}

    def resolve(self, origin: OutlinePlace, citation: Citation, member: CitedNumber) -> Reference:
        if member.label in CLAUSE_LABELS.split("|"):
            clause, must_exist = self._clause(origin, citation, member)
        else:
            clause, must_exist = self._attachment(origin, citation, member)
        paragraph, target = origin.paragraph, clause and self.clauses.item(clause, member.items)
        is_external = clause is None and not must_exist
        if target is None and not is_external and member.label in CLAUSE_LABELS.split("|"):
            clause, target = self._run_in(origin, member, clause)
        if target is None and citation.destination is Destination.UNSAID:
            is_external = (
                is_external
                or _seems_foreign(paragraph.text, citation, member)
                or follows_another_document(
                    paragraph.text, citation.start, self.dependence.own_name
                )
            )
        return Reference(
            TextRange(paragraph, member.start, member.end),
            member.label,
            member.number,
            TextRange(paragraph, citation.start, _end_of(paragraph.text, citation)),
            target=target,
            is_external=is_external,
            caption=member.caption and TextRange(paragraph, *member.caption),
            says_internal=citation.destination is Destination.HERE,
            clause=None if is_external else clause,
            source=citation.source,
        )

    def _run_in(
        self, origin: OutlinePlace, member: CitedNumber, clause: OutlinePlace | None
    ) -> tuple[OutlinePlace | None, OutlinePlace | None]:
        """The paragraphs of a clause and its item, where the outline does not show them."""
        name = name_of(f"{member.label} {member.name}")[1]
        for head in (*self.text.heads_named(name, clause), *self.text.heads_named(name, origin)):
            place = self.text.place_at(head.start)
            if not self._is_out_of_reach(place, origin):
                clause = clause or place
                if (item := self.text.item_in(head, member.items)) is not None:
                    return clause, self.text.place_at(item)
        return clause, None

    def _clause(
        self, origin: OutlinePlace, citation: Citation, member: CitedNumber
    ) -> tuple[OutlinePlace | None, bool]:
        """The clause meant, and whether it is a fault if there is none."""
        name, dependence = name_of(f"{member.label} {member.name}")[1], self.dependence
        source, is_here = citation.source, citation.destination is Destination.HERE
        if dependence.is_amendment and not source.lower().startswith("amendment"):
            return None, False
        if holder := _HOLDER.match(source):
            places = self.clauses.attachments.get(name_of(holder[1]), [])
            found = (self.clauses.clause_within(name, place) for place in places)
            if (clause := next(filter(None, found), None)) or not is_here:
                return clause, False
        elif citation.destination is Destination.ELSEWHERE:
            return self._in_named_source(name, origin, source)
        if dependence.is_attachment and member.label == "clause" and not is_here:
            return None, False  # A schedule has paragraphs; clauses are the main terms'.
        means_main = source.lower().startswith(dependence.own_name or "\0") or (
            member.label != "paragraph" and not is_here
        )
        clause = self.clauses.clause(name, origin, prefer_main=means_main)
        if clause is None and is_here and member.name[-1].islower():  # “6a above” for 6(a)
            clause = self.clauses.clause(name[:-1], origin, prefer_main=means_main)
        above, _, last = name.rpartition(".")
        if clause is None and above and (holder_clause := self.clauses.clause(above, origin)):
            item = self.clauses.item(holder_clause, [last])  # “2.1” for 2(1)
            clause = item if item and item.is_item and item.parent is holder_clause else None
        if clause and self._is_out_of_reach(clause, origin):
            clause = None
        looks_foreign = _STATUTORY.search(name) or _RUNS_ON.match(origin.paragraph.text, member.end)
        # A statute's section seldom stands far from the statute's name, and its sign hardly ever.
        text = origin.paragraph.text
        near = text[max(citation.start - SOURCE_REACH, 0) : member.end + SOURCE_REACH]
        is_alone = not (clause or member.items or dependence.uses_outside_terms)
        is_alone = is_alone and not (self.text.is_from_print or _ANY_SOURCE.search(near))
        reach = FARTHEST_ALONE if text[citation.start] == "§" or is_alone else FARTHEST_SLIP
        is_far = name.isdecimal() and int(name) > self.last_clause + reach
        return clause, bool(self.clauses.clauses) and (is_here or not (looks_foreign or is_far))

    def _is_out_of_reach(self, clause: OutlinePlace, origin: OutlinePlace) -> bool:
        """The main terms do not cite a schedule's paragraph without naming the schedule."""
        in_main_terms = origin.attachment is None and origin.clause[:1].isdigit()
        return in_main_terms and clause.attachment is not None

    def _in_named_source(
        self, name: str, origin: OutlinePlace, source: str
    ) -> tuple[OutlinePlace | None, bool]:
        named = _SOURCE_NAME.match(source)
        title = " ".join(named[1].casefold().split()) if named else ""
        is_own = title == self.dependence.own_name != "" and not self.dependence.uses_outside_terms
        if is_own or (title and title in self.titles) or _CLAUSE_SOURCE.match(source):
            return self.clauses.clause(name, origin, prefer_main=True), is_own
        return None, False

    def _attachment(
        self, origin: OutlinePlace, citation: Citation, member: CitedNumber
    ) -> tuple[OutlinePlace | None, bool]:
        if citation.destination is Destination.ELSEWHERE or self.dependence.is_amendment:
            return None, False
        label, name = name_of(f"{member.label} {member.name}")
        places = self.clauses.attachments.get((label, name), [])
        near = (place for place in places if place.attachment is origin.attachment)
        # Attachments often travel apart, so one is missed only where others of its kind are here.
        is_expected = (
            (label, name.isalpha()) in self.attached_kinds
            and (label, name) not in self.listed
            and label != "part"
            and not (self.dependence.is_attachment and label == "schedule")
        )
        return next(near, places[-1] if places else None), is_expected
