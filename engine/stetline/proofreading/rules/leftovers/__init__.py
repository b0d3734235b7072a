"""Rules on what editing leaves behind."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(__name__, "placeholder", "Blanks and drafting notes", english_only=False),
    ProofreadingRule(
        __name__, "left-in", "Comments and tracked changes left in", english_only=False
    ),
    ProofreadingRule(
        __name__, "unpaired-mark", "Unpaired brackets and quotation marks", english_only=False
    ),
)
