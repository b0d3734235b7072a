"""Retakes the manual's pictures, by using the real window on the bundled samples.

    uv run python packaging/take_pictures.py

Your own settings are not touched.
"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QPushButton

from stetline_app.window.application import build_window, start_application
from stetline_app.window.jobs.compare.comparison_view import ComparisonView
from stetline_app.window.main_window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (1280, 700)
# Each by some words of the change that it answers.
DECISIONS = {
    "all forecasts": "Reject",
    "Materials": "Accept",
    "shallmay": "Reject",
    "replace her": "Discuss",
    "nine": "Reject",
    "Non-Solicitation": "Reject",
}
COUNTERS = {
    "fifteen": ("fifteen (15)", "twenty (20)"),
    "$500,000": ("Five Hundred Thousand Dollars ($500,000)", "One Million Dollars ($1,000,000)"),
}


def wait_until_idle() -> None:
    """Background work is over once the process has stopped using the processor."""
    used = 1.0
    while used > 0.05:
        before = time.process_time()
        for _ in range(30):
            time.sleep(0.02)
            QApplication.processEvents()
        used = time.process_time() - before


def choose(window: MainWindow, *commands: str) -> None:
    """Each command by its words in the menus."""
    for words in commands:
        menus = window.findChildren(QMenu)
        shown = [menu for menu in menus if menu.menuAction() in window.menuBar().actions()]
        actions = {each.text().replace("&", ""): each for menu in shown for each in menu.actions()}
        actions[words].trigger()
        QApplication.processEvents()
    wait_until_idle()


def take(window: MainWindow, name: str) -> None:
    path = IMAGES / f"{name}.png"
    window.grab().save(str(path))
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def take_comparing(window: MainWindow) -> None:
    take(window, "start")
    press(window, "Try a signed scan")
    choose(window, "Next Point")
    take(window, "signing-copy")

    choose(window, "Try the Samples")
    choose(window, "Notices", *["Next Point"] * 5)
    take(window, "compare")
    choose(window, "Knock-on Effects")
    take(window, "effects")
    choose(window, "Points", "Next Sentence Boundary")
    take(window, "inspector")
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Escape)


def take_answering(window: MainWindow) -> None:
    def go_to(words: str) -> None:
        view = window.job.view
        assert isinstance(view, ComparisonView)
        changes = view.diff.changes
        view.go_to(next(at for at, each in enumerate(changes) if words in each.old + each.new))

    for words, decision in DECISIONS.items():
        go_to(words)
        choose(window, decision)
    for words, (theirs, ours) in COUNTERS.items():
        go_to(words)
        choose(window, "Counter…")
        editor = window.focusWidget()
        assert isinstance(editor, QPlainTextEdit)
        editor.setPlainText(editor.toPlainText().replace(theirs, ours))
        finish_typing(window, "")
    go_to("$500,000")
    choose(window, "Write to Them")
    finish_typing(window, "We can meet you part of the way.")
    choose(window, "Write a Private Note")
    finish_typing(window, "The client would take $750,000")
    take(window, "reply")
    choose(window, "Side by Side")
    go_to("fifteen")
    take(window, "review")
    choose(window, "Redline")


def take_merge_and_deal(window: MainWindow) -> None:
    for name, link in (("merge", "Merge colleagues’ copies"), ("deal", "Follow a deal")):
        choose(window, "New Comparison")
        press(window, link, "Try the samples")
        take(window, name)


def press(window: MainWindow, *buttons: str) -> None:
    for words in buttons:
        shown = [each for each in window.findChildren(QPushButton) if each.isVisible()]
        next(each for each in shown if each.text() == words).click()
        wait_until_idle()


def finish_typing(window: MainWindow, words: str) -> None:
    QTest.keyClicks(window.focusWidget(), words)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    wait_until_idle()


def take_other_jobs(window: MainWindow) -> None:
    choose(window, "Next Job")
    choose(window, "Try the Sample")
    choose(window, "Next Finding")
    take(window, "proofread")

    choose(window, "Next Job")
    choose(window, "Try the Sample")
    choose(window, *["Next Sentence Boundary"] * 6)
    take(window, "transcript")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(STETLINE_CONFIG_DIR=folder, QT_QPA_PLATFORM="offscreen")
        start_application()
        window, _ = build_window()
        window.resize(*SIZE)
        window.show()
        wait_until_idle()
        take_comparing(window)
        take_answering(window)
        take_merge_and_deal(window)
        take_other_jobs(window)
        window.close()


if __name__ == "__main__":
    main()
