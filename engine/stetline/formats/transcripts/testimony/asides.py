"""Headings, by-lines and notes in brackets, which are the reporter's words and no speaker's."""

import re
from collections.abc import Sequence

from stetline.formats.transcripts.speakers import is_labelled
from stetline.formats.transcripts.speech import Cue, Opening, ends_sentence

LONGEST_NOTE = 8  # lines, within which a reporter's bracket closes
LONGEST_HEADING = 3  # lines
LONGEST_OATH = 6
LONGEST_TITLE = 16  # words

_WORD = r"(?:[A-Z][\w.'’-]*|of|the|for|and|on behalf of|van|von|de|der|al|bin|&)"
_NAME = rf"(?![QA][.:]? )(?=[A-Z]|the [A-Z]){_WORD}(?:,? {_WORD}){{0,11}}"
_REMARK = r"(?:,? ?\([^()]{1,50}\)|,? (?i:continued|resumed|continuing|cont['’]?d\.?))"
_EXAMINATION = (
    r"(?i:(?:(?:further|continued|resumed|direct|cross|re|redirect|recross|voir dire)"
    r"[- ]{0,2}){0,3}"
    r"(?:examination|examined|questioned|questions?|questioning)(?:[- ]in[- ]chief)?)"
)
_OATH = r"(?i:(?:previously |duly |re-?)?(?:sworn|affirmed|called)|on former (?:oath|affirmation))"
# After each of these somebody else speaks.
_NEW_EXAMINER = re.compile(
    rf"(?:[A-Z-]{{1,20}} ){{0,4}}BY [A-Z][^:]{{1,50}}:{_REMARK}?|By M(?:rs?|s|iss)\.? {_NAME}:"
    rf"|(?=[A-Z]){_EXAMINATION}{_REMARK}? (?i:by|from):? {_NAME}{_REMARK}?:?"
    rf"|(?=[A-Z]){_EXAMINATION}{_REMARK}?:?"
    rf"|{_NAME}{_REMARK}?(?:,? \({_OATH}[^()]{{0,40}}\)|(?:,| [-–—]+) {_OATH}(?: and {_OATH})?)"
    rf"{_REMARK}?\.?"
    rf"|{_NAME}(?: \((?i:continued)\)|, (?i:continued)|(?<=[A-Z]{{2}}) {_OATH})"
)
_SWEARING_IN = re.compile(
    r"(?:(?i:(?:where|there)upon)[,:]? (?:-- )?)?[A-Z][A-Z.'’-]*(?:,? (?:Ma?c)?[A-Z.'’-]+){1,9},? "
    r"[^:?]{0,200}\b(?:sworn|affirmed)\b[^:?]{0,200}\b(?:follows?|testified|oath)[:.]"
)
_BUSINESS = re.compile(
    r" (?:by|from|of) (?:M[RS]{1,2}|MISS|SIR|DR|LORD|LADY|THE)\.? [A-Z]{2}"
    r"|^(?:(?:Opening|Closing|Further|Reply) (?i:submission|statement|speech|remark)|Submission"
    r"|Application|Ruling|Housekeeping|Discussion|Announcement|Judgment|Summing.up)s?\b"
)
_WHEREUPON = re.compile(
    r"(?:WHEREUPON|THEREUPON|(?:Whereupon|Thereupon),)[^?]{0,300}?"
    r"\b(?:recess|adjourned|concluded|marked|off the record|proceedings|read back)\b"
)
_RULE = re.compile(r"(?:[*=~-] {0,9}){3,80}|-+ ?o[0O]o ?-+")
_STOP_WITHIN = re.compile(r"[?!]|[a-z]{3}\. ")
_CAPITALS = re.compile(r"\b[A-Z]{2}")
_ENDS_IN_WORD = re.compile(r"[a-z]{3}\.$")


