"""A comparison as one self-contained web page, with no script. Folded text is left out."""

from html import escape

from stetline.comparison.changes.comments import CommentThread
from stetline.comparison.display.folding import lay_out
from stetline.comparison.display.folds import ShownLine
from stetline.comparison.display.runs import Run
from stetline.comparison.display.walk import MarkedText, SentenceFold
from stetline.comparison.result import CellPair, Diff, Op
from stetline.document.model import PAGE_BREAK
from stetline.document.readable import counted
from stetline.export.comparison_comments import page_notices, signature, thread_heading
from stetline.export.html_writer import ALIGNMENTS, HtmlWriter, cell_of, with_font_tags
from stetline.export.layout import indent_of
from stetline.export.wording import tally
from stetline_resources import resource

_TAGS = {
    Op.DELETE: ("del", ""),
    Op.INSERT: ("ins", ""),
    Op.MOVED_FROM: ("del", "moved"),
    Op.MOVED_TO: ("ins", "moved"),
    Op.FORMAT: ("span", "format"),
}


def html_page(diff: Diff, *, changes_only: bool = True, context: int = 0) -> str:
    writer = _WebPageWriter(diff)
    title = escape(f"{diff.old.document.name} → {diff.new.document.name}")
    notices = "".join(f"<li>{escape(each)}</li>" for each in page_notices(diff))
    stories = "".join(
        f"<section>{writer.blocks([story])}</section>\n"
        for story in lay_out(diff, changes_only=changes_only, context=context)
    )
    style = resource("export", "comparison.css").read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
        "style-src 'unsafe-inline'\">\n"
        f"<title>{title}</title>\n<style>\n{style}</style></head>\n"
        f"<body><header><h1>{title}</h1><p>{tally(diff)}</p>\n"
        '<p><del>Deleted</del> <ins>Inserted</ins> <del class="moved">Moved away</del> '
        '<ins class="moved">Moved here</ins> <span class="format">Formatting</span></p>\n'
        f"<ul>{notices}</ul></header>\n<main>{stories}</main></body></html>\n"
    )


class _WebPageWriter(HtmlWriter):
    FOLD = '<p class="fold">{label}</p>\n'
    ROW_FOLD = '<tr class="fold"><td colspan="{columns}">{label}</td></tr>'
    TABLE = "<table>{rows}</table>\n"

    def title(self, text: str) -> str:
        return f"<h2>{escape(text)}</h2>"

    def cell_attributes(self, pair: CellPair | None, share: float) -> str:
        if pair is None:
            return ' class="skipped"'
        state = "added" if pair.old is None else "gone" if pair.new is None else ""
        return f' class="{state}{" continued" * cell_of(pair).continues_above}"'

    def line(self, shown: ShownLine) -> str:
        line, drawn = shown.line, self.walk.line(shown)
        number = " ".join(
            self._marked(escape(n), op, line.number_change) for n, op in drawn.numbers
        )
        parts = [f'<span class="number">{number}</span> '] if number else []
        parts += map(self._part, drawn.parts)
        if drawn.pilcrow:
            parts.append(self._marked("¶", line.mark, line.mark_change))
        for note in drawn.layout_notes.values():
            parts.append(f' <small class="format">[{escape(note)}]</small>')
        form = drawn.format
        indent = indent_of(form)
        style = f"margin-inline-start:{indent:.0f}pt;" if indent else ""
        if form.alignment in ALIGNMENTS:
            style += f"text-align:{ALIGNMENTS[form.alignment]}"
        heading = ' class="heading"' if form.heading_level is not None else ""
        return f'<p dir="auto"{heading} style="{style}">{"".join(parts)}</p>\n'

    def _part(self, part: MarkedText | SentenceFold) -> str:
        if isinstance(part, SentenceFold):
            count = part.sentences.folded_sentences
            title = counted(count, "unchanged sentence")
            return f'<span class="fold" title="{title}">⋯ {count} ⋯</span>'
        opening = f'<small class="moved">[{escape(part.move)}]</small> ' if part.move else ""
        pieces = [f'<small class="cite">[{part.cite}]</small> ' * bool(part.cite), opening]
        for run, is_covered in (each for r in part.runs for each in self.commented.pieces(r)):
            markup = self._run(run, part.visible(run.text))
            pieces.append(f"<mark>{markup}</mark>" if is_covered else markup)
        return "".join(pieces)

    def thread(self, thread: CommentThread) -> str:
        remarks = "".join(
            f'<p dir="auto"><b>{escape(signature(each))}:</b> {escape(each.text)}</p>'
            for each in thread.remarks
        )
        return f"<aside><small>{escape(thread_heading(thread))}</small>{remarks}</aside>\n"

    def _run(self, run: Run, text: str) -> str:
        text, form = escape(text.replace(PAGE_BREAK, "\n")), run.format
        text = with_font_tags(text, run, underline=form.underline, strike=form.strike)
        if form.caps:
            text = f'<span class="caps">{text}</span>'
        if form.hidden:
            text = f'<span class="hidden" title="Hidden text">{text}</span>'
        return self._marked(text, run.op, run.change)

    def _marked(self, markup: str, op: Op, change: int | None) -> str:
        if change is None:
            return markup
        tag, name = _TAGS[op]
        title = escape(self.changes[change].summary)
        return f'<{tag} class="{name}" title="{title}">{markup}</{tag}>'
