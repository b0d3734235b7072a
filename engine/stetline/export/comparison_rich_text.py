"""A comparison in the simple HTML that Qt and mail programs draw. Folded text is left out."""

import re
from html import escape

from stetline.comparison.changes.comments import CommentThread
from stetline.comparison.display.folds import ShownLine
from stetline.comparison.display.runs import Run, Side
from stetline.comparison.display.walk import MarkedText, SentenceFold
from stetline.comparison.result import CellPair, Diff, Op
from stetline.export.comparison_comments import signature, thread_heading
from stetline.export.html_writer import ALIGNMENTS, HtmlWriter, with_font_tags
from stetline.export.layout import AMBER, BLUE, GREEN, GREY, RED, RULE, indent_of

CHANGE_COLOURS = (RED, BLUE, GREEN, AMBER)  # of changed text, and of nothing else
_STYLES = {
    Op.DELETE: f"color:{RED};text-decoration:line-through",
    Op.INSERT: f"color:{BLUE};text-decoration:underline",
    Op.MOVED_FROM: f"color:{GREEN};text-decoration:line-through",
    Op.MOVED_TO: f"color:{GREEN};text-decoration:underline",
    Op.FORMAT: f"color:{AMBER}",
}
_LABEL = "font-family:Arial,Helvetica,sans-serif;font-size:11px;font-weight:normal"
_TINTS = {(False, True): "#eef3fc", (True, False): "#fcefee"}  # by which versions have the cell
_COMMENTED, _COMMENT_PAPER = "#fdeeb8", "#fdf8e7"
_SPACES = re.compile(r"(?<= ) |\t")


def marked(markup: str, op: Op) -> str:
    return markup if op is Op.EQUAL else f'<span style="{_STYLES[op]}">{markup}</span>'


def label(text: str, colour: str = GREY) -> str:
    return f'<span style="{_LABEL};color:{colour}">{escape(text)}</span>'


class RichText(HtmlWriter):
    FOLD = '<p align="center" style="margin:5px 0">' + label("· · ·  {label}  · · ·") + "</p>"
    ROW_FOLD = '<tr><td colspan="{columns}">' + FOLD + "</td></tr>"
    TABLE = (
        '<table width="100%" border="1" cellspacing="0" cellpadding="4" style="margin:6px 0;'
        f'border-collapse:collapse;border-style:solid;border-color:{RULE}">{{rows}}</table>'
    )

    def __init__(self, diff: Diff, side: Side | None = None) -> None:
        """With a `side`, it writes only what that version has."""
        super().__init__(diff)
        self._side = side
        self._explained: set[int] = set()

    def title(self, text: str) -> str:
        return f'<p style="margin:14px 0 0 0">{label(text.upper())}</p>'

    def cell_attributes(self, pair: CellPair | None, share: float) -> str:
        tint = pair and _TINTS.get((bool(pair.old), bool(pair.new)))
        return (f' width="{share:.0%}"' if share else "") + (f' bgcolor="{tint}"' if tint else "")

    def line(self, shown: ShownLine) -> str:
        line, drawn = shown.line, self.walk.line(shown, self._side)
        parts = [marked(escape(number), op) + "&nbsp;" for number, op in drawn.numbers]
        parts += [" "] if parts else []
        previous = Op.EQUAL
        for part in drawn.parts:
            op = Op.EQUAL if isinstance(part, SentenceFold) else part.segment.op
            if (previous, op) == (Op.DELETE, Op.INSERT):
                parts.append("&thinsp;")  # or a struck 8 and a new 9 would read as 89
            parts.append(self._part(part))
            previous = op
        if drawn.pilcrow:
            parts += marked("¶", line.mark), self._explanation(line.mark, line.mark_change)
        parts += (self._explanation(Op.FORMAT, each) for each in drawn.layout_notes)
        form = drawn.format
        above = 5 if form.heading_level is None else 12
        align = f' align="{ALIGNMENTS[form.alignment]}"' if form.alignment in ALIGNMENTS else ""
        style = f"margin:{above}px 0 5px {indent_of(form):.0f}px"
        return f'<p{align} style="{style}">{"".join(parts)}</p>' if parts else ""

    def thread(self, thread: CommentThread) -> str:
        if self._side == "old":
            return ""
        lines = [label(thread_heading(thread))]
        for at, each in enumerate(thread.remarks):
            words = escape(each.text).replace("\n", "<br>")
            lines.append(f"{'Reply by ' * bool(at)}<b>{escape(signature(each))}:</b> {words}")
        style = f"{_LABEL};font-size:12px;margin:2px 0"
        content = "".join(f'<p style="{style}">{line}</p>' for line in lines)
        return (
            '<table width="100%" cellspacing="0" cellpadding="5" style="margin:2px 0 4px 24px">'
            f'<tr><td bgcolor="{_COMMENT_PAPER}" style="border-left:2px solid {RULE}">{content}'
            "</td></tr></table>"
        )

    def _part(self, part: MarkedText | SentenceFold) -> str:
        if isinstance(part, SentenceFold):
            return f'<span style="color:{GREY}">[…]</span> '
        segment, text = part.segment, ""
        for run, is_covered in (each for r in part.runs for each in self.commented.pieces(r)):
            markup = _run(run, part.visible(run.text))
            text += (
                f'<span style="background:{_COMMENTED}">{markup}</span>' if is_covered else markup
            )
        if part.move:
            text = f"{label(f'[{part.move}]', GREEN)} {text}"
        if part.cite:
            text = f"{label(f'[{part.cite}]', GREY)} {text}"
        # An object that changed only in size or place is deleted and inserted.
        kind = None if segment.change is None else self.changes[segment.change].kind
        is_reshaped = segment.op is Op.INSERT and kind == "format"
        return text + self._explanation(Op.FORMAT if is_reshaped else segment.op, segment.change)

    def _explanation(self, op: Op, change: int | None) -> str:
        """Paper has no tooltips, and a new format or address does not show what the old one was."""
        if op is not Op.FORMAT or change is None or change in self._explained:
            return ""
        if self._side == "old":
            return ""
        self._explained.add(change)
        return " " + label(f"[{self.changes[change].summary}]", AMBER)


def _run(run: Run, text: str) -> str:
    form = run.format
    text = escape(text.upper() if form.caps else text)
    text = _SPACES.sub(lambda space: "&nbsp;" if space[0] == " " else " &nbsp; &nbsp; ", text)
    text = text.replace("\f", "\n").replace("\n", "<br>")
    # In changed text, a line is the change's alone.
    if run.op is Op.EQUAL and (form.underline or form.strike):
        line = "line-through" if form.strike else "underline"
        text = f'<span style="text-decoration:{line}">{text}</span>'
    text = marked(with_font_tags(text, run), run.op)
    state = (
        "hidden" if form.hidden else "struck out" if form.strike and run.op is not Op.EQUAL else ""
    )
    return f"{label(f'[{state}:')} {text}{label(']')}" if state and run.text.strip() else text
