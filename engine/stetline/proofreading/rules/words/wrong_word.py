"""A real word in the wrong place, in a stock phrase that leaves no doubt."""

from collections.abc import Iterator

from stetline.contract.analysis import Contract
from stetline.proofreading.finding import Fix, LocatedFinding, Severity, finding_at
from stetline.proofreading.options import Options
from stetline.sentences.split_document import TextRange

# What was typed, and what was meant.
PHRASES = {
    "in accordance to": "in accordance with",
    "in respect or": "in respect of",
    "on behalf or the": "on behalf of the",
    "form time to time": "from time to time",
    "statue of limitations": "statute of limitations",
    "statue of frauds": "statute of frauds",
    "breech of": "breach of",
    "material breech": "material breach",
    "principle place of business": "principal place of business",
    "principle amount": "principal amount",
    "principle office": "principal office",
    "principals of conflict": "principles of conflict",
    "principals of conflicts": "principles of conflicts",
    "accounting principals": "accounting principles",
    "tortuous interference": "tortious interference",
    "legal council": "legal counsel",
    "trail by jury": "trial by jury",
    "jury trail": "jury trial",
    "full force and affect": "full force and effect",
    "adverse affect on": "adverse effect on",
    "adversely effect": "adversely affect",
    "adversely effected": "adversely affected",
    "insure to the benefit": "inure to the benefit",
    "jointly and severely": "jointly and severally",
    "hold harmless form": "hold harmless from",
    "not with standing": "notwithstanding",
    "timely manor": "timely manner",
    "no later then": "no later than",
    "not later then": "not later than",
    "not less then": "not less than",
    "not more then": "not more than",
    "rather then": "rather than",
    "other then the": "other than the",
    "of it's": "of its",
    "shall not liable": "shall not be liable",
    "shall deemed": "shall be deemed",
    "shall entitled": "shall be entitled",
}


def check(contract: Contract, options: Options) -> Iterator[LocatedFinding]:
    for typed, meant in PHRASES.items():
        places: dict[str, list[TextRange]] = {}
        for at in contract.split.find(typed):
            if not at.paragraph.text.startswith("-", at.end):  # "other then-current"
                places.setdefault(at.paragraph.text[at.start : at.end], []).append(at)
        for words, (at, *others) in places.items():
            right = _cased_like(words, meant)
            message = f"“{words}” looks like a slip for “{right}”."
            fix = Fix(at.start, at.end, right)
            yield finding_at(
                contract, at, "wrong-word", Severity.WARNING, message, fix=fix, others=others
            )


def _cased_like(words: str, meant: str) -> str:
    if words.isupper():
        return meant.upper()
    if words.istitle():
        return meant.title()
    return meant.capitalize() if words[0].isupper() else meant
