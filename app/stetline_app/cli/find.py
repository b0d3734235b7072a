"""`stetline find`: each sentence that holds a word or phrase."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from stetline.api.reading import read_source
from stetline.api.searching import find_phrase, searchable
from stetline.api.stored import stored_rules
from stetline.document.readable import counted
from stetline_app.cli.passwords import with_password
from stetline_app.cli.terminal import WATCHED, print_json, printable, warn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("phrase", metavar="PHRASE")


def run(arguments: Namespace) -> int:
    if not arguments.phrase.strip():
        arguments.refuse("give a word or phrase to find")
    document = searchable(with_password(partial(read_source, arguments.file, progress=WATCHED)))
    matches = find_phrase(document, arguments.phrase, stored_rules(warn))
    if arguments.json:
        print_json({"notices": document.notices, "matches": matches})
        return 0
    for match in matches:
        place = f"{match['clause']} {match.get('speaker', '')}".strip()
        print(printable(": ".join(filter(None, (place, match["sentence"])))))
    print(counted(len(matches), "occurrence"))
    for notice in document.notices:
        print(f"Note: {printable(notice)}")
    return 0