def mark_asides(cues: list[Cue]) -> None:
    has_small_letters = 2 * sum(not cue.text.isupper() for cue in cues) > len(cues)
    at, follows = 0, None
    while at < len(cues):
        cue, length, after = cues[at], 0, Opening.PARAGRAPH
        is_free = at == 0 or follows or cue.opening or ends_sentence(cues[at - 1].text)
        if is_free and cue.text and cue.speaker is None and not cue.is_unspoken:
            is_heading = has_small_letters and cue.text.isupper() and cue.text[-1] not in ".?,-"
            if length := _heading_length(cues[at : at + LONGEST_OATH + 1]):
                after = Opening.SPEAKER
            elif _RULE.fullmatch(cue.text) or (
                is_heading and not is_labelled(cue.text) and not _is_within_sentence(cues, at)
            ):
                length = 1
            elif cue.text[0] in "([":
                length = _note_length(cues[at : at + LONGEST_NOTE])
            elif cue.text.lower().startswith(("whereupon", "thereupon")):
                length = _whereupon_length(cues[at : at + LONGEST_OATH])
            elif at and (follows or cues[at - 1].text.rstrip('"”').endswith((".", "?"))):
                length = _title_length(cues[at : at + LONGEST_HEADING + 1])
        if length:
            cues[at : at + length] = [
                each._replace(opening=None, is_unspoken=True) for each in cues[at : at + length]
            ]
            cues[at] = cues[at]._replace(opening=Opening.ASIDE)
            after = Opening.SPEAKER if follows is Opening.SPEAKER else after
        elif follows and not cue.is_unspoken:
            cues[at] = cue._replace(opening=follows)
        at, follows = at + max(length, 1), after if length else None


def _is_within_sentence(cues: Sequence[Cue], at: int) -> bool:
    """As a title that a witness reads out is."""
    if not 0 < at < len(cues) - 1 or cues[at - 1].is_unspoken:
        return False
    before = cues[at - 1].text
    return (before.endswith(":") or not ends_sentence(before)) and cues[at + 1].text[:1].islower()


def _heading_length(cues: Sequence[Cue]) -> int:
    """Of one that names a witness or an examiner. Words that run on in small letters are speech."""
    text = ""
    if is_labelled(cues[0].text) and not _NEW_EXAMINER.fullmatch(" ".join(cues[0].text.split())):
        return 0
    for length, cue in enumerate(cues[:LONGEST_OATH], 1):
        if length > 1 and is_labelled(cue.text) and not text.lower().endswith(" by"):
            break
        if _ENDS_IN_WORD.search(text):  # a short answer, such as a name, above the heading
            break
        text = " ".join(f"{text} {cue.text}".split())
        if len(text) > 500 or "?" in text:
            break
        if _SWEARING_IN.fullmatch(text):
            return length
        runs_on = length < len(cues) and cues[length].text[:1].islower()
        is_sentence = _ENDS_IN_WORD.search(text) and not _CAPITALS.search(text)
        if length > LONGEST_HEADING or runs_on or is_sentence:
            continue
        if _NEW_EXAMINER.fullmatch(text):
            return length
    return 0


def _title_length(cues: Sequence[Cue]) -> int:
    """Of a few words with no stop, such as “Submissions by MR LEE”, set off between two turns."""
    first = cues[0]
    if not first.text[0].isupper() or is_labelled(first.text):
        return 0
    for length, following in enumerate(cues[1:], 1):
        text = " ".join(cue.text for cue in cues[:length])
        if ends_sentence(text) or text[-1] in ",;" or len(text.split()) > LONGEST_TITLE:
            break
        if _STOP_WITHIN.search(text):
            break
        is_set_off = first.opening and first.cite and first.cite.line
        is_last = is_labelled(following.text) or following.text[:1] == "("
        if (is_set_off or _BUSINESS.search(text)) and (is_last or _heading_length([following])):
            return length
    return 0


def _whereupon_length(cues: Sequence[Cue]) -> int:
    """Of a note with no brackets, which is set off and runs to the next label or heading."""
    rest = enumerate(cues[1:], 1)
    length = next((at for at, cue in rest if is_labelled(cue.text) or _heading_length([cue])), 0)
    length = length or len(cues) * (len(cues) < LONGEST_OATH)
    is_note = cues[0].opening and _WHEREUPON.match(" ".join(cue.text for cue in cues[:length]))
    return length if is_note else 0


def _note_length(cues: Sequence[Cue]) -> int:
    """A note fills its lines. A bracket that closes in the middle of one is the speaker's."""
    for length, cue in enumerate(cues, 1):
        if ")" in cue.text or "]" in cue.text:
            return length if cue.text.rstrip(".")[-1:] in (")", "]") else 0
    return 0
