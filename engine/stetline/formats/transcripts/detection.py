"""Whether a document is a reporter's transcript. In any doubt it stays an ordinary document."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from stetline.document.errors import FileError
from stetline.document.legibility import TINY, is_white
from stetline.document.model import Document, Span
from stetline.formats.transcripts.cited import CitedTranscript, cited_transcript
from stetline.formats.transcripts.speech import UNCOUNTED, Speech

FEWEST_TURNS = 3
LONGEST_MEAN_TURN = 250  # words; a contract with a few questions in it has far more to each
LONGEST_MEAN_SPEECH = 1500  # where counsel address a court, by name
LONGEST_UNLABELLED = 100_000  # characters to each label, with margins and an index
SPOKEN_SHARE = 0.3  # of the words; a cover, appearances and a certificate may be the rest

AS_ORDINARY = "It was read as an ordinary document, with no page and line cites."
CONCEALING = "It looks like a transcript, but some of its words are hidden or struck out."
MARKED_UP = "It looks like a transcript, but it has tracked changes or comments."

# Those who speak in court. “THE LANDLORD:” heads a clause, and is not among them.
_OFFICE = (
    r"(?i:(?:mrs?|ms|miss|dr|sir|dame|lord|lady|judge|justice|chief justice|senator|professor"
    r"|commissioner|attorney|general|chair(?:man|woman)?|h(?:is|er) honou?r)\b"
    r"|the (?:court|witness|deponent|chair\w*|judge|coroner|clerk|president|arbitrator"
    r"|videographer|reporter|interpreter|defendant|commissioner)\b)"
)
_LABEL = re.compile(rf"(?<![^\s·])(?<![a-z] )(?:Q[.:\s·]|{_OFFICE}[^:\n]{{0,40}}:)")
_SPEAKER = re.compile(_OFFICE)
_LETTERED = re.compile(r"[B-PR]\.\s")


def as_transcript(document: Document) -> Document:
    """To be searched by page and line, if it is one."""
    speech, document = _testimony(document)
    if speech is None or not _is_cited(speech):
        return document
    return cited_transcript(speech, document)


def as_transcripts(old: Document, new: Document) -> tuple[Document, Document]:
    """Both or neither. A rough copy may lack the page and line numbers, if the other has them."""
    if isinstance(new, CitedTranscript):
        return old, new
    if isinstance(old, CitedTranscript):  # from the round before
        now, new = _testimony(new)
        return old, new if now is None or _more_than_words(new) else cited_transcript(now, new)
    if not (_labels_speakers(old) and _labels_speakers(new)):
        return old, new
    (was, old), (now, new) = _testimony(old), _testimony(new)
    if was is None or now is None or not (_is_cited(was) or _is_cited(now)):
        return old, new
    if any(causes := [_more_than_words(old), _more_than_words(new)]):
        return _noted(old, causes[0]), _noted(new, causes[1])
    return cited_transcript(was, old), cited_transcript(now, new)


def _texts(document: Document) -> list[tuple[str, tuple[Span, ...]]]:
    """A PDF's lines, or the paragraphs of any other document."""
    if pages := getattr(document, "pages", ()):
        return [(line.text, line.spans) for page in pages for line in page.lines]
    return [(paragraph.text, paragraph.spans) for paragraph in document.paragraphs]


def _labels_speakers(document: Document) -> bool:
    """A quick look, which spares a contract the reading."""
    numbers = (paragraph.number for paragraph in document.paragraphs)
    text = "\n".join((*(text for text, _ in _texts(document)), *numbers, ""))
    fewest = 2 + len(text) // LONGEST_UNLABELLED
    return len(list(islice(_LABEL.finditer(text), fewest))) == fewest


def _testimony(document: Document) -> tuple[Speech | None, Document]:
    """The document comes back with a notice if it is a transcript that cannot be read as one."""
    if not _labels_speakers(document):
        return None, document
    from stetline.formats.transcripts.reading import speech_in

    try:
        speech = speech_in(document, keep_hidden_text=True)
    except FileError as error:
        return None, _noted(document, error.cause if "condensed" in error.cause else "")
    return speech if _is_testimony(speech) else None, document


def _noted(document: Document, cause: str) -> Document:
    notices = dict.fromkeys((*document.notices, f"{cause} {AS_ORDINARY}"))
    return replace(document, notices=tuple(notices)) if cause else document


def _is_testimony(speech: Speech) -> bool:
    """Most of it is questions and answers, or people in court who speak in turn."""
    speakers = [passage.speaker for passage in speech.passages if passage.speaker]
    known = [name for name in speakers if name in ("Q", "A") or _SPEAKER.match(name)]
    turns = sum(a != b for a, b in pairwise(["", *known]))
    words = [(passage.speaker, passage.text.count(" ") + 1) for passage in speech.passages]
    total = sum(count for _, count in words)
    lettered = sum(bool(_LETTERED.match(cue.text)) for p in speech.passages for cue in p.cues)
    longest = LONGEST_MEAN_TURN if "Q" in known else LONGEST_MEAN_SPEECH
    return (
        turns >= max(FEWEST_TURNS, total / longest)
        and len(set(known)) < len(known)  # the signatories of a deed each come once
        and 2 * len(known) > len(speakers)
        and lettered < turns  # or “A.” and “Q.” are two of a run of lettered clauses
        and sum(count for speaker, count in words if speaker) >= SPOKEN_SHARE * total
    )


def _is_cited(speech: Speech) -> bool:
    """Any leaflet of questions and answers has page numbers, so those alone need a court."""
    cites = [cite for passage in speech.passages if (cite := passage.cues[0].cite)]
    names = {p.speaker for p in speech.passages if p.speaker and _SPEAKER.match(p.speaker)}
    if not any(cite.line for cite in cites):
        return bool(cites) and len(names) > 1
    # Numbers that never start again, and each hold a whole turn, are those of clauses or questions.
    is_paged = UNCOUNTED not in speech.notices or len({cite.page for cite in cites}) > 1
    return is_paged or any(len({cue.cite for cue in p.cues}) > 1 for p in speech.passages)


def _more_than_words(document: Document) -> str:
    """What only an ordinary comparison shows, and keeps out of exports."""
    if document.revisions or document.comments:
        return MARKED_UP
    for text, spans in _texts(document):
        for start, end, form, *_ in spans:
            is_unseen = form.hidden or is_white(form.colour) or 0 < form.size < TINY
            if (is_unseen or form.strike) and any(map(str.isalnum, text[start:end])):
                return CONCEALING
    return ""
