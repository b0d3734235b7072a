"""Reads the command line and runs one command. The engine loads only once the call is sound."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from stetline_app.cli.terminal import printable

REFUSED = 2
INTERRUPTED = 130
COMMANDS = ("demo", "compare", "sentences", "find")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(REFUSED, f"stetline: {printable(message)}. See “{self.prog} --help”.\n")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)


def _parser() -> _Parser:
    parser = _Parser(
        prog="stetline",
        usage="stetline [OLD NEW]\n       stetline COMMAND ...",
        description="Compare two versions of a contract, offline. With no command, the window "
        "opens: empty, or on a comparison of OLD and NEW.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog="stetline"
    )

    def command(name: str, does: str) -> _Parser:
        return commands.add_parser(name, help=does, description=does, allow_abbrev=False)

    command("demo", "open the window on the sample contracts")
    compare = command("compare", "show the sentences that changed between two files")
    compare.add_argument("old", type=Path, metavar="OLD", help="the original: Word or plain text")
    compare.add_argument("new", type=Path, metavar="NEW", help="the revised version")
    compare.add_argument("-o", "--output", type=Path, metavar="OUT", help="save as OUT (.html)")
    compare.add_argument(
        "--context", type=_count, default=0, metavar="N", help="show N sentences round each change"
    )
    compare.add_argument("--full", action="store_true", help="fold nothing")
    compare.add_argument(
        "--ignore-formatting", action="store_true", help="leave out changes of formatting"
    )
    sentences = command("sentences", "list a file's sentences")
    sentences.add_argument("file", type=Path, metavar="FILE")
    sentences.add_argument("--explain", action="store_true", help="show each voter's score")
    find = command("find", "find a word or phrase, as whole words and in any case")
    find.add_argument("file", type=Path, metavar="FILE")
    find.add_argument("phrase", metavar="PHRASE")
    for each in (compare, sentences, find):
        each.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or pipe would otherwise get the local code page, and lose letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _parser()
    files: list[Path] = []
    if words and words[0] not in COMMANDS and not words[0].startswith("-"):
        files = [Path(word) for word in words]
        if len(files) > 2 or not (files[0].suffix or files[0].exists()):
            parser.error(f"give two files, or one of the commands {', '.join(COMMANDS)}")
        words = []
    arguments = parser.parse_args(words)
    if arguments.version:
        from importlib.metadata import version

        print(f"stetline {version('stetline')}")
        return 0
    if arguments.command == "find" and not arguments.phrase.strip():
        parser.error("give a word or phrase to find")
    try:
        return _run(arguments, files)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python must not flush into the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run(arguments: argparse.Namespace, files: list[Path]) -> int:
    from stetline import FileError
    from stetline_app import launch
    from stetline_app.cli import compare, find, sentences

    try:
        if arguments.command in (None, "demo"):
            return launch.open_window(*(launch.sample_pair() if arguments.command else files))
        commands = {"compare": compare.run, "sentences": sentences.run, "find": find.run}
        commands[arguments.command](arguments)
        sys.stdout.flush()
    except (FileError, launch.WindowUnavailable) as refusal:
        print(f"stetline: {printable(str(refusal))}", file=sys.stderr)
        return REFUSED
    return 0
