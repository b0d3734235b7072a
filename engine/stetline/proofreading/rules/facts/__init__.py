"""Rules on parties, sums, periods and dates."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(__name__, "party-name", "Parties named two ways", english_only=False),
    ProofreadingRule(__name__, "amount-mismatch", "Words and figures that disagree"),
    ProofreadingRule(__name__, "invalid-date", "Impossible dates"),
)
