from threading import Event

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from stetline.api import comparing
from stetline.document.errors import Cancelled
from tests.docx_builder import write_docx


@pytest.fixture
def pair(tmp_path):
    return (
        write_docx(tmp_path / "v1.docx", "Pay within 30 days."),
        write_docx(tmp_path / "v2.docx", "Pay within 45 days."),
    )


def test_two_files_are_opened_and_compared(reader, pair, monkeypatch):
    chosen = iter(pair)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(next(chosen)), ""))
    reader.press("Choose the original file")
    assert not reader.button("Compare").isEnabled()
    reader.keys("Ctrl+Shift+O", "Return")
    assert reader.screen() == ["Pay within [-30-]{+45+} days."]
    assert reader.window.windowTitle() == "v1.docx → v2.docx – Stetline"


def test_each_zone_takes_a_drop_as_a_copy(reader, pair):
    assert reader.drop(reader.job.start.revised, pair[0]) == Qt.DropAction.CopyAction
    reader.drop(reader.job.start.original, pair[1])
    reader.press("Compare")
    assert reader.screen() == ["Pay within [-45-]{+30+} days."]


def test_a_web_address_is_not_taken(reader):
    assert reader.drop(reader.job.start.original, QUrl("https://example.invalid/a.docx")) is None


def test_versions_swap_before_and_after_comparing(reader, pair):
    reader.drop(reader.window, *pair)
    reader.press("Swap the original and the revised")
    reader.press("Compare")
    assert reader.screen() == ["Pay within [-45-]{+30+} days."]
    reader.menu("File", "Swap Versions")
    assert reader.screen() == ["Pay within [-30-]{+45+} days."]


def test_pasted_text_is_compared_and_never_stored(reader, settings_folder):
    QGuiApplication.clipboard().setText("The Supplier shall deliver.")
    reader.keys("Ctrl+V")
    QGuiApplication.clipboard().setText("The Supplier may deliver.")
    reader.press("Paste the revised text")
    assert reader.labels().count("Pasted text, 4 words") == 2
    reader.press("Compare")
    assert reader.screen() == ["The Supplier [-shall-]{+may+} deliver."]
    reader.window.close()
    assert "Supplier" not in (settings_folder / "settings.json").read_text()


def test_an_empty_clipboard_says_what_to_do(reader):
    reader.press("Paste the original text")
    assert reader.job.start.problem.text().startswith("There is no text to paste.")


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04 and no more"])
def test_a_bad_file_gets_one_message_that_names_it(reader, pair, content):
    bad = pair[0].with_name("bad.docx")
    if content is not None:
        bad.write_bytes(content)
    reader.drop(reader.window, pair[0], bad)
    reader.press("Compare")
    problem = reader.job.start.problem
    assert problem.isVisible()
    assert problem.text().startswith("bad.docx: ")
    reader.drop(reader.window, pair[1])
    assert not problem.isVisible()


def test_an_unforeseen_error_quotes_no_document_text(reader, pair, monkeypatch):
    def fail(*_, **__):
        raise KeyError("Pay within 30 days.")

    monkeypatch.setattr(comparing, "compare_documents", fail)
    reader.drop(reader.window, *pair)
    reader.press("Compare")
    assert reader.job.start.problem.text() == (
        "Stetline met a fault of its own (KeyError). Your files are unchanged."
    )


def test_cancel_stops_the_work_and_keeps_the_files(reader, pair, qtbot, monkeypatch):
    resume, stopped = Event(), Event()
    compare_documents = comparing.compare_documents

    def held_up(*documents, **options):
        resume.wait()
        try:
            return compare_documents(*documents, **options)
        except Cancelled:
            stopped.set()
            raise

    monkeypatch.setattr(comparing, "compare_documents", held_up)
    reader.drop(reader.window, *pair)
    reader.button("Compare").click()
    qtbot.waitUntil(lambda: "Comparing…" in reader.labels(), timeout=60_000)
    reader.press("Cancel")
    resume.set()
    qtbot.waitUntil(stopped.is_set, timeout=60_000)
    assert reader.view is None
    assert {"v1.docx", "v2.docx"} <= set(reader.labels())


def test_choosing_documents_loses_nothing(reader):
    reader.compare("Pay 30.", "Pay 45.")
    reader.keys("F8", "Ctrl+D")
    assert "Compare two versions" in reader.labels()
    reader.press("Back to the comparison")
    assert "1 of 1" in reader.labels()


def test_a_cancelled_swap_leaves_the_versions_the_right_way_round(reader):
    reader.compare("Pay 30.", "Pay 45.")
    reader.job.commands["swap"].trigger()
    reader.press("Cancel")
    reader.keys("F5")
    assert reader.screen() == ["Pay [-30-]{+45+}."]


def test_comparing_again_rereads_the_files_on_show_and_no_others(reader, pair, tmp_path):
    reader.compare("Pay 30.", "Pay 45.")
    reader.drop(reader.window, *pair)
    reader.press("Back to the comparison")
    write_docx(tmp_path / "new.docx", "Pay 60.")
    reader.keys("F5")
    assert reader.screen() == ["Pay [-30-]{+60+}."]


def test_a_bad_file_is_told_from_its_namesake(reader, pair):
    reader.drop(reader.window, pair[0], pair[0].parent / "returned" / pair[0].name)
    reader.press("Compare")
    assert reader.job.start.problem.text().startswith("The revised, v1.docx: The file could not")


def test_cancelling_the_file_dialog_leaves_the_comparison_on_show(reader, monkeypatch):
    reader.compare("Pay 30.", "Pay 45.")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    reader.keys("Ctrl+O")
    assert reader.page.isVisible()
