"""Speakers who are named in the text itself: “Name:”, “Q.” and “A.”, and the captions' “>>”.

A label is taken out of the words, so a doubtful one is left where it is.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from stetline.formats.transcripts.speech import Cue, Opening, ends_sentence
from stetline.formats.unwrapping import UNSPACED

LONGEST_NAME = 6  # words
# Where this share of cues have a label, as in Zoom's, a name may be anything: “ann's iPad”.
LABELLED_SHARE = 0.5
# Where this share have a speaker, one without is nobody's rather than the last speaker's.
ATTRIBUTED_SHARE = 0.8
# Text is a dialogue if a name opens one of its first lines, or this share of all its lines.
HEAD_LINES, DIALOGUE_SHARE = 10, 0.1
CAPITALS_SHARE = 0.8  # of labels in capitals, past which one in small letters is no label

_PARTICLES = frozenset(
    """
    van von de der den del di da du la le el al bin of for the and & - – | /
    """.split()  # noqa: SIM905
)
_SENTENCE_WORDS = frozenset(
    """
    i i'm we you he she it they is are was were be this that these those what said says say so
    well yes no okay ok here here's it's follows following by to
    """.split()  # noqa: SIM905
)
_ALSO_SURNAMES = frozenset(("said", "he", "so", "to", "you"))
_NOT_NAMES = frozenset(
    """
    for on note notes nb ps example first second third fourth finally one two three four five
    again remember quote warning update step point number item exhibit section chapter part page
    date time subject re title topic agenda summary keywords location venue duration source
    present attendees participants speakers appearances before case transcript tel phone fax
    email e-mail also look listen now reason problem dear http https
    """.split()  # noqa: SIM905
)
_TITLE = (
    r"(?:mr|mrs|ms|miss|dr|prof|professor|sir|lord|lady|judge|justice|chief|senator|chair"
    r"|the|speaker|interviewer|witness)[._ ]"
)
_RANK = re.compile(
    r"(?:acting|assistant|deputy|associate|presiding|vice|attorney|solicitor|prosecutor|unidentified"
    r"|unknown|prospective|alternate|detective|inspector|sergeant|commissioner|councill?or|council"
    r"|chair(?:wo)?man|(?:lead(?:ing)? |junior )?counsel|registrar|magistrate|h(?:is|er) honou?r"
    r"|representative|administrative law|hearing (?:officer|examiner)|special (?:agent|master))\b",
    re.IGNORECASE,
)
_TITLED = re.compile(_TITLE, re.IGNORECASE)
_LABEL = re.compile(
    r"\*{0,2}\[?(?P<name>[^\s:：\[\]*][^:：\[\]*]{0,70}?|\+?\d{1,6}\*{2,8}\d{1,6})"  # 1415***0100
    r"\]?\*{0,2} ?(?::\*{0,2}(?:\s+|$)|：)"
    r"|[\[(](?P<numbered>(?i:speaker)[ _]?\w{1,3})[\])]\s*"
)
# A bracket left open, or a Chinese or Japanese clause, which has no spaces to count.
_NO_NAME = re.compile(rf"\([^)]*$|[，。、「（—]|[{UNSPACED}]{{7}}")
_TELEPHONE = re.compile(r"[+(\d][\d ()*.-]{6,20}\d")
_AFFILIATION = re.compile(" [|/–-] |, (?=[A-Z])")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUESTION_OR_ANSWER = re.compile(r"([QA])(?:([.:])(\s+|$)|(\s+)(?=[^\sa-z]))")
_CHEVRONS = re.compile(r"(?:^|(?<=\s))>{2,3}\s*")
# Text pasted from a web page may have lost its line ends.
_RUN_IN = re.compile(
    r"(?<=[a-z\d]{2}[.?!])(?<!Mrs\.)\s+(?=(?:[A-Z][A-Z.'’-]+ ){0,3}[A-Z'’-]{3,20}:\s|Speaker \d+:)"
)
_RUN_IN_ANSWER = re.compile(r"(?:(?<=[a-z\d]{2}\.)(?<!Mrs\.)|(?<=[?!]))\s+(?=[QA][.:]\s)")


def is_name(text: str) -> bool:
    words = _BRACKETS.sub(" ", text[:100]).split()
    if not 0 < len(words) <= LONGEST_NAME or not words[0][0].isalpha() or len(text) > 100:
        return False
    return _could_be_name(words) and all(
        word in _PARTICLES or not word[0].islower() for word in words
    )


def _could_be_name(words: list[str]) -> bool:
    lowered = [word.lower().strip(",") for word in words]
    if len(words) > 1 and lowered[-1] in _ALSO_SURNAMES:
        is_after_title = len(words) == 2 and is_titled(f"{words[0]} ") and lowered[0] != "the"
        if words[-1].istitle() or (is_after_title and words[-1].isupper()):
            lowered.pop()
    return (
        bool(words)
        and _NO_NAME.search(" ".join(words)) is None
        and lowered[0] not in _NOT_NAMES
        and _SENTENCE_WORDS.isdisjoint(lowered)
        and not any(word[-1] in '?!;"”' or (word[-1] == "." and len(word) > 5) for word in words)
    )


def is_labelled(text: str) -> bool:
    """Whether it begins with something that may be a speaker's label."""
    return is_name(_label(text)[0]) or _QUESTION_OR_ANSWER.match(text) is not None


