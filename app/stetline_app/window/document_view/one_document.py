"""One document as rows: a comparison with itself, in which nothing has changed or is folded."""

from dataclasses import replace

from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.whole_story import uniform
from stetline.comparison.result import Diff, Op
from stetline.contract.analysis import Contract
from stetline_app.window.document_view.rows import ViewRows


def rows_of(contract: Contract) -> ViewRows:
    document, split, outline = contract.document, contract.split, contract.outline
    stories = tuple(
        replace(uniform(story, Op.EQUAL), title=document.titles[story])
        for story in document.stories
    )
    diff = Diff(split, split, outline, outline, stories, changes=(), notices=())
    return ViewRows(diff, lay_out(diff, changes_only=False))
