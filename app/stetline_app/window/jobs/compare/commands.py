"""The Compare job's menus. A command is one call here: words, effect and keys, in menu order."""

from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QActionGroup

from stetline.negotiation.answers import Decision
from stetline_app.samples import sample_pair
from stetline_app.window.jobs import common_commands as common
from stetline_app.window.jobs.compare.compare_job import CompareJob
from stetline_app.window.sentence_rules.rules_dialog import RulesDialog
from stetline_app.window.shell.menus import Keys, MenuBuilder

KEY_HELP = """\
On the page
Up, Down, Page Up, Page Down, Home, End: scroll
Left, Right: go to the previous or next fold or move
Ctrl+Left, Ctrl+Right: go to the previous or next defined term or reference
Enter: open or close that fold, or follow that move, term or reference
Alt+Left: go back from a term or reference
Shift and an arrow: select by word or by paragraph

Answering a turn
J, K, U: go to the next, the previous or the next open point
X, or Right and Left in the list: open a point to its changes, or close it
Shift or Ctrl with a click or an arrow in the list: select several points
A, R, D: accept, reject or discuss what is highlighted; the same key again takes that back
O: counter with our own wording, then Enter
E: edit the sentence that you clicked in, then Enter
T, N: write to them, or a private note, then Enter
M: add a comment for the other side
], [: go to the next or the previous comment; Enter answers it
C: copy the change for an email"""
CONTEXTS = {0: "&None", 1: "&1 sentence", 2: "&2 sentences", 3: "&3 sentences", 5: "&5 sentences"}
DECISIONS = {
    Decision.ACCEPTED: ("&Accept", "A"),
    Decision.REJECT: ("&Reject", "R"),
    Decision.COUNTER: ("C&ounter…", "O"),
    Decision.DISCUSS: ("&Discuss", "D"),
}
TABS = ("&Points", "&Knock-on Effects", "&Findings", "Our Own Ed&its")


def add_commands(job: CompareJob) -> None:
    job.key_help = KEY_HELP
    for add_menu in (_file_menu, _edit_menu, _view_menu, _review_menu, _go_menu):
        add_menu(job)


def _file_menu(job: CompareJob) -> None:
    menu, start = job.menu("&File"), job.start
    menu.add("&New Comparison", lambda: job.begin_with(None, None), Keys.New)
    menu.add("&Open Original…", lambda: job.browse(start.original), Keys.Open)
    menu.add("Open &Revised…", lambda: job.browse(start.revised), "Ctrl+Shift+O")
    common.add_recent_files(menu, job, lambda path: job.take_files([path]))
    menu.add("&Try the Samples", lambda: job.begin_with(*sample_pair()))
    menu.separate()
    menu.on_view("Choose &Documents", lambda _: job.choose_documents(), "Ctrl+D", name="documents")
    menu.add("S&wap Versions", job.swap, name="swap", when=lambda: job.is_showing(start, job.view))
    menu.add("&Compare", job.compare, *common.CONFIRMING, "F5", when=job.can_compare)
    menu.add("Compare Several &Versions", job.show_versions, "Ctrl+Shift+N", name="several")
    menu.add("Follow a Dea&l", job.new_deal)
    menu.add("&Merge Colleagues’ Copies", job.open_merge)
    menu.separate()
    add = (export := menu.submenu("&Export", "export", lambda: job.is_showing(job.view))).on_view
    add("&Word Redline…", lambda v: job.tracked_exports.redline(v.diff), *common.EXPORTING)
    add("&Reply…", lambda v: job.tracked_exports.reply(v.review, job.add_reply), "Ctrl+Shift+E")
    export.separate()
    add("Issues &List in Word…", lambda v: job.exports.issues_list(v.review, ".docx"))
    add("Issues List in E&xcel…", lambda v: job.exports.issues_list(v.review, ".xlsx"))
    add("&Table of Changes…", lambda v: job.exports.table(v.review, ".docx"))
    add("Table of Changes as CS&V…", lambda v: job.exports.table(v.review, ".csv"))
    export.separate()
    add("&PDF of the Whole Redline…", lambda v: job.exports.pdf(v.diff, v.review, "pages"))
    add("PDF of the &Changed Pages…", lambda v: job.exports.pdf(v.diff, v.review, "changed-pages"))
    add("PDF of the Changed &Sentences…", lambda v: job.exports.pdf(v.diff, v.review, "text"))
    add("PDF Si&de by Side…", lambda v: job.exports.pdf(v.diff, v.review, "side-by-side"))
    add("We&b Page…", lambda v: job.exports.web_page(v.diff, v.review))
    export.separate()
    menu.include(add("Pr&int…", lambda v: job.exports.print_pages(v.diff, v.review), Keys.Print))


