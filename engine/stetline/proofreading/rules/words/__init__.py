"""Rules on single words."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(__name__, "repeated-word", "Repeated words"),
    ProofreadingRule(__name__, "sentence-capital", "Sentences without a capital"),
    ProofreadingRule(__name__, "spelling", "Spelling", gives_way_to=("term-variant", "party-name")),
    ProofreadingRule(__name__, "wrong-word", "Wrong words in stock phrases"),
)