def label_of(text: str) -> str:
    """The name before a colon at its start, if there is one."""
    name = _label(text)[0]
    return name if is_name(name) else ""


def is_titled(name: str) -> bool:
    return _TITLED.match(name) is not None


def is_question_or_answer(text: str) -> bool:
    """Whether it begins with a “Q” or an “A” that can hardly be anything else."""
    mark = _QUESTION_OR_ANSWER.match(text)
    return mark is not None and (mark[1] == "Q" or bool(mark[2]) or len(mark[4]) > 1)


def opens_turn(text: str) -> bool:
    """Whether it begins with a label that no form or running head would have."""
    return is_question_or_answer(text) or is_titled(label_of(text))


def join_wrapped_labels(cues: list[Cue]) -> None:
    """A long name may fill one line and end on the next."""
    for at, (cue, following) in enumerate(pairwise(cues)):
        rest, start = label_of(following.text), " ".join(cue.text.split())
        if "(" in start and is_titled(start) and ":" not in start and "):" in following.text:
            whole = f"{start} {following.text}"
            if label_of(whole):  # “MS. LEE (via”, “telephone):”
                name, _, words = whole.partition(":")
                cues[at] = cue._replace(text=f"{name}:")
                cues[at + 1] = following._replace(text=words.strip(), opening=None)
                continue
        if not rest or is_titled(rest) or ":" in start or not is_name(start):
            continue
        is_broken = start[-1] == "-" and start[-2] != "-"
        is_open = is_broken or start.split()[-1].lower() in _PARTICLES or is_titled(f"{start} ")
        is_open = is_open or (start.isupper() and _RANK.match(start) is not None)
        is_whole = ends_sentence(start) and not is_broken and len(start.split()[-1]) > 4
        name = start + " " * (not is_broken)
        is_free = at == 0 or ends_sentence(cues[at - 1].text) or not cues[at - 1].text
        is_alike = _in_capitals(start) == _in_capitals(rest) and is_name(name + rest)
        if is_open and is_alike and (is_free or _in_capitals(start)) and not is_whole:
            cues[at] = cue._replace(text=name + following.text[: following.text.index(":") + 1])
            words = following.text.partition(":")[2].strip()
            cues[at + 1] = following._replace(text=words, opening=None)


def name_speakers(cues: list[Cue]) -> list[Cue]:
    cues = [piece for cue in cues for piece in _turns_within(cue)]
    cues = list(_with_questions(list(_with_names(cues))))
    timed = [cue for cue in cues if cue.end is not None]
    if sum(cue.speaker is not None for cue in timed) < ATTRIBUTED_SHARE * len(timed):
        return cues
    for index, (earlier, cue) in enumerate(pairwise(cues.copy()), 1):
        is_nobodys = cue.speaker is None and cue.end is not None and cue.start != earlier.start
        if is_nobodys and earlier.speaker and ends_sentence(earlier.text):
            cues[index] = cue._replace(opening=Opening.SPEAKER)
    return cues


def _turns_within(cue: Cue) -> Iterator[Cue]:
    if cue.speaker is not None or cue.is_unspoken:
        yield cue
        return
    start = cue.start
    for turn, text in enumerate(_CHEVRONS.split(cue.text)):
        pieces = _RUN_IN.split(text)
        if text.startswith(("Q.", "Q:")):
            pieces = [part for piece in pieces for part in _RUN_IN_ANSWER.split(piece)]
        opening = Opening.SPEAKER if turn else cue.opening
        for piece in pieces:
            if piece or turn or not cue.text:
                yield cue._replace(text=piece, opening=opening, start=start)
                opening, start = None, None if cue.end is None else start