def _edit_menu(job: CompareJob) -> None:
    add = (menu := job.menu("&Edit")).on_view
    add("&Undo", lambda v: v.review.undo(), Keys.Undo)
    add("Re&do", lambda v: v.review.undo(redo=True), Keys.Redo)
    menu.separate()
    add("&Copy", lambda v: v.page.copy(), Keys.Copy, name="copy")
    words = "Copy with Changes &Marked"
    add(words, lambda v: v.page.copy(marked=True), "Ctrl+Shift+C", name="copy_marked")
    add("Copy This C&hange", lambda v: v.copy_change(), "C", name="copy_change")
    common.add_paste(menu, job)
    add("Select &All", lambda v: v.page.select_all(), Keys.SelectAll, name="select_all")
    menu.separate()
    common.add_find(menu)
    menu.separate()
    rules = job.preferences.rules
    menu.add("Sentence &Rules…", lambda: RulesDialog(job, rules).open(), name="sentence_rules")


def _view_menu(job: CompareJob) -> None:
    menu, now = job.menu("&View"), job.preferences.now
    modes = QActionGroup(job)
    modes.addAction(menu.switch("&Redline", "Ctrl+1", name="redline", checked=not now.side_by_side))
    modes.addAction(_setting(job, menu, "&Side by Side", "Ctrl+2", name="side_by_side"))
    menu.separate()
    changes_only = _setting(job, menu, "Changes &Only", "Ctrl+Shift+H", name="changes_only")
    changes_only.triggered.connect(job.refold)
    context, contexts = menu.submenu("Conte&xt Around Changes", "context"), QActionGroup(job)
    for sentences, words in CONTEXTS.items():
        choice = context.switch(words, checked=sentences == now.context_sentences)
        contexts.addAction(choice).setData(sentences)
    contexts.triggered.connect(lambda choice: job.show_context(choice.data()))
    menu.on_view("Close All Fol&ds", lambda v: v.page.toggle_folds(v.page.rows.opened))
    menu.separate()
    menu.include(job.ignoring.menu, when=lambda: not job.is_showing(job.working))
    menu.separate()
    _setting(job, menu, "Sentence &Boundaries", "Ctrl+B", name="show_boundaries")
    _setting(job, menu, "Change &List", "Ctrl+L", name="show_change_list")
    menu.switch("&Notices", name="notices", checked=True)
    menu.separate()
    common.add_zoom(menu, job)


def _review_menu(job: CompareJob) -> None:
    """A single key does not fire while the reader is typing."""
    add = (menu := job.menu("&Review")).on_view
    for decision, (words, key) in DECISIONS.items():
        action = add(words, partial(lambda d, v: v.review.decide(d), decision), key, name=decision)
        action.setAutoRepeat(False)  # A second press takes the decision back.
    add("&Edit This Sentence…", lambda v: v.edit_sentence(), "E", name="edit_sentence")
    add("Write to &Them", lambda v: v.review.write_in(v.review.decision_bar.comment), "T")
    add("Write a Private &Note", lambda v: v.review.write_in(v.review.decision_bar.note), "N")
    menu.separate()
    add("New Co&mment", lambda v: v.comments.add(), "M", name="comment")
    menu.separate()
    add("Next &Undecided Point", lambda v: v.review.step_to_undecided(), "U")
    add("Open or &Close This Point", lambda v: v.review.toggle_point(), "X")
    add("Accept What Is &Listed and Undecided", lambda v: v.review.accept_listed())
    menu.separate()
    add("&Show Only…", lambda v: v.review.offer_filters(), "Ctrl+Shift+L")
    _setting(job, menu, "&Weightiest First", name="weightiest_first")
    menu.separate()
    for tab, words in enumerate(TABS):
        add(words, partial(lambda tab, v: v.review.show_tab(tab), tab), f"Ctrl+{tab + 3}")
    menu.separate()
    menu.add("Clear Stored Re&views…", job.offer_to_clear_reviews)


def _go_menu(job: CompareJob) -> None:
    add = (menu := job.menu("&Go")).on_view
    add("&Next Point", lambda v: v.review.step(1), "F8", "Alt+Down", "J", name="next")
    add("&Previous Point", lambda v: v.review.step(-1), "Shift+F8", "Alt+Up", "K", name="previous")
    menu.separate()
    add("Next &Comment", lambda v: v.comments.step(1), "]")
    add("Previous Co&mment", lambda v: v.comments.step(-1), "[")
    menu.separate()
    add("Next Sentence &Boundary", lambda v: v.page.step_boundary(1), "Ctrl+]")
    add("Previous Sentence B&oundary", lambda v: v.page.step_boundary(-1), "Ctrl+[")
    menu.separate()
    words = "B&ack from a Term or Reference"  # The page itself has the key.
    add(words, lambda v: v.page.go_back(), name="back", when=lambda v: v.page.back.isEnabled())


def _setting(job: CompareJob, menu: MenuBuilder[Any], words: str, *keys: str, name: str) -> QAction:
    """A switch that is stored as the field of `Settings` with this name."""
    action = menu.switch(words, *keys, name=name, checked=getattr(job.preferences.now, name))
    action.toggled.connect(lambda on: job.preferences.change(**{name: on}))
    return action
