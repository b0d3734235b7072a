"""`stetline-train`: reads the command line and runs one of the trainers."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from stetline.document.errors import FileError

REFUSED = 2
TRAINERS = {
    "sentences": "fit the sentence voters’ weights on labelled text",
    "paragraphs": "train the paragraph model and export it",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="stetline-train", description="Train what Stetline ships.", allow_abbrev=False
    )
    trainers = parser.add_subparsers(required=True, metavar="WHAT")
    for name, does in TRAINERS.items():
        trainer = trainers.add_parser(name, help=does, description=does, allow_abbrev=False)
        if words[:1] == [name]:
            command = import_module(f"stetline.training.{name}.command")
            command.add_arguments(trainer)
            trainer.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except FileError as refusal:
        print(f"stetline-train: {refusal}", file=sys.stderr)
        return REFUSED