def _label(text: str) -> tuple[str, str]:
    """What stands before a colon at the start, and the rest."""
    if (found := _LABEL.match(text)) is None:
        return "", text
    return " ".join((found["name"] or found["numbered"]).split()), text[found.end() :]


def _is_screen_name(name: str) -> bool:
    """A caller's number, or a name with a firm and an office after it."""
    return _TELEPHONE.fullmatch(name) is not None or is_name(_AFFILIATION.split(name)[0])


def _in_capitals(name: str) -> bool:
    """As reporters write names, “MR. McCOY” among them."""
    return sum(map(str.isupper, name)) > 2 * sum(map(str.islower, name))


def _is_settled(cue: Cue) -> bool:
    return bool(cue.speaker) or cue.is_unspoken


def _with_names(cues: list[Cue]) -> Iterator[Cue]:
    labels = [("", cue.text) if _is_settled(cue) else _label(cue.text) for cue in cues]
    counts = Counter(name for name, _ in labels if name)
    names = {name for name in counts if is_name(name)}
    is_dense = counts.total() >= max(LABELLED_SHARE * len(cues), 2)
    labelled = sum(counts[name] for name in names)
    opens_with_name = any(name in names for name, _ in labels[:HEAD_LINES])
    is_dialogue = labelled > 1 and (opens_with_name or labelled >= DIALOGUE_SHARE * len(cues))
    use_capitals = sum(counts[n] for n in names if _in_capitals(n)) > CAPITALS_SHARE * labelled

    def is_speaker(name: str, index: int) -> bool:
        if name not in names:
            words, (named, said) = name.split(), labels[index - 1]
            if index and not said and (named or cues[index - 1].speaker):
                return False  # the first words under a name
            if is_dense and cues[index].end is not None and _is_screen_name(name):
                return True
            is_short = counts[name] > 1 or len(words) < 4
            is_proper = len(words) > 1 and name.istitle()  # as “He Wei” is
            return is_dense and is_short and (is_proper or _could_be_name(words))
        cue, recurs = cues[index], counts[name] > 1
        if is_dense or (_in_capitals(name) and (recurs or is_titled(name))):
            return True
        has_no_case = name.lower() == name.upper()  # so nothing shows that it is a name
        if (use_capitals and not _in_capitals(name)) or (has_no_case and not recurs):
            return False
        if is_dialogue and recurs and cue.cite is None:
            return True
        # A wrapped line may begin with “President:” in the middle of a sentence.
        above = cues[index - 1].text
        begins = cue.opening is not None or not above or ends_sentence(above)
        return index == 0 or (begins and (is_dialogue or is_titled(name) or name.isupper()))

    sure = [bool(name) and is_speaker(name, index) for index, (name, _) in enumerate(labels)]
    for cue, (name, rest), is_sure, next_is_sure in zip(
        cues, labels, sure, [*sure[1:], True], strict=False
    ):
        if not is_sure:
            yield cue
        elif not rest and next_is_sure and cue.end is None:
            yield cue._replace(opening=Opening.ASIDE)  # nobody speaks, so it is a heading
        else:
            # “>> Ann:” names the speaker, who may be the one who spoke last.
            is_marked = cue.opening in (Opening.SPEAKER, Opening.ASIDE)
            yield cue._replace(text=rest, speaker=name, opening=None if is_marked else cue.opening)


def _with_questions(cues: list[Cue]) -> Iterator[Cue]:
    """“A.” is also an initial, an exhibit and an item, and “A” a word: they need a “Q” first."""
    marks = [None if _is_settled(cue) else _QUESTION_OR_ANSWER.match(cue.text) for cue in cues]
    styles = {mark[2] for mark in marks if mark and mark[1] == "Q"}
    if not any(mark and mark[1] == "A" for mark in marks):
        styles = styles - {None} if any(marks[:HEAD_LINES]) else set()
    last, ended = "", True
    for cue, mark in zip(cues, marks, strict=True):
        if mark and mark[2] in styles:
            gap = mark[3] or mark[4] or ""
            is_set_off = len(gap) > 1 or gap == "\t"
            is_due = mark[1] == "Q" or last == "Q" or mark[2] is not None
            if is_set_off or (is_due and (ended or cue.opening or mark[1] == "Q")):
                last = mark[1]
                cue = cue._replace(text=cue.text[mark.end() :], speaker=last)
                cue = cue._replace(opening=Opening.SPEAKER)
        ended = ends_sentence(cue.text) or not cue.text
        yield cue
