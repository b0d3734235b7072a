"""The Transcript job's menus. A command is one call here: words, effect and keys, in menu order."""

from functools import partial

from stetline_app.window.jobs import common_commands as common
from stetline_app.window.jobs.transcript.transcript_job import TranscriptJob
from stetline_app.window.jobs.transcript.transcript_view import TranscriptView
from stetline_app.window.shell.menus import Keys

KEY_HELP = """\
Up, Down, Page Up, Page Down, Home, End: scroll
Left, Right: go to the previous or next gap between sentences
Enter: add or remove the break there
Shift and an arrow: select from there"""


def add_commands(job: TranscriptJob) -> None:
    job.key_help = KEY_HELP
    for add_menu in (_file_menu, _edit_menu, _view_menu, _go_menu):
        add_menu(job)


def _file_menu(job: TranscriptJob) -> None:
    menu = job.menu("&File")
    common.add_opening(menu, job, "Transcript")
    menu.separate()
    add = partial(menu.submenu("&Export", "export").on_view, when=_is_whole)
    add("&Word Document…", partial(job.export, ".docx"), *common.EXPORTING, name="export")
    add("&Markdown…", partial(job.export, ".md"))
    add("Plain &Text…", partial(job.export, ".txt"))
    add("&JSON…", partial(job.export, ".json"))


def _edit_menu(job: TranscriptJob) -> None:
    add = (menu := job.menu("&Edit")).on_view
    add("&Undo", lambda v: v.history.undo(), Keys.Undo, name="undo", when=_can_undo)
    add("&Redo", lambda v: v.history.redo(), Keys.Redo, when=lambda v: v.history.canRedo())
    words = "Add or Remove &Break"
    add(words, lambda v: v.toggle(), *common.CONFIRMING, name="toggle", when=_has_gap)
    add("Add or Remove &Stops and Capitals", lambda v: v.transcript.toggle_stops(), name="stops")
    menu.separate()
    add("&Copy", lambda v: v.page.copy(), Keys.Copy, name="copy", when=_has_selection)
    words = "Copy with C&ite"
    add(words, lambda v: v.copy_cited(), "Ctrl+Shift+C", name="copy_cited", when=_has_selection)
    add("Copy &Whole Transcript", lambda v: v.copy_all(), name="copy_all", when=_is_whole)
    common.add_paste(menu, job)
    add("Select &All", lambda v: v.page.selectAll(), Keys.SelectAll, name="select_all")
    menu.separate()
    common.add_find(menu)


def _view_menu(job: TranscriptJob) -> None:
    add = (menu := job.menu("&View")).on_view
    add("&Shorter Paragraphs", lambda v: v.header.slide(-1), "Ctrl+,")
    add("&Longer Paragraphs", lambda v: v.header.slide(1), "Ctrl+.")
    menu.separate()
    menu.switch("Sentence &Boundaries", "Ctrl+B", name="marks", checked=True)
    add("&Why a Boundary?", lambda v: v.inspect(), "Ctrl+I", name="inspect", when=_has_gap)
    menu.separate()
    common.add_zoom(menu, job)


def _go_menu(job: TranscriptJob) -> None:
    add = job.menu("&Go").on_view
    add("&Next Sentence Boundary", lambda v: v.page.step(1), "Ctrl+]")
    add("&Previous Sentence Boundary", lambda v: v.page.step(-1), "Ctrl+[")


def _is_whole(view: TranscriptView) -> bool:
    return view.is_whole


def _can_undo(view: TranscriptView) -> bool:
    return view.history.canUndo()


def _has_gap(view: TranscriptView) -> bool:
    return view.page.current is not None


def _has_selection(view: TranscriptView) -> bool:
    return view.page.textCursor().hasSelection()
