"""Reads the command line and runs one command. Only that command's modules are loaded."""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from stetline import FileError
from stetline.system.signals import stopping_cleanly
from stetline.system.temporary_files import sweep
from stetline_app.cli.patterns import expanded
from stetline_app.cli.terminal import printable, warn

REFUSED = 2
FAULT = 70  # as BSD programs say “a fault of our own”
INTERRUPTED = 130
PIPE_CLOSED = 141
# At Python's usual 700, searching for cycles takes a tenth of a command's time.
OBJECTS_BETWEEN_COLLECTIONS = 500_000
# But for `demo`, each is a module of this package, with `add_arguments(parser)` and a
# `run(arguments)` that returns the exit status.
COMMANDS = {
    "demo": "open the window on the sample contracts",
    "compare": "show what changed between versions, or save it as a redline",
    "history": "follow each clause through a deal’s versions, and flag what came back",
    "merge": "put colleagues’ copies of one file into one tracked file",
    "check": "proofread contracts",
    "paragraphs": "set a transcript in paragraphs",
    "sentences": "list a file's sentences",
    "find": "find a word or phrase, as whole words and in any case",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(REFUSED, f"stetline: {printable(message)}. See “{self.prog} --help”.\n")


def _parser(chosen: str | None) -> _Parser:
    parser = _Parser(
        prog="stetline",
        usage="stetline [OLD NEW]\n       stetline COMMAND ...",
        description="Compare and proofread contracts, and set transcripts in paragraphs, offline. "
        "With no command, the window opens: empty, or on a comparison of OLD and NEW.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog="stetline"
    )
    for name, does in COMMANDS.items():
        command = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        if name == chosen != "demo":
            module = import_module(f"stetline_app.cli.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.set_defaults(run=module.run, refuse=command.error)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    sweep()
    with stopping_cleanly():
        return _run(argv)


def _run(argv: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or pipe would otherwise get the local code page, and lose letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # No work here is large enough to repay starting NumPy's threads, or divsufsort's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS and words[0] != "demo":
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    parser = _parser(next(iter(words), None))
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
    # If the reader of a pipe leaves early, 0 from `check` would say that it found nothing.
    status = PIPE_CLOSED if arguments.command == "check" else 0
    try:
        if arguments.command in (None, "demo"):
            return _open_window(files, demo=bool(arguments.command))
        for name, value in vars(arguments).items():
            if isinstance(value, list) and all(isinstance(each, Path) for each in value):
                setattr(arguments, name, list(expanded(value)))
        status = int(arguments.run(arguments))
        sys.stdout.flush()
        return status
    except FileError as refusal:
        return _refuse(refusal)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has all it wants. Python must not flush into it again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return status
        from stetline_app.fault_report import fault_report

        said = "stetline: It met a fault of its own. This report holds nothing from your documents."
        print(said, fault_report(error), sep="\n", file=sys.stderr)
        return FAULT
    finally:
        gc.freeze()  # spares the search for cycles at exit


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to one an invalid argument."""
    codes = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and error.filename is None


def _open_window(files: list[Path], demo: bool) -> int:
    from stetline_app import display, launch, samples

    try:
        return launch.open_window(*(samples.sample_pair() if demo else files))
    except display.WindowUnavailable as refusal:
        return _refuse(refusal)


def _refuse(refusal: Exception) -> int:
    warn(str(refusal))
    return REFUSED
