"""The Proofread job's menus. A command is one call here: words, effect and keys, in menu order."""

from collections.abc import Callable
from functools import partial

from stetline.proofreading.finding import LocatedFinding
from stetline_app.window.jobs import common_commands as common
from stetline_app.window.jobs.proofread.choices_dialog import ChoicesDialog
from stetline_app.window.jobs.proofread.exporting import export
from stetline_app.window.jobs.proofread.finding_states import FindingStates
from stetline_app.window.jobs.proofread.proofread_job import ProofreadJob
from stetline_app.window.shell.menus import Keys

KEY_HELP = """\
Up, Down, Page Up, Page Down, Home, End: scroll the page, or move in a list
Left, Right: close or open a group, a clause or a term’s uses
Ctrl+Left, Ctrl+Right: go to the previous or next defined term or reference
Enter: follow that term or reference
Shift and an arrow: select by word or by paragraph
J, K: go to the next or the previous finding"""
TABS = ("&Findings", "&Outline", "Defined &Terms")


def add_commands(job: ProofreadJob) -> None:
    job.key_help = KEY_HELP
    for add_menu in (_file_menu, _edit_menu, _view_menu, _finding_menu, _go_menu):
        add_menu(job)


def _file_menu(job: ProofreadJob) -> None:
    add = (menu := job.menu("&File")).on_view
    common.add_opening(menu, job, "Contract")
    menu.separate()
    add("Check &Again", lambda _: job.check_again(), "F5")
    add("Check Against a &Master Document…", job.ask_for_master, "Ctrl+Shift+O", name="master")
    add(
        "Check &Without the Master",
        lambda _: job.recheck(with_master=False),
        name="no_master",
        when=lambda v: v.states.master is not None,
    )
    menu.separate()
    add(
        "&Export Annotated Copy…",
        lambda v: export(job, v.states, job.preferences, job.saving),
        *common.EXPORTING,
        name="export",
    )


def _edit_menu(job: ProofreadJob) -> None:
    add = (menu := job.menu("&Edit")).on_view
    add("&Undo", lambda v: v.history.undo(), Keys.Undo, when=lambda v: v.history.canUndo())
    add("&Redo", lambda v: v.history.redo(), Keys.Redo, when=lambda v: v.history.canRedo())
    menu.separate()
    add("&Copy", lambda v: v.page.copy(), Keys.Copy, name="copy")
    common.add_paste(menu, job)
    add("Select &All", lambda v: v.page.select_all(), Keys.SelectAll, name="select_all")
    menu.separate()
    common.add_find(menu)
    menu.separate()
    choices = job.preferences.proofreading
    menu.add("C&hecks and Dictionary…", lambda: ChoicesDialog(job, choices).open(), name="choices")


def _view_menu(job: ProofreadJob) -> None:
    menu = job.menu("&View")
    for tab, words in enumerate(TABS):
        menu.on_view(words, partial(lambda tab, v: v.panel.show_tab(tab), tab), f"Ctrl+{tab + 1}")
    menu.separate()
    common.add_zoom(menu, job)


def _finding_menu(job: ProofreadJob) -> None:
    """The context menu of a finding has these too."""
    menu = job.menu("F&inding")

    def add(
        words: str,
        does: Callable[[FindingStates, LocatedFinding], object],
        *keys: str,
        if_open_and: Callable[[LocatedFinding], object] | None = None,
    ) -> None:
        def applies(states: FindingStates, finding: LocatedFinding) -> object:
            return not if_open_and or (not states.is_dismissed(finding) and if_open_and(finding))

        menu.on_view(
            words,
            lambda v: v.current and does(v.states, v.current),
            *keys,
            when=lambda v: v.current and applies(v.states, v.current),
        )

    states = FindingStates
    add("Choose or Drop the &Fix", states.toggle_fix, *common.CONFIRMING, if_open_and=_has_fix)
    add("&Dismiss or Restore", states.toggle_dismissed, "Del")
    add("Dismiss or Restore &All of This Kind", states.toggle_kind)
    add("Add to Dictionar&y", states.add_word, if_open_and=lambda found: found.rule == "spelling")
    add("&Switch Off This Check", states.switch_off)


def _go_menu(job: ProofreadJob) -> None:
    menu = job.menu("&Go")
    add = partial(menu.on_view, when=lambda v: v.states.open)
    add("&Next Finding", lambda v: v.step(1), "F8", "Alt+Down", "J", name="next")
    add("&Previous Finding", lambda v: v.step(-1), "Shift+F8", "Alt+Up", "K", name="previous")
    menu.on_view(
        "The Finding's &Other Place",
        lambda v: v.list.card.places.go_to_next() if v.list.card else None,
        "O",
        when=lambda v: v.current and v.list.card and v.list.card.places.has_several,
    )
    menu.separate()
    words = "B&ack from a Term or Reference"
    add(words, lambda v: v.page.go_back(), Keys.Back, when=lambda v: v.page.back.isEnabled())


def _has_fix(finding: LocatedFinding) -> bool:
    return bool(finding.fixable)
