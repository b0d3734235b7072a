"""The files of a model's folder, as the trainer writes them and the product reads them."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from stetline.document.errors import FileError
from stetline.paragraphs.lexicon import PieceVocabulary
from stetline.paragraphs.phones import read_table, write_table
from stetline.paragraphs.windows import FEWEST_PIECES, LONGEST_SENTENCE, WindowSize
from stetline.paragraphs.word_pieces import WordPieces

FORMAT = 2
SETTINGS = "model.json"
VOCABULARY = "vocabulary.txt"
PHONE_TABLE = "phones.txt.gz"
# Only for Mandarin: on each line, a traditional character and its simplified form.
SIMPLIFIED = "simplified.txt"
ENCODER = "encoder.onnx"
SENTENCE_ENDS = "sentence_ends.onnx"
_NEXT_STEP = "Choose a folder that “stetline-train paragraphs” wrote."


@dataclass(frozen=True, slots=True)
class Description:
    """All of a model but its networks."""

    vocabulary: PieceVocabulary
    window: WindowSize
    shift: float = 0.0  # added to the log odds of a break, so that 0.5 is the right threshold


def write_description(description: Description, folder: Path) -> None:
    vocabulary = description.vocabulary
    settings = {
        "format": FORMAT,
        "cased": vocabulary.word_pieces.cased,
        "mandarin": bool(vocabulary.simplified),
        "window": asdict(description.window),
        "shift": description.shift,
    }
    (folder / SETTINGS).write_bytes(f"{json.dumps(settings, indent=2)}\n".encode())
    (folder / VOCABULARY).write_bytes("\n".join([*vocabulary.word_pieces.pieces, ""]).encode())
    write_table(vocabulary.pronunciations, folder / PHONE_TABLE)
    if vocabulary.simplified:
        pairs = (f"{chr(old)}{chr(new)}\n" for old, new in sorted(vocabulary.simplified.items()))
        (folder / SIMPLIFIED).write_bytes("".join(pairs).encode())


def read_description(folder: Path) -> Description:
    for name in (SETTINGS, VOCABULARY, PHONE_TABLE, ENCODER, SENTENCE_ENDS):
        if not (folder / name).is_file():
            raise FileError(folder, f"This is not a paragraph model: it lacks {name}. {_NEXT_STEP}")
    try:
        settings = json.loads((folder / SETTINGS).read_bytes())
        if settings["format"] > FORMAT:
            raise FileError(
                folder, "This model is for a newer Stetline. Update Stetline to use it."
            )
        if settings["format"] < FORMAT:
            raise FileError(
                folder,
                "This model was trained for an older Stetline, whose network was different. Train "
                "it again with “stetline-train paragraphs”, or use the model that Stetline has.",
            )
        window = WindowSize(**{name: int(size) for name, size in settings["window"].items()})
        if window.sentences < 1 or not FEWEST_PIECES <= window.sentence_pieces <= LONGEST_SENTENCE:
            raise damaged(folder)
        pieces = (folder / VOCABULARY).read_text("utf-8").removesuffix("\n").split("\n")
        pairs = (folder / SIMPLIFIED).read_text("utf-8").split() if settings["mandarin"] else []
        vocabulary = PieceVocabulary(
            WordPieces(pieces, cased=bool(settings["cased"])),
            read_table(folder / PHONE_TABLE),
            {ord(pair[0]): ord(pair[1:]) for pair in pairs},
        )
        return Description(vocabulary, window, float(settings["shift"]))
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        zlib.error,
    ) as error:
        raise damaged(folder) from error


def damaged(folder: Path) -> FileError:
    return FileError(folder, f"This paragraph model is damaged or cannot be read. {_NEXT_STEP}")
