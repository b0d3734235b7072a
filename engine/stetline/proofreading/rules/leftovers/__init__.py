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
    ProofreadingRule(__name__, "stray-punctuation", "Stray punctuation"),
    ProofreadingRule(
        __name__,
        "missing-stop",
        "Missing full stops",
        gives_way_to=("list-punctuation", "placeholder", "unpaired-mark"),
    ),
    ProofreadingRule(
        __name__,
        "editing-debris",
        "Words left over from an edit",
        gives_way_to=("wrong-word", "repeated-word", "repeated-text"),
    ),
    ProofreadingRule(
        __name__, "repeated-text", "Wording pasted twice", gives_way_to=("repeated-word",)
    ),
)
