"""Shows a comparison as the tests spell it: [-deleted-]{+inserted+}[<moved away<]{>moved here>}."""

from itertools import groupby

from stetline.comparison.comparing import compare_documents
from stetline.comparison.result import Op, lines_in
from stetline.formats.reading import read_pasted
from tests.comparison.laws import check_laws, segment_text

MARKS = {
    Op.EQUAL: "{}",
    Op.FORMAT: "{{~{}~}}",
    Op.DELETE: "[-{}-]",
    Op.INSERT: "{{+{}+}}",
    Op.MOVED_FROM: "[<{}<]",
    Op.MOVED_TO: "{{>{}>}}",
}


def compared(old, new):
    """Two texts, with ¶ between their paragraphs."""
    diff = compare_documents(*(read_pasted(text.replace("¶", "\n\n")) for text in (old, new)))
    check_laws(diff)
    return diff


def marked(diff, story=0):
    pieces = [
        piece
        for line in lines_in(diff.stories[story].blocks)
        for piece in [*((s.op, segment_text(line, s)) for s in line.segments), (line.mark, "¶")]
    ]
    groups = groupby(pieces, lambda piece: piece[0])
    text = "".join(MARKS[op].format("".join(text for _, text in group)) for op, group in groups)
    return text.removesuffix("¶")


def markup(old, new):
    return marked(compared(old, new))


def listed(diff):
    return [(change.kind, change.old, change.new) for change in diff.changes]


def summaries(diff):
    return [change.summary for change in diff.changes]
