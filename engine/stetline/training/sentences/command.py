"""`stetline-train sentences`: fits the voters' weights, and writes them as a readable file."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from math import inf
from pathlib import Path

from stetline.sentences.splitter import split_text
from stetline.sentences.weights import Weight, parse_weights
from stetline.storage.atomic import check_destination, write_atomically
from stetline.training.sentences.fitting import examples, fit
from stetline.training.sentences.labelled import from_case, read_cases, read_labelled
from stetline_resources import resource

CASES_BROKEN = 1
PULL = 4.0  # A stronger pull keeps closer to the written scores, and learns less from the data.
_NAME_WIDTH = 28


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="JSON Lines, or .gz")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=resource("sentences", "weights.txt"),
        help="where to write the weights (default: those that Stetline uses)",
    )
    parser.add_argument(
        "--cases",
        type=Path,
        default=resource("sentences", "cases.txt"),
        help="written cases that must come out right (default: the shipped ones)",
    )
    parser.add_argument(
        "--pull", type=_positive, default=PULL, help=f"towards the written scores (default: {PULL})"
    )


def run(arguments: Namespace) -> int:
    files = sorted(arguments.files, key=lambda path: path.name)
    source = resource("sentences", "written-weights.txt")
    check_destination(arguments.output, [*files, arguments.cases, source])
    text = source.read_text(encoding="utf-8")
    written, cases = parse_weights(text), read_cases(arguments.cases)
    data = examples(map(read_labelled, files), written)
    kept = examples([list(map(from_case, cases))], written)
    fitted = fit(data, kept, written, arguments.pull)
    if broken := [case for case in cases if not _holds(case, fitted)]:
        print("No weights were written. These cases need another voter:", file=sys.stderr)
        print("\n".join(f"  {case!r}" for case in broken), file=sys.stderr)
        return CASES_BROKEN
    heading = [
        f"# Fitted by `stetline-train sentences --pull {arguments.pull:g}` from the scores in",
        f"# {source.name}, which explains the format. Edit that file, not this one. Fitted on:",
        *(f"#   {path.name}" for path in files),
    ]
    body = [_line(line, fitted) for line in text.partition("\n\n")[2].splitlines()]
    write_atomically(arguments.output, "\n".join([*heading, "", *body, ""]).encode())
    print(f"Wrote {len(fitted)} weights to {arguments.output}. All {len(cases)} cases hold.")
    return 0


def _positive(word: str) -> float:
    if not 0 < (number := float(word)) < inf:
        raise ArgumentTypeError("give a number above 0")
    return number


def _holds(case: str, weights: Mapping[str, Weight]) -> bool:
    text, ends = from_case(case)
    return {sentence.end for sentence in split_text(text, weights=weights)[:-1]} == ends


def _line(line: str, fitted: Mapping[str, Weight]) -> str:
    """A voter's line with its fitted scores. Headings and blank lines stay as they are."""
    name = line.partition(" ")[0]
    if name not in fitted:
        return line
    scores = "  ".join(f"{target} {score:g}" for target, score in fitted[name].items())
    return f"{name:{_NAME_WIDTH}} {scores}"
