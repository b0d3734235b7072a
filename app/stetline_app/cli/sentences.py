"""`stetline sentences`: a file's sentences, and the votes on each stop."""

from argparse import ArgumentParser, Namespace
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from stetline.document.readable import readable
from stetline.formats.reading import read_document, read_plain_text
from stetline.sentences.explanation import Explanation, Scores
from stetline.sentences.split_document import SplitDocument
from stetline.sentences.splitter import Sentence, explain_text, split_text
from stetline_app.cli.terminal import print_json, printable

Decisions = list[tuple[int, Explanation]]
_TITLE_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--explain", action="store_true", help="show each voter's score")


def run(arguments: Namespace) -> int:
    sentences = list(_sentences(arguments.file, arguments.explain))
    if arguments.json:
        print_json({"sentences": [_record(*each, arguments.explain) for each in sentences]})
        return 0
    for sentence, decisions in sentences:
        print(printable(" ".join(sentence.text.split())))
        for _, explanation in decisions:
            print("\n".join(map(printable, _table(explanation))))
    return 0


def _sentences(path: Path, explain: bool) -> Iterator[tuple[Sentence, Decisions]]:
    """Offsets are in a text file as it stands, and in a Word file's paragraphs, one to a line."""
    text = read_plain_text(path)
    if text is not None:
        decisions = explain_text(text) if explain else []
        ends = [end for end, _ in decisions]
        for each in split_text(text):
            yield (
                each,
                decisions[bisect_left(ends, each.start + 1) : bisect_left(ends, each.end + 1)],
            )
        return
    split, origin = SplitDocument(read_document(path)), 0
    for paragraph in split.document.paragraphs:
        stops = [end for _, end in split.stops(paragraph)] if explain else []
        for start, end in split.sentences(paragraph):
            ends = [*stops[bisect_left(stops, start + 1) : bisect_left(stops, end)], end]
            yield (
                Sentence(origin + start, origin + end, readable(paragraph, start, end)),
                [(origin + at, split.explain(paragraph, at)) for at in ends if explain],
            )
        origin += len(paragraph.text) + 1


def _record(sentence: Sentence, decisions: Decisions, explain: bool) -> dict[str, Any]:
    record: dict[str, Any] = {"start": sentence.start, "end": sentence.end, "text": sentence.text}
    if explain:
        record["decisions"] = [
            {
                "end": end,
                "token": each.token,
                "label": each.label,
                "ends_sentence": each.ends_sentence,
                "margin": each.margin,
                "totals": _by_label(each.totals),
                "votes": [asdict(v) | {"scores": _by_label(v.scores)} for v in each.votes],
            }
            for end, each in decisions
        ]
    return record


def _by_label(scores: Scores) -> dict[str, float]:
    return dict(zip("BILO", scores, strict=True))


def _table(explanation: Explanation) -> Iterator[str]:
    def row(title: str, scores: Scores) -> str:
        cells = (f"{score:+7.1f}" if score else " " * 7 for score in scores)
        return f"      {title:{_TITLE_WIDTH}}{''.join(cells)}".rstrip()

    place = f"{explanation.before}{explanation.token}¦{explanation.after}"
    yield f"    {place}  {explanation.verdict} (margin {explanation.margin:.1f})"
    yield f"      {'':{_TITLE_WIDTH}}{''.join(f'{label:>7}' for label in 'BILO')}"
    yield from (row(vote.title, vote.scores) for vote in explanation.votes)
    yield row("Total", explanation.totals)
