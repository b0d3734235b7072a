from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.walk import FoldWalk, SentenceFold, every_node
from tests.comparison.marked import compared

TEXT = "We sell. You buy. Pay in {} days.¶It ends. It renews."


def drawn(walk, stories, side=None):
    return [
        getattr(block, "label", None)
        or [
            "⋯" if isinstance(part, SentenceFold) else "".join(run.text for run in part.runs)
            for part in walk.line(block, side).parts
        ]
        for block in walk.blocks(stories)
    ]


def test_the_walk_gives_the_redline_or_one_version_without_folded_text():
    diff = compared(TEXT.format(30), TEXT.format(45))
    walk, stories = FoldWalk(diff), lay_out(diff)
    assert drawn(walk, stories) == [["⋯", "Pay in ", "30", "45", " days."], "2 unchanged sentences"]
    assert drawn(walk, stories, "old")[0] == ["⋯", "Pay in ", "30", " days."]


def test_an_open_fold_is_followed_by_its_text():
    diff = compared(TEXT.format(30), TEXT.format(45))
    stories = lay_out(diff)
    line, fold = stories[0].items
    first, label, last = drawn(FoldWalk(diff, {fold, line.passages[0]}), stories, "new")
    assert "".join(first) == "⋯We sell. You buy. Pay in 45 days."
    assert (label, last) == ("2 unchanged sentences", ["It ends. It renews."])
    assert list(every_node(stories))[-1] == (fold.items[0], (fold,))
