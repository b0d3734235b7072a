"""`stetline find`: each sentence that holds a word or phrase."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from stetline.contract.clauses.outline import Outline
from stetline.document.readable import counted, readable
from stetline.sentences.split_document import SplitDocument
from stetline_app.cli.passwords import read_file
from stetline_app.cli.sentence_rules import stored_rules
from stetline_app.cli.terminal import print_json, printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("phrase", metavar="PHRASE")


def run(arguments: Namespace) -> int:
    if not arguments.phrase.strip():
        arguments.refuse("give a word or phrase to find")
    document = read_file(arguments.file)
    split = SplitDocument(document, rules=stored_rules())
    outline = Outline(split)
    matches = [
        {
            "clause": outline[found.paragraph].clause,
            "sentence": split.sentence_text(*found),
            "text": readable(*found),
        }
        for found in split.find(arguments.phrase)
    ]
    if arguments.json:
        print_json({"notices": document.notices, "matches": matches})
        return 0
    for match in matches:
        print(printable(": ".join(filter(None, (match["clause"], match["sentence"])))))
    print(counted(len(matches), "occurrence"))
    for notice in document.notices:
        print(f"Note: {printable(notice)}")
    return 0
