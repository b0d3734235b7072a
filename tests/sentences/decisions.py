from stetline.sentences.splitter import split_tokens
from stetline.sentences.voters import VOTERS
from stetline.tokens.tokenizer import tokenize


def explain_text(text, voters=VOTERS, weights=None):
    """The end offset and the votes of every sentence and of every stop that ends none."""
    split = split_tokens(tokenize([text]), voters, weights)
    ends = sorted(end for _, end in split.sentences(0) + split.stops(0))
    return [(end, split.explain(0, end)) for end in ends]
