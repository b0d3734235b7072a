"""A model's vocabulary and starting embeddings, taken from a pretrained encoder."""

from collections.abc import Mapping

from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from stetline.document.errors import FileError
from stetline.paragraphs.word_pieces import UNKNOWN, WordPieces


def load_embeddings(name: str) -> tuple[Mapping[str, int], Tensor, bool]:
    """Each piece's row, the table, and whether case counts. `name` is a hub name or a folder."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        table = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach().float()
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise FileError(
            name, f"This encoder could not be loaded. Check its name. ({cause})"
        ) from error
    return tokenizer.get_vocab(), table, tokenizer.tokenize("A") != tokenizer.tokenize("a")


def load_word_pieces(name: str) -> tuple[WordPieces, Tensor]:
    rows, table, cased = load_embeddings(name)
    if not ({UNKNOWN, "##s"} <= rows.keys()):
        raise FileError(name, "This encoder has no WordPiece vocabulary. Choose one like BERT.")
    return WordPieces(sorted(rows, key=rows.__getitem__), cased=cased), table
