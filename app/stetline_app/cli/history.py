"""`stetline history V1 V2 V3 ...`: a deal's rounds, what came back, and each clause in turn."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from stetline.api.history import follow_versions
from stetline.api.stored import stored_rules
from stetline.export.history_wording import HistoryWording, author_of, clause_title, round_line
from stetline.export.review_wording import CONCEALED
from stetline.export.wording import place_name
from stetline.negotiation.history.result import History, HistoryChange
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import print_json, printable, warn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "versions", type=Path, metavar="VERSION", nargs="+", help="two or more, the earliest first"
    )


def run(arguments: Namespace) -> int:
    if len(arguments.versions) < 2:
        arguments.refuse("give two or more versions, the earliest first")
    rules = stored_rules(warn)
    history = with_password(
        lambda password: follow_versions(arguments.versions, rules=rules, password=password)
    )
    if arguments.json:
        print_json(_record(history))
    else:
        print(*map(printable, _lines(history)), sep="\n")
    return 0


def _record(history: History) -> dict[str, object]:
    return {
        "versions": history.versions,
        "rounds": list(map(asdict, history.rounds)),
        "changes": list(map(asdict, history.changes)),
        "clauses": [
            asdict(replace(clause, changes=())) | {"changes": [c.id for c in clause.changes]}
            for clause in history.clauses
        ],
    }


def _lines(history: History) -> Iterator[str]:
    wording = HistoryWording(history)
    for each in history.rounds:
        yield f"Round {each.round}: {each.old} → {each.new}"
        yield f"  {round_line(each)}"
        yield from (f"  {place_name(c)}: {c.summary} ({CONCEALED})" for c in each.concealed)
    returns = (f"{wording.place(c)}: {wording.return_of(c)}" for c in history.came_back)
    yield from _section("Wording that came back", returns)
    for clause in history.clauses:
        yield from _section(clause_title(clause), (_change(c, wording) for c in clause.changes))
    notices = dict.fromkeys(notice for each in history.rounds for notice in each.notices)
    yield from _section("Notes", notices)


def _section(title: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return ["", title, *indented] if indented else []


def _change(change: HistoryChange, wording: HistoryWording) -> str:
    remark = wording.remark(change)
    line = f"Round {change.round}, {author_of(change)}: {change.summary}"
    return f"{line} [{remark}]" if remark else line
