"""Retakes the manual's pictures, by using the real window on the bundled samples.

    uv run python packaging/take_pictures.py

It needs LibreOffice, which prints the sample signing copy. Your own settings are not touched.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import docx
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QPushButton

from stetline_app.window.application import build_window, start_application
from stetline_app.window.jobs.compare.comparison_view import ComparisonView
from stetline_app.window.main_window import MainWindow
from stetline_resources import resource

IMAGES = Path(__file__).parents[1] / "docs" / "images"
AGREED = resource("samples", "Services Agreement v1.docx")
SIZE = (1280, 700)
SLIPS = {
    "thirty (30) days after receiving it": "ten (10) days after receiving it",
    "shall not replace her": "may replace her",
}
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


def print_signing_copy(folder: Path) -> Path:
    """The agreed sample as a PDF, with words that were not agreed."""
    document = docx.Document(str(AGREED))
    for paragraph in document.paragraphs:
        for run in paragraph.runs:
            for agreed, slipped in SLIPS.items():
                if agreed in run.text:
                    run.text = run.text.replace(agreed, slipped)
    copy = folder / "Signing copy.docx"
    document.save(str(copy))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    printing = ["soffice", profile, "--headless", "--convert-to", "pdf", copy.name]
    subprocess.run(printing, cwd=folder, check=True, capture_output=True)
    return copy.with_suffix(".pdf")


def take_comparing(window: MainWindow, signing_copy: Path) -> None:
    take(window, "start")
    window.job.take_files([AGREED, signing_copy])
    choose(window, "Compare")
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
        signing_copy = print_signing_copy(Path(folder))
        start_application()
        window, _ = build_window()
        window.resize(*SIZE)
        window.show()
        wait_until_idle()
        take_comparing(window, signing_copy)
        take_answering(window)
        take_merge_and_deal(window)
        take_other_jobs(window)
        window.close()


if __name__ == "__main__":
    main()
