"""Whether a document stands alone, or depends on another for its terms and clauses."""

from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

import regex

from stetline.contract.clauses.index import ClauseIndex, name_of
from stetline.contract.clauses.outline import OutlinePlace
from stetline.document.model import Paragraph
from stetline.numbering.labels import ATTACHMENTS
from stetline.numbering.series import Rank
from stetline.sentences.split_document import SplitDocument, TextRange

TITLE_PARAGRAPHS = 12  # a cover's lines, among which the title stands
TITLE_WORDS = 12

_WHOLE = "agreement|contract|deed|lease|note|licen[cs]e|indenture|plan|guarantee|terms"
_DEPENDENT = f"{ATTACHMENTS}|addendum|supplement|rider|statement of work|order form"
_SELF = regex.compile(
    rf"\b[Tt]h(?:is|ese) (?:\p{{Lu}}\w+ )?(?=\p{{Lu}})(?i:({_WHOLE}|{_DEPENDENT}|amendment))\b"
)
_AMENDING_TITLE = regex.compile(
    r"\bamendment\b(?!\s+and\s+restate)|\b(?:deed\s+of\s+variation|amending\s+agreement)",
    regex.IGNORECASE,
)
_DEPENDENT_TITLE = regex.compile(
    rf"(?:[\w-]+\s+){{0,2}}(?!exhibit\s+\d)(?:{ATTACHMENTS})\s+\w{{1,3}}\b", regex.IGNORECASE
)
_SOURCE = regex.compile(
    rf"""(?: (?i:capitali[sz]ed|not\s+(?:\w+\s+)?defined|terms\s+(?:used|defined)|definitions)
             (?:[^.;]|\.\d){{0,200}}? \b(?:in|under|by)\s+
             (?:(?i:section|clause|article|paragraph)\s+[\w.()]+\s+(?:\([^()]+\)\s+)?of\s+)?
             (?:(?:(?:any\s+of\s+)?the|that\s+certain)\s+(?:\d{{4}}\s+)?|(?=(?i:{ATTACHMENTS})|(?:\p{{Lu}}\w+\s+)+Agreement))
           | \bsupplement\s+(?:the\s+)? )
        (?P<source> \p{{Lu}}[\w-]* (?:\s+(?:(?:of|and)\s+)?[\p{{Lu}}\d][\w-]*){{0,6}} )""",
    regex.VERBOSE,
)
_DOCUMENT = regex.compile(rf"(?i)\b(?:{_WHOLE}|{ATTACHMENTS}|msa)s?\b|\s(?:definitions|conditions)")
_ABOUT_TERMS = regex.compile(
    r"""\b(?:terms|words|expressions|(?:each|any|capitali[sz]ed)\s+term)\b
        (?:[^.]|\.\d){0,200} \b(?:meanings?|defined)\b
      | \bdefinitions\s+(?:in|c|set\s|and\s+\w+\s+(?:in|contained|set)\b)""",
    regex.IGNORECASE | regex.VERBOSE,
)
# After these words, whatever is named is a document: “the Offer”, “the Prospectus”.
_NOT_DEFINED_HERE = regex.compile(
    r"\bnot\s+(?:\w+\s+)?defined\b(?!\s+there)[^;]{0,120}\bmeanings?\b"
)
_OWN_PART = regex.compile(r"(?i)\b(?:preamble|recital|section|clause|article|glossary|cover|table)")


class Dependence(NamedTuple):
    own_name: str  # "agreement", from “this Agreement”; may be empty
    is_amendment: bool  # so the clauses that it quotes are another contract's
    is_attachment: bool  # a schedule sent alone
    terms_source: TextRange | None  # the words that name where its other terms are defined

    @property
    def uses_outside_terms(self) -> bool:
        return self.is_amendment or self.is_attachment or self.terms_source is not None


def find_dependence(split: SplitDocument, clauses: ClauseIndex) -> Dependence:
    # A contract may itself be labelled as an exhibit, before its first clause.
    first = next((at for at, p in enumerate(clauses.places) if p.series.rank is Rank.CLAUSE), 0)
    own = {None, *(place.attachment for place in clauses.places[: first + 1])}
    main = [p.paragraph for p in clauses.places if p.attachment in own and p.paragraph.text]
    names = Counter(name.lower() for p in main for name in _SELF.findall(p.text))
    own_name = max(names, key=names.__getitem__, default="")
    filled = (place for place in clauses.places if place.paragraph.text.strip())
    cover = islice(takewhile(_is_on_cover, filled), TITLE_PARAGRAPHS)
    titles = [place.paragraph.text.strip() for place in cover]
    is_amendment = own_name == "amendment" or any(map(_AMENDING_TITLE.search, titles))
    is_attachment = bool(regex.fullmatch(_DEPENDENT, own_name)) or (
        own_name != "agreement" and any(map(_DEPENDENT_TITLE.match, titles))
    )
    headings = {" ".join(p.paragraph.text.casefold().split()) for p in clauses.places}
    sources = (_terms_source(split, p, own_name, headings, clauses) for p in main)
    return Dependence(own_name, is_amendment, is_attachment, next(filter(None, sources), None))


def _is_on_cover(place: OutlinePlace) -> bool:
    return place.series.rank is not Rank.CLAUSE and len(place.paragraph.text.split()) <= TITLE_WORDS


def _terms_source(
    split: SplitDocument, paragraph: Paragraph, own_name: str, held: set[str], clauses: ClauseIndex
) -> TextRange | None:
    text = paragraph.text
    lower = text.lower()
    if not ("defin" in lower or "meaning" in lower) or not _ABOUT_TERMS.search(text):
        return None
    for start, end in split.sentences(paragraph):
        if _ABOUT_TERMS.search(text, start, end) and (match := _SOURCE.search(text, start, end)):
            source = " ".join(match["source"].split())
            is_document = bool(_DOCUMENT.search(source))
            if _NOT_DEFINED_HERE.search(text, start, match.start("source")):
                is_document = is_document or not _OWN_PART.search(source)
            is_here = source.casefold() in held or name_of(source) in clauses.attachments
            is_here = is_here or f"{source} is attached" in text or f"{source} attached" in text
            if is_document and not is_here and source.casefold() != own_name:
                return TextRange(paragraph, *match.span("source"))
    return None
