"""`stetline compare`: the folded comparison in the terminal, as JSON, or saved."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from stetline.api.comparing import compare_files, save_diff
from stetline.compare.folding import lay_out
from stetline.compare.folds import Fold, Item, RowFold, ShownLine, ShownStory
from stetline.compare.result import Diff, Op
from stetline.compare.runs import Run, runs
from stetline.export.json_export import diff_record
from stetline.export.wording import (
    NEVER_COMPARED,
    is_unchanged,
    leaves_no_ink,
    made_visible,
    needs_pilcrow,
    tally,
)
from stetline.storage.atomic import check_destination
from stetline_app.cli.terminal import has_colour, print_json, printable

# The brackets stay when there is colour, which is never the only signal.
_MARKS = {
    Op.DELETE: ("[-", "-]", "31"),
    Op.INSERT: ("{+", "+}", "34"),
    Op.MOVED_FROM: ("[<", "<]", "32"),
    Op.MOVED_TO: ("{>", ">}", "32"),
    Op.FORMAT: ("{~", "~}", "33"),
}
_FAINT = "2"


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the original: Word or plain text")
    parser.add_argument("new", type=Path, metavar="NEW", help="the revised version")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="save as OUT (.html)")
    parser.add_argument(
        "--context", type=_count, default=0, metavar="N", help="show N sentences round each change"
    )
    parser.add_argument("--full", action="store_true", help="fold nothing")
    parser.add_argument(
        "--ignore-formatting", action="store_true", help="leave out changes of formatting"
    )


def run(arguments: Namespace) -> int:
    if arguments.output:
        check_destination(arguments.output, [arguments.old, arguments.new])
    diff = compare_files(arguments.old, arguments.new, formatting=not arguments.ignore_formatting)
    changes_only, context = not arguments.full, arguments.context
    if arguments.output:
        save_diff(diff, arguments.output, changes_only=changes_only, context=context)
    if arguments.json:
        print_json(diff_record(diff))
        return 0
    print(printable(f"{diff.old.document.name} → {diff.new.document.name}"))
    print(tally(diff))
    for notice in (*diff.notices, *([] if diff.changes else [NEVER_COMPARED])):
        print(f"Note: {printable(notice)}")
    if arguments.output:
        print(printable(f"Saved {arguments.output}. It holds the whole text, folded or not."))
    elif diff.changes or arguments.full:
        stories = lay_out(diff, changes_only=changes_only, context=context)
        print("\n".join(Page(diff, has_colour()).stories(stories)))
    return 0


def _spelt(run: Run) -> str:
    """Text that is hidden or struck out must not read as if it stood."""
    text = f"~~{run.text}~~" if run.format.strike else run.text
    return f"⟦{text}⟧" if run.format.hidden else text


class Page:
    def __init__(self, diff: Diff, colour: bool) -> None:
        self.changes, self.colour = diff.changes, colour

    def stories(self, stories: Iterable[ShownStory]) -> Iterator[str]:
        for story in stories:
            if not story.pair.title or not is_unchanged(story):
                yield f"\n{printable(story.pair.title)}:" if story.pair.title else ""
                yield from self._items(story.items)

    def _items(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Fold):
                yield self._painted(f"──── {item.label} ────", _FAINT)
            elif isinstance(item, ShownLine):
                if text := self._line(item):
                    yield text
            else:
                for row in item.rows:
                    if isinstance(row, RowFold):
                        yield self._painted(f"| ──── {row.label} ────", _FAINT)
                    else:
                        cells = (" / ".join(self._items(cell.items)) for cell in row.cells)
                        yield f"| {' | '.join(cells)} |"

    def _line(self, shown: ShownLine) -> str:
        line = shown.line
        number = "".join(self._marked(text, op) for text, op in line.numbers())
        parts = [number, " "] if number else []
        for passage in shown.passages:
            if passage.folded_sentences:
                parts.append(self._painted(f" ⋯ {passage.folded_sentences} ⋯ ", _FAINT))
                continue
            for (op, change), group in groupby(runs(line, passage.segments), lambda r: r[1:3]):
                text = "".join(map(_spelt, group))
                parts.append(self._marked(text, op, change))
        if needs_pilcrow(line):
            parts.append(self._marked("¶", line.mark, line.mark_change))
        return "".join(parts)

    def _marked(self, text: str, op: Op, change: int | None = None) -> str:
        if op is Op.EQUAL:
            return printable(text)
        opening, closing, colour = _MARKS[op]
        text = made_visible(text, leaves_no_ink(text))
        if change is not None and (op is Op.FORMAT or self.changes[change].kind == "format"):
            closing += f"({self.changes[change].summary})"
        return self._painted(printable(opening + text + closing), colour)

    def _painted(self, text: str, colour: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if self.colour else text
