"""Text as it is quoted to a person: counts, and paragraphs with a label for each object."""

from stetline.document.model import NOTES, OBJECT, Inline, InlineKind, Paragraph


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str, letters: int = 40) -> str:
    """Its opening, on one line."""
    words = " ".join(text.split())
    return f"“{words[:letters]}{'…' * (len(words) > letters)}”"


def inline_label(inline: Inline) -> str:
    if inline.kind in NOTES or inline.kind is InlineKind.MARK:
        return f"[{inline.label}]"
    if inline.label and inline.kind is not InlineKind.PAGE_NUMBER:
        return f"[{inline.kind}: {inline.label}]"
    return f"[{inline.kind}]"


def readable(paragraph: Paragraph, start: int = 0, end: int | None = None) -> str:
    text = paragraph.text[start:end]
    if OBJECT not in text:
        return text
    letters = list(text)
    for span in paragraph.spans_within(start, start + len(text)):
        if span.inline is not None:
            letters[span.start - start] = inline_label(span.inline)
    return "".join(letters)
