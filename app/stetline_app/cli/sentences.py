"""`stetline sentences`: a file's sentences, and the votes on each stop."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from stetline.api.sentences import ExplainedSentence, read_paragraphs, sentences_in
from stetline.api.stored import stored_rules
from stetline.sentences.explanation import Explanation, Scores
from stetline_app.cli import sentence_rules
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import print_json, printable, warn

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
    rules = () if arguments.no_rules else stored_rules(warn)
    paragraphs, notices = with_password(partial(read_paragraphs, arguments.file))
    for notice in notices:
        print(f"Note: {notice}", file=sys.stderr)
    sentences = list(sentences_in(paragraphs, rules, explain=arguments.explain))
    if arguments.json:
        print_json({"sentences": [_record(each, arguments.explain) for each in sentences]})
        return 0
    for sentence, decisions in sentences:
        print(printable(" ".join(sentence.text.split())))
        for _, explanation in decisions:
            print("\n".join(map(printable, _table(explanation))))
    return 0


def _record(explained: ExplainedSentence, explain: bool) -> dict[str, Any]:
    sentence, decisions = explained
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
