"""`stetline compare`: its arguments, and which of its jobs they ask for.

Each job is imported when it is asked for, so that a plain redline loads nothing of the review.
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from stetline.api.comparing import compare_files
from stetline.api.saving import WEB_SUFFIXES
from stetline.comparison.options import Ignoring
from stetline.document.errors import FileError
from stetline.redline.options import RedlineOptions
from stetline.sentences.rules import SentenceRule
from stetline.storage.atomic import check_destination
from stetline_app.cli.compare_outputs import Outputs
from stetline_app.cli.passwords import with_password
from stetline_app.cli.release_options import add_release_options
from stetline_app.cli.terminal import WATCHED, warn
from stetline_app.printing.layout_names import LAYOUTS

_IGNORABLE = {
    "formatting": "formatting and layout, unless they hide, reveal or re-read words",
    "case": "capital and small letters",
    "white_space": "spaces, tabs and line breaks",
    "headers_and_footers": "headers and footers",
    "notes": "footnotes and endnotes",
    "moves": "moves: show moved text as deleted and inserted",
}
_SUFFIXES = {
    "output": (".docx", ".pdf", ".csv", *WEB_SUFFIXES),
    "table": (".docx", ".csv"),
    "counter_draft": (".docx",),
    "issues": (".docx", ".xlsx"),
}


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not name or not name.isprintable():
        raise ArgumentTypeError("give a name in ordinary letters")
    return name


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the original, or a folder of them")
    parser.add_argument(
        "new",
        type=Path,
        metavar="NEW",
        nargs="+",
        help="the revised version; or several, to sum up",
    )
    saving = parser.add_argument_group("saving")
    add = saving.add_argument
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="save a Word redline (.docx), a static one (.pdf, .html) or a table (.csv)",
    )
    add("--table", type=Path, metavar="OUT", help="save the table of changes (.docx or .csv)")
    add(
        "--counter-draft",
        type=Path,
        metavar="OUT",
        help="save your reply: NEW with their open changes tracked, and your answers on top",
    )
    add("--issues", type=Path, metavar="OUT", help="save the list of open points (.docx or .xlsx)")
    add("--private-notes", action="store_true", help="put your private notes in the issues list")
    add(
        "--decisions",
        type=Path,
        metavar="FILE",
        help="take your answers from this JSON file, in place of the stored review",
    )
    add(
        "--author",
        type=_name,
        default=RedlineOptions().author,
        metavar="NAME",
        help="who signs the tracked changes",
    )
    add("--keep-authors", action="store_true", help="keep NEW's own authors in a Word redline")
    add(
        "--remove-comments",
        action="store_true",
        help="leave comments out of what is saved or shown",
    )
    add("--keep-hidden-text", action="store_true", help="keep all hidden text in what is saved")
    add_release_options(saving)
    add = parser.add_argument_group("showing").add_argument
    add("--context", type=_count, default=0, metavar="N", help="show N sentences round each change")
    add("--full", action="store_true", help="fold nothing, in print or in a .pdf or .html")
    add(
        "--layout",
        choices=LAYOUTS,
        help="how a .pdf is set: as the document's own pages (the default with --full), as those"
        " that changed, as text, or in two columns",
    )
    add("--no-review", action="store_true", help="print the marked text alone")
    add = parser.add_argument_group("ignoring").add_argument
    for name, what in _IGNORABLE.items():
        add(f"--ignore-{name.replace('_', '-')}", action="store_true", help=f"ignore {what}")


def _sentence_rules() -> tuple[SentenceRule, ...]:
    from stetline.api.stored import stored_rules

    return stored_rules(warn)


def run(arguments: Namespace) -> int:
    ignoring = Ignoring(**{name: getattr(arguments, f"ignore_{name}") for name in _IGNORABLE})
    asked = {name: path for name in _SUFFIXES if (path := getattr(arguments, name))}
    if arguments.layout and not (arguments.output and arguments.output.suffix.lower() == ".pdf"):
        arguments.refuse("--layout goes with -o OUT.pdf")
    if len(arguments.new) > 1:
        from stetline_app.cli.compare_versions import sum_up

        if asked or arguments.decisions:
            arguments.refuse("to save a comparison, give one revised version at a time")
        return sum_up(arguments.old, arguments.new, ignoring, as_json=arguments.json)
    files = arguments.old, arguments.new[0]
    if all(map(os.path.isdir, files)):
        from stetline_app.cli.compare_folders import report_on

        if asked or arguments.decisions:
            arguments.refuse("to save a comparison, give two files in place of two folders")
        return report_on(*files, ignoring, as_json=arguments.json)
    if len({path.resolve() for path in asked.values()}) < len(asked):
        arguments.refuse("give each file to save a name of its own")
    if arguments.private_notes and not arguments.issues:
        arguments.refuse("--private-notes goes with --issues")
    for name, path in asked.items():
        check_destination(path, [*files, *filter(None, [arguments.decisions])])
        if path.suffix.lower() not in _SUFFIXES[name]:
            raise FileError(path, f"Give a name that ends in {' or '.join(_SUFFIXES[name][:4])}.")
    is_redline = list(asked) == ["output"] and arguments.output.suffix.lower() == ".docx"
    if arguments.decisions and (is_redline or not asked):
        arguments.refuse("--decisions goes with --counter-draft, --issues or --table")
    quoting = arguments.json or not is_redline  # A redline alone needs no sentences.
    rules = _sentence_rules() if quoting else ()
    diff = with_password(
        lambda password: compare_files(
            *files,
            ignoring=ignoring,
            rules=rules,
            password=password,
            quoting=quoting,
            progress=WATCHED,
        )
    )
    return Outputs(diff, arguments).produce()
