"""`stetline merge BASE COPY... -o OUT`: puts colleagues' edits into one tracked file."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from stetline.api.merging import Merge, UnsoundMerge, merge_files
from stetline.document.readable import counted
from stetline.storage.atomic import check_destination
from stetline_app.cli.passwords import with_password
from stetline_app.cli.release_options import add_release_options
from stetline_app.cli.terminal import print_json, printable, warn

CONFLICTS = 1
UNSOUND = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("base", type=Path, metavar="BASE", help="the file that was handed round")
    parser.add_argument(
        "copies",
        type=Path,
        nargs="+",
        metavar="COPY",
        help="as it came back, tracked or not; in a conflict the earlier file wins",
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="the .docx file to save"
    )
    parser.add_argument(
        "--name",
        nargs=2,
        action="append",
        default=[],
        metavar=("COPY", "AUTHOR"),
        help="the author of that copy’s untracked edits, in place of its file’s name",
    )
    parser.add_argument(
        "--choose",
        nargs=2,
        action="append",
        default=[],
        metavar=("NUMBER", "AUTHOR"),
        help="let this author win that conflict",
    )
    parser.add_argument(
        "--keep-base",
        type=int,
        action="append",
        default=[],
        metavar="NUMBER",
        help="keep the base’s wording at that conflict",
    )
    sending = parser.add_argument_group("sending it out")
    sending.add_argument(
        "--for-other-side",
        action="store_true",
        help="leave out the team’s comments, and put every edit under one author",
    )
    names = sending.add_mutually_exclusive_group()
    names.add_argument("--author", metavar="NAME", help="that one author (default: Stetline)")
    names.add_argument("--keep-names", action="store_true", help="keep each edit’s own author")
    sending.add_argument("--keep-comments", action="store_true", help="keep the team’s comments")
    sending.add_argument(
        "--keep-hidden-text",
        action="store_true",
        help="keep the hidden text that the team added or deleted",
    )
    add_release_options(sending)


def run(arguments: Namespace) -> int:
    output: Path = arguments.output
    if not arguments.for_other_side and (
        arguments.author or arguments.keep_names or arguments.keep_comments
    ):
        arguments.refuse("--author, --keep-names and --keep-comments need --for-other-side")
    check_destination(output, [arguments.base, *arguments.copies])
    copies = _named_copies(arguments)
    merged = with_password(lambda password: merge_files(arguments.base, copies, password))
    _choose(merged, arguments)
    try:
        verdict, *notices = merged.save(
            output,
            for_other_side=arguments.for_other_side,
            author=arguments.author,
            keep_names=arguments.keep_names,
            keep_comments=arguments.keep_comments,
            keep_hidden_text=arguments.keep_hidden_text,
            keep_properties=arguments.keep_properties,
            unprotected=arguments.unprotected,
        )
    except UnsoundMerge as fault:
        warn(str(fault))
        return UNSOUND
    side = "the other side" if arguments.for_other_side else "our side"
    saved = [f"Saved {output}, for {side}. {verdict}", *(f"Note: {each}" for each in notices)]
    if arguments.json:
        print_json(
            {
                "base": arguments.base.name,
                "copies": [path.name for path, _ in copies],
                "edits": merged.edits,
                "conflicts": list(map(asdict, merged.conflicts)),
                "undecided": merged.undecided,
                "saved": saved,
            }
        )
    else:
        print(*map(printable, [*_report(merged), *saved]), sep="\n")
    return CONFLICTS if merged.undecided else 0


def _named_copies(arguments: Namespace) -> list[tuple[Path, str]]:
    names = {Path(path).resolve(): author for path, author in arguments.name}
    copies = {path.resolve() for path in arguments.copies}
    for path, _ in arguments.name:
        if Path(path).resolve() not in copies:
            arguments.refuse(f"--name gives {path}, which is not one of the copies")
    return [(path, names.get(path.resolve(), "")) for path in arguments.copies]


def _choose(merged: Merge, arguments: Namespace) -> None:
    for number, author in (*arguments.choose, *((str(n), None) for n in arguments.keep_base)):
        if not number.isdecimal():
            arguments.refuse(f"--choose needs a conflict’s number first, not “{number}”")
        try:
            merged.choose(int(number), author)
        except ValueError as error:
            arguments.refuse(str(error).removesuffix("."))


def _report(merged: Merge) -> list[str]:
    lines = [f"{author}: {counted(count, 'edit')}" for author, count in merged.edits.items()]
    conflicts = merged.conflicts
    lines.append(counted(len(conflicts), "conflict") if conflicts else "No conflicts")
    for conflict in conflicts:
        place = " ".join(filter(None, (conflict.clause, conflict.sentence)))
        lines += "", f"Conflict {conflict.number}: {place}".removesuffix(": ")
        for version in conflict.versions:
            state = "merged" if version.merged else "left out"
            lines.append(f"  {version.author} ({state}): {version.summary}")
        lines += [f"  {conflict.obstacle}"] * bool(conflict.obstacle)
    return lines + [""] * bool(conflicts)
