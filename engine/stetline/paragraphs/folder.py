"""The files of a model's folder, as the trainer writes them and the product reads them."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from stetline.document.errors import FileError
from stetline.paragraphs.phones import Pronunciations, read_table, write_table
from stetline.paragraphs.windows import WindowSize
from stetline.paragraphs.word_pieces import WordPieces

FORMAT = 1
SETTINGS = "model.json"
VOCABULARY = "vocabulary.txt"
PHONE_TABLE = "phones.txt.gz"
CUES = "cues.onnx"
ENCODER = "encoder.onnx"
SENTENCE_ENDS = "sentence_ends.onnx"
_NEXT_STEP = "Choose a folder that “stetline-train paragraphs” wrote."


@dataclass(frozen=True, slots=True)
class Description:
    """All of a model but its networks."""

    word_pieces: WordPieces
    pronunciations: Pronunciations
    window: WindowSize
    shift: float = 0.0  # added to the log odds of a break, so that 0.5 is the right threshold


def write_description(description: Description, folder: Path) -> None:
    settings = {
        "format": FORMAT,
        "cased": description.word_pieces.cased,
        "window": asdict(description.window),
        "shift": description.shift,
    }
    (folder / SETTINGS).write_bytes(f"{json.dumps(settings, indent=2)}\n".encode())
    (folder / VOCABULARY).write_bytes("\n".join([*description.word_pieces.pieces, ""]).encode())
    write_table(description.pronunciations, folder / PHONE_TABLE)


def read_description(folder: Path) -> Description:
    for name in (SETTINGS, VOCABULARY, PHONE_TABLE, CUES, ENCODER, SENTENCE_ENDS):
        if not (folder / name).is_file():
            raise FileError(folder, f"This is not a paragraph model: it lacks {name}. {_NEXT_STEP}")
    try:
        settings = json.loads((folder / SETTINGS).read_bytes())
        if settings["format"] > FORMAT:
            raise FileError(
                folder, "This model is for a newer Stetline. Update Stetline to use it."
            )
        window = WindowSize(**{name: int(size) for name, size in settings["window"].items()})
        if min(window.room, window.sentences, window.sentence_pieces) < 1:
            raise damaged(folder)
        pieces = (folder / VOCABULARY).read_text("utf-8").removesuffix("\n").split("\n")
        return Description(
            WordPieces(pieces, cased=bool(settings["cased"])),
            read_table(folder / PHONE_TABLE),
            window,
            float(settings["shift"]),
        )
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
