"""Blanks, drafting notes and optional wording that are left in the text."""

import re
from collections import defaultdict
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.document.model import Paragraph
from stetline.numbering.labels import ATTACHMENTS, CLAUSES, DIVISIONS
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

BLANK = "This blank has not been filled in."
NOTE = "This drafting note has been left in."
FIELD = "This template field has not been filled in."
OPTIONAL = "These words are still in square brackets. Settle them, and remove the brackets."

_MARKED = re.compile(
    r"""\[ (?P<square> (?: [^\[\]] | \[[^\[\]]{0,200}\] ){0,600} ) \]
      | (?P<field> \{\{? [^{}]{1,80} \}\}? | <<[^<>]{1,80}>> | <(?i:insert|enter)\b[^<>]{0,80}> )
      | (?P<line> _{3,} | [●•](?<=[$£€][●•]) | ●(?<=[a-z]\s●) )
      | (?P<word> T(?<!\wT)(?:B[DCA]|ODO)\b | X(?<!\wX)X{2,}(?:[,.]X+)*\b | \?{3,} )
      | (?P<note> (?:Note\sto\s[Dd]raft|NOTE\sTO\sDRAFT|Drafting\s[Nn]ote|DRAFTING\sNOTE|NTD): )""",
    re.VERBOSE,
)
_SIGNS = (*"[{<_●•?", "TB", "TODO", "XXX", "Note", "note:", "NOTE", "NTD")
_NOTE = re.compile(
    r"\W*(?:(?:drafting|guidance|internal)\s+notes?\b|note\b|ntd\b|dn:|query\b)", re.I
)
_BLANK = re.compile(
    r"""[\s●•∙·_.…?#$£€%-]*$
      | \W* (?: insert | enter | specify | fill\sin | describe | tb[dca] | to\sbe\s | xx )
      | (?:\w+\s){0,2} (?: name | date | amount | address | number ) (?: \s*$ | \sof\b )""",
    re.VERBOSE | re.IGNORECASE,
)
# Brackets that belong in a signed or filed contract.
_NO_PLACEHOLDER = re.compile(
    r"""[\s*†+]*[*†][\s*.†+]*$ | \s*[xX✓✔☐☑☒]\s*$ | (?:s|es|sic|[a-z]|[ivx]+|-?\d{1,2})$
      | .{0,80}? \b (?: reserved | omitted | deleted | not\sused | redacted
          | confidential\streatment | left\sblank | signatures?\s(?:pages?|follows?|appears?)
          | remainder\sof | end\sof | logo | seal | illegible | graphic | emphasis\sadded
          | continue[ds] | (?:next|following)\spage | letterhead | signed | stamp | chop ) \b
      | (?:see\s)?attached$ | (?:exhibit|schedule|annex|appendix)\s\S+\sto\s""",
    re.VERBOSE | re.IGNORECASE,
)
_CITATION = re.compile(r"\[(?:1[89]|20)\d\d\]\s(?:\d\s)?[A-Z]")
_CITED = re.compile(r"(?:(?i:section|clause|article)s?\s+\d+|\d\.\d+)(?:\(\w+\))*\s+$")
_CAPTION = re.compile(
    r"(?!TB[DCA]|N[Oo][Tt][Ee]|NTD|I[Nn][Ss][Ee])(?:(?:[A-Z][A-Za-z’'-]+|and|of|&)[,;]?(?:\s+|$)){1,12}"
)
_IN_SENTENCE = re.compile(r"(?:(?<![A-Za-z])[a-z]+,?\s{0,2}|[$£€]\s?|\b20|\d,\s)$")
_RUNS_ON = re.compile(r"\s?%|,?\s{1,2}(?:[a-z]{2}|20\d\d)")
_NUMERAL = re.compile(rf"(?i:{ATTACHMENTS}|{DIVISIONS}|{CLAUSES}|title)\s+$")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    fields: defaultdict[str, list[TextRange]] = defaultdict(list)
    optional: defaultdict[str, list[TextRange]] = defaultdict(list)
    for paragraph in contract.document.paragraphs:
        for at, message in _marked(paragraph):
            if message in (FIELD, OPTIONAL):
                alike = fields if message == FIELD else optional
                alike[paragraph.text[at.start : at.end]].append(at)
                continue
            fix = _removal(at) if message == NOTE else None
            yield finding_at(contract, at, "placeholder", Severity.ERROR, message, fix=fix)
    for first, *others in optional.values():
        yield finding_at(contract, first, "placeholder", Severity.WARNING, OPTIONAL, others=others)
    for name, (first, *others) in fields.items():  # one value fills them all
        yield finding_at(
            contract, first, "placeholder", Severity.ERROR, FIELD, subject=name, others=others
        )


def _marked(paragraph: Paragraph) -> Iterator[tuple[TextRange, str]]:
    text = paragraph.text
    for match in _MARKED.finditer(text) if any(sign in text for sign in _SIGNS) else ():
        if message := _message(match):
            yield TextRange(paragraph, *match.span()), message


def _message(match: re.Match[str]) -> str:
    text, inside = match.string, match["square"]
    before = text[max(match.start() - 40, 0) : match.start()]
    in_sentence = _IN_SENTENCE.search(before) is not None
    if match["field"]:
        return FIELD
    if match["note"]:
        return NOTE
    if match["word"]:
        return "" if match[0] == "XXX" and _NUMERAL.search(before) else BLANK
    if match["line"]:  # and not a line to sign on
        return BLANK if in_sentence or _RUNS_ON.match(text, match.end()) else ""
    if not inside.strip():  # and not a box to tick
        return BLANK if in_sentence and not text[match.end() :][:3].strip()[:1].isupper() else ""
    if _NOTE.match(inside):
        return NOTE
    if _CITED.search(before) and _CAPTION.fullmatch(inside):  # Section 13.4 [TERMINATION]
        return ""
    if _NO_PLACEHOLDER.match(inside) or _CITATION.match(text, match.start()):
        return ""
    return BLANK if _BLANK.match(inside) else OPTIONAL


def _removal(at: TextRange) -> Fix | None:
    text = at.paragraph.text
    if text[at.start] != "[":
        return None  # nothing shows where the note ends
    return Fix(len(text[: at.start].rstrip(" ")), at.end, "")
