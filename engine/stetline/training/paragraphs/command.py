"""`stetline-train paragraphs`: its options, and the checks that come before hours of work."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from stetline.document.errors import FileError
from stetline.paragraphs.folder import PHONE_TABLE
from stetline.paragraphs.languages import SpokenLanguage, language_of
from stetline.paragraphs.phones import Pronunciations, parse_dictionary, read_table
from stetline.paragraphs.windows import FEWEST_PIECES, LONGEST_SENTENCE
from stetline.training.paragraphs.corpus import Sets
from stetline.training.paragraphs.excerpts import read_excerpts
from stetline.training.paragraphs.recipe import ENGLISH_RECIPE, MANDARIN_RECIPE
from stetline_resources import resource

_REFUSED, _INTERRUPTED = 2, 130
_NEEDED = ("torch", "transformers", "onnx", "tqdm", "pypinyin", "opencc")
# Each whole-number option of the recipe, with its least value and its meaning.
_NUMBERS = {
    "encoder_steps": (0, "training steps for the paragraph network"),
    "sentence_steps": (0, "training steps for the sentence-end head"),
    "layers": (0, "the transformer's layers"),
    "window_sentences": (2, "the most sentences in a window"),
    "sentence_pieces": (FEWEST_PIECES, "the transformer's places for each sentence"),
    "forward_step": (1, "sentences from one training window to the next"),
    "seed": (0, "decides the starting weights and the order of the samples"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
        metavar="NAME",
        help=f"the hub name or folder of the encoder to take words from {_usual('encoder')}",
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
            type=_between(least, LONGEST_SENTENCE if name == "sentence_pieces" else sys.maxsize),
            metavar="N",
            help=f"{meaning} {_usual(name)}",
        )


def _usual(name: str) -> str:
    english, mandarin = getattr(ENGLISH_RECIPE, name), getattr(MANDARIN_RECIPE, name)
    return f"(default: {english}{'' if english == mandarin else f'; for Mandarin, {mandarin}'})"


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
    is_mandarin = _in_mandarin(sets, arguments.files)
    if is_mandarin and arguments.dictionary:
        raise FileError(arguments.dictionary, "Mandarin's phones come from pinyin. Leave it out.")
    pronunciations = None if is_mandarin else _pronunciations(arguments.dictionary)
    for folder in (arguments.checkpoints, arguments.output):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"This folder could not be made ({error.strerror}). Choose another."
            raise FileError(folder, cause) from error

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from stetline.training.paragraphs.pipeline import train

    options = {name: getattr(arguments, name) for name in ("encoder", "phones", *_NUMBERS)}
    given = {name: value for name, value in options.items() if value is not None}
    recipe = replace(MANDARIN_RECIPE if is_mandarin else ENGLISH_RECIPE, **given)
    try:
        train(sets, pronunciations, recipe, arguments.checkpoints, arguments.output)
    except KeyboardInterrupt:
        print("\nStopped. The same command resumes from the last checkpoint.", file=sys.stderr)
        return _INTERRUPTED
    return 0


def _in_mandarin(sets: Sets, paths: Sequence[Path]) -> bool:
    texts = (" ".join(each for excerpt in one for each in excerpt.sentences[:2]) for one in sets)
    found = [language_of(text) is SpokenLanguage.MANDARIN for text in texts]
    if any(found) and not all(found):
        raise FileError(
            paths[found.index(True)],
            f"It is in Mandarin, and {paths[found.index(False)].name} is not. "
            "Train a model for each language.",
        )
    return all(found)


def _pronunciations(path: Path | None) -> Pronunciations:
    if path is None:
        return read_table(resource("paragraphs", SpokenLanguage.ENGLISH.value, PHONE_TABLE))
    try:
        found = parse_dictionary(path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise FileError(
            path, f"It could not be read ({error.strerror}). Check its name."
        ) from error
    if not found:
        raise FileError(path, "It holds no pronunciations. Give lines such as “lien L IY1 N”.")
    return found


def _between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        if int(text) > most:
            raise argparse.ArgumentTypeError(f"must be at most {most}")
        return int(text)

    return whole_number
