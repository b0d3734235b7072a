"""Rules on defined terms."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(
        __name__, "undefined-term", "Undefined terms", gives_way_to=("term-variant", "party-name")
    ),
    ProofreadingRule(
        __name__, "unused-term", "Unused terms", needs="naming", gives_way_to=("undefined-term",)
    ),
    ProofreadingRule(__name__, "duplicate-definition", "Terms defined twice"),
    ProofreadingRule(__name__, "term-variant", "Terms written two ways"),
)
