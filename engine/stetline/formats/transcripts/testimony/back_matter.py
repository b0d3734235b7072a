"""What follows the testimony: certificates, errata sheets and lists. Nobody spoke it."""

import re
from collections.abc import Collection, Sequence

from stetline.formats.transcripts.speakers import is_question_or_answer, is_titled, label_of
from stetline.formats.transcripts.speech import Cue, Opening, ends_sentence

LONGEST_TITLE = 9  # words
LONGEST_FAREWELL = 8  # lines of the last turn, within which a heading that tops a page is a form's

_TITLE = re.compile(
    r"\b(?:certificate|certification|errata|jurat|acknowledge?ment|attestation|concordance|index"
    r"|(?:signature|corrections?|amendments?|changes?) (?:page|sheet|and signature|of [dw])"
    r"|(?:witness|deponent)\S{0,2} (?:signature|declaration|corrections)|under penalty of perjury"
    r"|declaration of [dw]|instructions to (?:the )?[dw]|lawyer\S{0,2} notes|^corrections"
    r"|(?:reporter|transcriber|stenographer)\S{0,2} (?:declaration|statement|page|affidavit)"
    r"|(?:list of|changes (?:or|and)) (?:corrections|changes|amendments)|^word list)",
    re.IGNORECASE,
)
_SPELT_OUT = re.compile(r"(?<=\b[A-Z]) (?=[A-Z]\b)")
_SMALL_WORDS = frozenset(
    (
        "of",
        "to",
        "and",
        "the",
        "for",
        "by",
        "under",
        "sheet",
        "page",
        "testimony",
        "transcript",
        "deposition",
    )
)
_VENUE = re.compile(
    r"(?i:(?:the )?(?:state|commonwealth|county|province|district) of) [A-Za-z_ ]{2,40}"
    r"(?:[):§]\s*(?i:ss\W{0,2})?)$"
)
_FORMULA = re.compile(
    r"(?:(?:I|We),? [^?]{0,300}?\b(?:certify|solemnly declare|declare under|hereby"
    r"|have read (?:the foregoing|my (?:testimony|deposition)))"
    r"|[^.?]{0,80}\bhereby certif|This is to certify|Certified (?:to be |as )?an? (?:true|correct)"
    r"|Subscribed and sworn|In (?:witness|testimony) whereof)",
    re.IGNORECASE,
)
_OF_THE_RECORD = re.compile(r"hereby certif[^.?]{0,200}\b(?:record|transcript)|^IN \w+ WHEREOF")
_CLOSING = re.compile(
    r"[(\[][^)\]]{0,200}\b(?:concluded|adjourned|ended|closed|terminated|end of|time noted"
    r"|signature)",
    re.IGNORECASE,
)
_QUOTING = re.compile(r"\b(?:reads?|from|to|says?|be):$", re.IGNORECASE)  # on an errata sheet
_SHOULD_READ = re.compile(r"[QA]\W+(?:should|now) reads?\b")
_FORM_FIELD = re.compile(
    r"\b(?:reasons?|change|corrections?|reads?|should|signature|signed|dated?|name|page|line|case"
    r"|job|no|ss|state|county|notary|by|from|to|expires)\b|^(?:the )?deponent$|^witness$",
    re.IGNORECASE,
)


def mark_back_matter(cues: list[Cue], after_gap: Collection[int] = ()) -> None:
    """`after_gap` are the lines that top a page when the one before was left partly empty."""
    turns = _turns(cues)
    if not turns:
        return
    first, last, is_open = min(turns), max(turns), False
    for at in range(first + 1, len(cues)):
        cue, earlier = cues[at], cues[at - 1]
        if at in turns or not cue.text:
            is_open = is_open and at not in turns
            continue
        is_title = _is_title(cue.text) and not _runs_on(cues, at)
        is_free = ends_sentence(earlier.text) or earlier.is_unspoken or at in after_gap
        is_introduced = earlier.text.endswith(":") and at not in after_gap  # it is being read out
        if is_open:
            opening = Opening.ASIDE if cue.opening or is_title or at in after_gap else None
            cues[at] = cue._replace(opening=opening, is_unspoken=True)
        elif is_free and not is_introduced:
            is_near_end = at - last <= LONGEST_FAREWELL
            if is_title or (at > last and _opens_form(cues, at, at in after_gap, is_near_end)):
                cues[at], is_open = cue._replace(opening=Opening.ASIDE, is_unspoken=True), True


def _turns(cues: Sequence[Cue]) -> set[int]:
    """The lines at which somebody starts to speak. “REASON:” on an errata sheet is not one."""
    turns, known, is_past_title, in_errata = set[int](), set[str](), False, False
    for at, cue in enumerate(cues):
        name, above = cue.speaker or label_of(cue.text), cues[at - 1].text
        if in_errata and (_QUOTING.search(above) or _SHOULD_READ.match(cue.text)):
            continue
        is_sure = name in known or (is_titled(name) and not _FORM_FIELD.search(name))
        if is_sure or is_question_or_answer(cue.text) or (name and not is_past_title):
            if is_sure or not _FORM_FIELD.search(name) or name.lower().endswith("witness"):
                turns.add(at)
                in_errata = False
                known |= {name} - {""}
        elif turns and (_is_title(cue.text) or _VENUE.match(cue.text)):
            is_past_title = in_errata = True
    return turns


def _is_title(text: str) -> bool:
    words = _SPELT_OUT.sub("", text[:200]).strip("*-=_: ").split()
    return (
        0 < len(words) <= LONGEST_TITLE
        and words[-1][-1] not in '.?,;"”'
        and words[0][0].isupper()
        and (len(words) < 3 or all(w in _SMALL_WORDS or not w[0].islower() for w in words))
        and _TITLE.search(" ".join(words)) is not None
    )


def _runs_on(cues: Sequence[Cue], at: int) -> bool:
    return not cues[at].text.isupper() and any(c.text[:1].islower() for c in cues[at + 1 : at + 2])


def _heads_page(earlier: Cue, cue: Cue) -> bool:
    is_heading = cue.is_unspoken and cue.text.isupper() and cue.text[0].isalpha()
    return is_heading and bool(earlier.cite and cue.cite and earlier.cite.page != cue.cite.page)


def _opens_form(cues: Sequence[Cue], at: int, is_after_gap: bool, is_near_end: bool) -> bool:
    """One with no known title, after the last speaker has begun."""
    if is_after_gap or _VENUE.match(cues[at].text):
        return True
    if is_near_end and _heads_page(cues[at - 1], cues[at]):
        return True
    note = " ".join(cue.text for cue in cues[max(at - 3, 0) : at] if cue.is_unspoken)
    if cues[at - 1].is_unspoken and _CLOSING.search(note):
        return True
    opening = " ".join(cue.text for cue in cues[at : at + 5])
    is_set_off = cues[at].opening is not None or cues[at - 1].is_unspoken
    found = _FORMULA.match(opening)
    is_set_off = is_set_off or _OF_THE_RECORD.search(opening) is not None
    return is_set_off and found is not None and not re.search(r"[a-z]{3}\. ", found[0])
