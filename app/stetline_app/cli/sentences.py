"""`stetline sentences`: a file's sentences, and the votes on each stop."""

import sys
from argparse import ArgumentParser, Namespace
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from stetline.document.readable import readable
from stetline.formats.reading import read_plain_text
from stetline.sentences.explanation import Explanation, Scores
from stetline.sentences.short_circuits import rule_voters
from stetline.sentences.splitter import Sentence, split_tokens
from stetline.sentences.voters import VOTERS
from stetline.storage.sentence_rules import Rules
from stetline.tokens.tokenizer import tokenize
from stetline_app.cli import sentence_rules
from stetline_app.cli.passwords import read_file
from stetline_app.cli.terminal import print_json, printable

Decisions = list[tuple[int, Explanation]]
_TITLE_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--explain", action="store_true", help="show each voter's score")
    parser.add_argument("--no-rules", action="store_true", help="split without your own rules")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("file", type=Path, metavar="FILE", nargs="?")
    sentence_rules.add_arguments(task)


def run(arguments: Namespace) -> int:
    if arguments.file is None:
        return sentence_rules.run(arguments)
    rules = () if arguments.no_rules else sentence_rules.stored_rules()
    sentences = list(_sentences(arguments.file, rules, arguments.explain))
    if arguments.json:
        print_json({"sentences": [_record(*each, arguments.explain) for each in sentences]})
        return 0
    for sentence, decisions in sentences:
        print(printable(" ".join(sentence.text.split())))
        for _, explanation in decisions:
            print("\n".join(map(printable, _table(explanation))))
    return 0


def _paragraphs(path: Path) -> list[tuple[str, Callable[[int, int], str]]]:
    """Each text, and how to quote from it. A text file is one paragraph, as it stands."""
    if (decoded := read_plain_text(path)) is not None:
        for notice in decoded.notices:
            print(f"Note: {notice}", file=sys.stderr)
        return [(decoded.text, lambda start, end: decoded.text[start:end])]
    return [(each.text, partial(readable, each)) for each in read_file(path).paragraphs]


def _sentences(path: Path, rules: Rules, explain: bool) -> Iterator[tuple[Sentence, Decisions]]:
    """Offsets run through the paragraphs, set one to a line."""
    paragraphs = _paragraphs(path)
    tokens = tokenize(text for text, _ in paragraphs)
    split = split_tokens(tokens, (*VOTERS, *rule_voters(rules)))
    for index, (_, quote) in enumerate(paragraphs):
        origin = int(tokens.first_offsets[index])
        stops = [end for _, end in split.stops(index)] if explain else []
        for start, end in split.sentences(index):
            ends = [*stops[bisect_left(stops, start + 1) : bisect_left(stops, end)], end]
            yield (
                Sentence(origin + start, origin + end, quote(start, end)),
                [(origin + at, split.explain(index, at)) for at in ends if explain],
            )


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
