"""`stetline-train paragraphs`: its options, and the checks that come before hours of work."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from stetline.document.errors import FileError
from stetline.paragraphs.folder import PHONE_TABLE
from stetline.paragraphs.phones import Pronunciations, parse_dictionary, read_table
from stetline.training.paragraphs.excerpts import read_excerpts
from stetline.training.paragraphs.recipe import Recipe
from stetline_resources import resource

_REFUSED, _INTERRUPTED = 2, 130
_NEEDED = ("torch", "transformers", "onnx", "tqdm")
# Each whole-number option of the recipe, with its least value and its meaning.
_NUMBERS = {
    "cue_steps": (0, "training steps for the cue reader"),
    "sentence_steps": (0, "training steps for the sentence-end head"),
    "encoder_steps": (0, "training steps for the encoder"),
    "window_pieces": (8, "the most word pieces in a window"),
    "window_sentences": (2, "the most sentences in a window"),
    "sentence_pieces": (1, "the most pieces that the encoder reads of a sentence"),
    "forward_step": (1, "sentences from one training window to the next"),
    "seed": (0, "decides the starting weights and the order of the samples"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Recipe()
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="JSON Lines, a file for each source")
    add("--output", required=True, type=Path, metavar="DIR", help="where the model is written")
    add(
        "--checkpoints",
        required=True,
        type=Path,
        metavar="DIR",
        help="where progress is kept; the same command resumes from it",
    )
    add(
        "--encoder",
        default=usual.encoder,
        metavar="NAME",
        help="a BERT-style encoder's hub name or folder (default: %(default)s)",
    )
    add(
        "--dictionary",
        type=Path,
        metavar="FILE",
        help="pronunciations in CMUdict's format (default: the shipped model's)",
    )
    add("--no-phones", dest="phones", action="store_false", help="leave out phone embeddings")
    for name, (least, meaning) in _NUMBERS.items():
        add(
            f"--{name.replace('_', '-')}",
            type=_at_least(least),
            default=getattr(usual, name),
            metavar="N",
            help=f"{meaning} (default: %(default)s)",
        )


def run(arguments: argparse.Namespace) -> int:
    missing = [name for name in _NEEDED if find_spec(name) is None]
    if missing:
        print(
            f"stetline-train: Training needs {', '.join(missing)}. "
            "Install Stetline with its “train” extra: pip install '.[train]'",
            file=sys.stderr,
        )
        return _REFUSED
    sets = [read_excerpts(path) for path in arguments.files]
    pronunciations = _pronunciations(arguments.dictionary)
    for folder in (arguments.checkpoints, arguments.output):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"This folder could not be made ({error.strerror}). Choose another."
            raise FileError(folder, cause) from error

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from stetline.training.paragraphs.pipeline import train

    recipe = Recipe(**{field.name: getattr(arguments, field.name) for field in fields(Recipe)})
    try:
        train(sets, pronunciations, recipe, arguments.checkpoints, arguments.output)
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes from the last checkpoint.", file=sys.stderr)
        return _INTERRUPTED
    return 0


def _pronunciations(path: Path | None) -> Pronunciations:
    if path is None:
        return read_table(resource("paragraphs", PHONE_TABLE))
    try:
        found = parse_dictionary(path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise FileError(
            path, f"It could not be read ({error.strerror}). Check its name."
        ) from error
    if not found:
        raise FileError(path, "It holds no pronunciations. Give lines such as “lien L IY1 N”.")
    return found


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return whole_number
