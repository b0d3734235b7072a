"""The comments in a file's margin, as plain text."""

from collections.abc import Iterator, Mapping

from stetline.document.model import Comment, Paragraph
from stetline.document.package import Part
from stetline.formats.docx.markup import PARAGRAPH, TEXT, W
from stetline.formats.docx.package.opening import parse, related


def read_comments(main: Part, anchors: Mapping[str, Paragraph]) -> Iterator[Comment]:
    """In reading order. `anchors` gives, by id, the paragraph that refers to each."""
    part = related(main, "comments")
    if part is None or not anchors:
        return
    comments = {each.get(W + "id"): each for each in parse(part.blob, "comments")}
    for key, paragraph in anchors.items():
        if (comment := comments.get(key)) is not None:
            lines = ("".join(t.text or "" for t in p.iter(TEXT)) for p in comment.iter(PARAGRAPH))
            author, date = comment.get(W + "author", ""), comment.get(W + "date", "")
            yield Comment(author, date, "\n".join(lines).strip(), paragraph)
