import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from stetline_app.cli import find
from stetline_app.cli.main import FAULT, main
from stetline_app.window.shell import faults

SECRET = "Project Falcon"


def fail(*_):
    try:
        {}[SECRET]
    except KeyError as error:
        raise ValueError(f"cannot read {SECRET}") from error


def test_a_fault_shows_one_dialog_with_a_report_to_copy(qapp, qtbot, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    watcher = faults.watch(qapp)
    for _ in range(2):
        QTimer.singleShot(0, fail)
    qtbot.waitUntil(lambda: watcher.dialog is not None)
    qtbot.wait(10)
    [dialog] = (each for each in qapp.topLevelWidgets() if isinstance(each, faults.FaultDialog))
    dialog.copy.click()
    report = QApplication.clipboard().text()
    dialog.reject()
    watcher.setParent(None)
    assert all(words in report for words in ("ValueError", "After KeyError", "in fail"))
    assert "Falcon" not in report


def test_a_fault_in_a_command_prints_the_same_report(monkeypatch, capsys):
    monkeypatch.setattr(find, "run", fail)
    assert main(["find", "Falcon.docx", SECRET]) == FAULT
    said = capsys.readouterr().err
    assert "ValueError" in said
    assert "Falcon" not in said
