"""Rules on references, numbering and lists."""

from stetline.proofreading.rule import ProofreadingRule

_SURER = ("stale-field", "broken-reference", "reference-caption")

RULES = (
    ProofreadingRule(
        __name__,
        "broken-reference",
        "References that lead nowhere",
        needs="clause",
        gives_way_to=("stale-field",),
    ),
    ProofreadingRule(
        __name__,
        "reference-caption",
        "References with the wrong caption",
        gives_way_to=("stale-field",),
    ),
    ProofreadingRule(
        __name__, "reference-subject", "References to the wrong subject", gives_way_to=_SURER
    ),
    ProofreadingRule(__name__, "reference-direction", "“Above” for “below”", gives_way_to=_SURER),
    ProofreadingRule(
        __name__, "self-reference", "Clauses subject to themselves", gives_way_to=_SURER
    ),
    ProofreadingRule(__name__, "reference-style", "“Section” mixed with “Clause”"),
    ProofreadingRule(__name__, "uncited-attachment", "Schedules that nothing cites"),
    ProofreadingRule(
        __name__, "stale-field", "Word fields that are out of date", english_only=False
    ),
    ProofreadingRule(__name__, "numbering", "Numbering", english_only=False),
    ProofreadingRule(__name__, "list-conjunction", "“And” or “or” in lists"),
    ProofreadingRule(
        __name__, "list-punctuation", "Punctuation of lists", gives_way_to=("list-conjunction",)
    ),
    ProofreadingRule(__name__, "list-count", "Lists with another count than announced"),
)
