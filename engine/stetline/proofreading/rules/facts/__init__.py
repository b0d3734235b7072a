"""Rules on parties, sums, periods and dates."""

from stetline.proofreading.rule import ProofreadingRule

RULES = (
    ProofreadingRule(__name__, "party-name", "Parties named two ways", english_only=False),
    ProofreadingRule(
        __name__, "amount-mismatch", "Words and figures that disagree", needs="number"
    ),
    ProofreadingRule(__name__, "party-label", "Labels that no party has", needs="role"),
    ProofreadingRule(__name__, "invalid-date", "Impossible dates"),
    ProofreadingRule(
        __name__,
        "conflicting-value",
        "Sums, dates and periods stated two ways",
        gives_way_to=("amount-mismatch",),
    ),
    ProofreadingRule(__name__, "conflicting-details", "Addresses and numbers given two ways"),
    ProofreadingRule(__name__, "conflicting-law", "Two governing laws or exclusive courts"),
    ProofreadingRule(
        __name__, "wrong-total", "Figures that do not add up", gives_way_to=("amount-mismatch",)
    ),
    ProofreadingRule(
        __name__,
        "term-dates",
        "Start and end dates that do not fit",
        gives_way_to=("amount-mismatch", "conflicting-value"),
    ),
    ProofreadingRule(
        __name__,
        "reversed-range",
        "Minimums above their maximums",
        gives_way_to=("amount-mismatch",),
    ),
    ProofreadingRule(
        __name__, "currency-slip", "Sums in another currency", gives_way_to=("amount-mismatch",)
    ),
    ProofreadingRule(
        __name__,
        "leftover-name",
        "Names left from a precedent",
        gives_way_to=("party-name", "undefined-term", "term-variant"),
    ),
    ProofreadingRule(__name__, "same-party", "A party on both sides"),
    ProofreadingRule(
        __name__,
        "signature-block",
        "Signature blocks that do not fit the parties",
        gives_way_to=("party-name",),
    ),
    ProofreadingRule(__name__, "date-style", "Mixed date styles", gives_way_to=("invalid-date",)),
)
