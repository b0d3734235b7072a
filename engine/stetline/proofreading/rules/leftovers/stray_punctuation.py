"""Marks that are doubled, or stranded between spaces: “costs,, if”, “the Goods , and”."""

import re
from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.contract.languages.dictionary import is_common
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.proofreading.wording import severity_of_absence
from stetline.sentences.split_document import TextRange

RULE = "stray-punctuation"
CAUSE = "{count} marks are doubled"
MOST_SPACED = 2  # More are a typist's habit, or came with the conversion.
LONGEST_ABBREVIATION = 3

_MARKS = re.compile(r"[,;:.?](?:[ \xa0]?[,;:.])+|[ \xa0][,;.]|\([,;]|[,;]\)")
_MAY_STRAY = re.compile(r"[,;:.](?:(?<=[,;:.? \xa0(].)|\))")
_WORD_BEFORE = re.compile(r"(?<![\w./@{-])(?:[^\W_]+(?:[’'-]\w+)?|\))[)”\"’%]{0,2}$|[)”%]$")
# Marks that nothing can follow or precede so, each with what to say of it.
_STRANDED = re.compile(
    r"""[(,;$£€] (?:
        (?P<empty> (?<=[a-z]{2}\ \() \) (?=[.,;]|\ [a-z]) )
      | (?P<wordless> (?<=\ the[,;]) (?=\ [A-Za-z]) | (?<=[a-z]{3}\.\ [,;]) (?=\ [A-Z][a-z]) )
      | (?P<sign> (?<=\ \$)\$(?=\d) | (?<=\ £)£(?=\d) | (?<=\ €)€(?=\d) ) )""",
    re.VERBOSE,
)
_SAID = {
    "empty": "These brackets are empty.",
    "wordless": "No mark belongs here. A word may have been lost.",
    "sign": "The currency sign is doubled.",
}
_ALSO_ABBREVIATIONS = ("approx", "corp", "dept", "ibid", "incl", "para", "paras", "sect", "vols")
_PROSE = re.compile(r"\s[a-z]{2}")
_WORD_AFTER = re.compile(r"[ \xa0]+(?:[^\W\d_]{2}|[aA(“\"])\w*|\s*$")


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    spaced = []
    for paragraph in contract.document.paragraphs:
        text, doubled = paragraph.text, set[int]()
        for match in _MARKS.finditer(text) if _MAY_STRAY.search(text) else ():
            word = _WORD_BEFORE.search(text, max(match.start() - 30, 0), match.start())
            marks = "".join(match[0].split())
            is_shifted = match[0] == " ," and text[match.end() : match.end() + 2].isalpha()
            if not word or not (is_shifted or _WORD_AFTER.match(text, match.end())):
                continue
            at = TextRange(paragraph, word.start(), match.end())
            if len(marks) == 1:
                spaced.append((at, match.start()))
            elif _is_doubled(word[0], marks) and at.start >= contract.outline[paragraph].text_start:
                doubled.add(match.end())
                fix = Fix(*match.span(), marks[0]) if marks[0] == marks[1] else None
                message = f"“{marks}” is one mark too many."
                yield finding_at(
                    contract, at, RULE, Severity.WARNING, message, fix=fix, cause=CAUSE
                )
        for match in _STRANDED.finditer(text):
            at, message = TextRange(paragraph, *match.span()), _SAID[match.lastgroup or ""]
            if match.end() not in doubled:
                cause = "{count} marks are stranded"
                yield finding_at(contract, at, RULE, Severity.WARNING, message, cause=cause)
    for at, space in spaced if len(spaced) <= MOST_SPACED else ():
        if not _PROSE.search(at.paragraph.text, max(space - 40, 0), space):
            continue  # a heading or a table
        message = "A space stands before this mark. A word may have been lost."
        is_lone = len(spaced) == 1
        severity = severity_of_absence(contract) if is_lone else Severity.NOTE
        yield finding_at(contract, at, RULE, severity, message, fix=Fix(space, space + 1, ""))


def _is_doubled(word: str, marks: str) -> bool:
    if len(marks) > 2:
        return "." not in marks  # Dots are an ellipsis, a leader or a blank.
    if marks[0] != "." or marks == "..":
        return True
    # After an abbreviation the first is no full stop.
    is_word = len(word) > LONGEST_ABBREVIATION * (1 if word.islower() else 2)
    return is_word and is_common(word.lower()) and word not in _ALSO_ABBREVIATIONS
