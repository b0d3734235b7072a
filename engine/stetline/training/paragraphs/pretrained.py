"""Loading a BERT-style encoder and its vocabulary, by hub name or from a folder."""

from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from stetline.document.errors import FileError
from stetline.paragraphs.word_pieces import WordPieces


def load_encoder(name: str, window_pieces: int) -> tuple[nn.Module, WordPieces]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        config = AutoConfig.from_pretrained(name)
        # Dropout takes a fifth of the time on a processor, and the encoder sees little text twice.
        config.update({key: 0.0 for key in config.to_dict() if "dropout" in key})
        encoder = AutoModel.from_pretrained(name, config=config).float()
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise FileError(
            name, f"This encoder could not be loaded. Check its name. ({cause})"
        ) from error
    vocabulary = tokenizer.get_vocab()
    pieces = sorted(vocabulary, key=vocabulary.__getitem__)
    if not ({"[UNK]", "[CLS]", "[SEP]", "##s"} <= vocabulary.keys()):
        raise FileError(name, "This encoder has no WordPiece vocabulary. Choose one like BERT.")
    if window_pieces > config.max_position_embeddings:
        most = config.max_position_embeddings
        raise FileError(name, f"This encoder reads {most} pieces at most. Choose a smaller window.")
    return encoder, WordPieces(pieces, cased=tokenizer.tokenize("A") != tokenizer.tokenize("a"))
