"""The commands that the jobs share, so that their words and keys are the same in each."""

from collections.abc import Callable
from pathlib import Path

from stetline_app.window.jobs.life_cycle import Job, V
from stetline_app.window.jobs.one_file_job import OneFileJob
from stetline_app.window.shell.menus import Keys, MenuBuilder
from stetline_app.window.shell.recent_menu import RecentMenu

CONFIRMING = ("Ctrl+Return", "Ctrl+Enter")  # The second is the number pad's.
EXPORTING = ("Ctrl+E", "Ctrl+S")  # A Word user's hand goes to the second.


def add_opening(menu: MenuBuilder[V], job: OneFileJob[V], noun: str) -> None:
    menu.add(f"&New {noun}", lambda: job.show_page(job.start), Keys.New, "Ctrl+D", name="new")
    menu.add(f"&Open {noun}…", job.start.browse, Keys.Open)
    add_recent_files(menu, job, job.open_in_place)
    menu.add("&Try the Sample", job.start.try_sample)


def add_recent_files(menu: MenuBuilder[V], job: Job[V], take: Callable[[Path], object]) -> None:
    menu.include(recent := RecentMenu(job, job.preferences))
    recent.chosen.connect(take)


def add_paste(menu: MenuBuilder[V], job: Job[V]) -> None:
    menu.add("&Paste", job.start.paste, Keys.Paste, when=lambda: job.is_showing(job.start))


def add_find(menu: MenuBuilder[V]) -> None:
    menu.on_view("&Find…", lambda view: view.find_bar.summon(), Keys.Find, name="find")
    menu.on_view("Find &Next", lambda view: view.find_bar.step(1), Keys.FindNext)
    menu.on_view("Find Pre&vious", lambda view: view.find_bar.step(-1), Keys.FindPrevious)


def add_zoom(menu: MenuBuilder[V], job: Job[V]) -> None:
    menu.on_view("Zoom &In", lambda _: job.zoom.step(1), Keys.ZoomIn, "Ctrl+=")
    menu.on_view("Zoom O&ut", lambda _: job.zoom.step(-1), Keys.ZoomOut)
    menu.on_view("&Actual Size", lambda _: job.zoom.reset(), "Ctrl+0")
