"""Where tokens stand, for rules that look at all of a document's tokens at once."""

from stetline.sentences.split_document import SplitDocument, TextRange


def place_of(split: SplitDocument, first: int, last: int) -> TextRange:
    """From one token to another of the same paragraph."""
    tokens = split.tokens
    index = int(tokens.first_tokens.searchsorted(first, "right")) - 1
    origin = int(tokens.first_offsets[index])
    start, end = int(tokens.starts[first]) - origin, int(tokens.ends[last]) - origin
    return TextRange(split.document.paragraphs[index], start, end)
