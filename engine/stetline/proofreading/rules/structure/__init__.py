"""Rules on references, numbering and lists."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(
        __name__, "broken-reference", "References that lead nowhere", gives_way_to=("stale-field",)
    ),
    ProofreadingRule(
        __name__,
        "reference-caption",
        "References with the wrong caption",
        gives_way_to=("stale-field",),
    ),
    ProofreadingRule(
        __name__, "stale-field", "Word fields that are out of date", english_only=False
    ),
    ProofreadingRule(__name__, "numbering", "Numbering", english_only=False),
)
