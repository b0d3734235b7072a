"""Rules on single words."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(__name__, "repeated-word", "Repeated words"),
    ProofreadingRule(__name__, "sentence-capital", "Sentences without a capital"),
    ProofreadingRule(
        __name__,
        "spelling",
        "Spelling",
        gives_way_to=("term-variant", "party-name", "missing-space"),
    ),
    ProofreadingRule(__name__, "missing-space", "Missing spaces", gives_way_to=("term-variant",)),
    ProofreadingRule(__name__, "wrong-word", "Wrong words in stock phrases"),
    ProofreadingRule(__name__, "missing-word", "Missing words", gives_way_to=("wrong-word",)),
    ProofreadingRule(__name__, "mixed-spelling", "British and American spelling"),
)
