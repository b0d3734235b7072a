import zipfile
from threading import Event

import pytest
from PySide6 import QtPrintSupport
from PySide6.QtGui import QDesktopServices, QPdfWriter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QMessageBox

from stetline.formats.reading import read_document
from stetline.redline import making
from tests.app.reader import filler
from tests.docx_builder import comment, hidden, para, write_docx
from tests.locked_files import locked_docx


@pytest.fixture
def state(reader):
    reader.compare(
        ["Pay in 30 days.", *filler(1), "The price is $500."],
        ["Pay in 45 days.", *filler(1), "The price is $900."],
    )
    return reader


def sign(reader, name="Ann Counsel"):
    QTest.keyClicks(reader.dialog().author, name)
    reader.press("Save As…")


def words(path):
    return " ".join(paragraph.text for paragraph in read_document(path).paragraphs)


def parts(path):
    with zipfile.ZipFile(path) as package:
        return b"".join(map(package.read, package.namelist()))


def test_a_redline_is_signed_verified_and_offered(state, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    state.keys("Ctrl+S")
    assert not state.button("Save As…").isEnabled()
    sign(state)
    state.save_as(tmp_path / "Draft 2.1")
    assert "Verified" in state.labels(state.dialog())
    path = tmp_path / "Draft 2.1.docx"
    assert {each.author for each in read_document(path).revisions} == {"Ann Counsel"}
    assert state.dialog().focusWidget() is state.button("Open")
    state.press("Open")
    assert [url.toLocalFile() for url in opened] == [path.as_posix()]
    state.menu("File", "Export", "Word Redline…")
    assert state.dialog().author.text() == "Ann Counsel"


def test_comments_can_be_removed_and_hidden_text_is_warned_of(reader, tmp_path):
    reader.compare("Pay 30.", [para("Pay 45.", hidden(" Or less."), comment("They will cave."))])
    reader.keys("Ctrl+E")
    assert "new.docx holds hidden text, which whoever gets this file can read." in reader.labels()
    reader.press("Remove its 1 &comment")
    sign(reader)
    reader.save_as(tmp_path / "out.docx")
    assert b"They will cave" not in parts(tmp_path / "out.docx")
    assert any("hidden text" in each for each in reader.labels(reader.dialog()))


def test_a_failed_self_check_says_where_and_saves_nothing(state, tmp_path, monkeypatch):
    unmarked = (tmp_path / "new.docx").read_bytes()
    monkeypatch.setattr(making, "_write", lambda *_: (unmarked, 0))
    state.keys("Ctrl+E")
    sign(state)
    state.save_as(tmp_path / "out.docx")
    said = " ".join(state.labels(state.dialog()))
    assert "failed its self-check" in said
    assert "Pay in 30 days." in said
    assert "Verified" not in said
    assert not (tmp_path / "out.docx").exists()


def test_cancel_saves_nothing(state, tmp_path, qtbot, monkeypatch):
    def slow(diff, options, progress):
        while True:
            progress.check()
            Event().wait(0.01)

    monkeypatch.setattr(making, "make_redline", slow)
    state.keys("Ctrl+E")
    sign(state)
    with monkeypatch.context() as patch:
        patch.setattr(state, "wait", lambda: None)
        state.save_as(tmp_path / "out.docx")
    qtbot.waitUntil(lambda: "Saving out.docx…" in state.labels(), timeout=60_000)
    state.press("Cancel")
    assert state.status() == "Cancelled. Nothing was saved."
    assert not (tmp_path / "out.docx").exists()
    assert not any(each.isVisible() for each in state.window.findChildren(QDialog))


def test_the_notes_go_to_the_client_and_never_to_the_other_side(state, tmp_path):
    state.keys("J", "R", "N")
    QTest.keyClicks(state.view.review.decision_bar.note, "Settle at 40")
    state.menu("File", "Export", "Table of Changes as CSV…")
    state.save_as(tmp_path / "table.csv")
    assert '"To reject","Settle at 40"' in (tmp_path / "table.csv").read_text(encoding="utf-8")
    assert any("not for the other side" in each for each in state.labels(state.dialog()))
    state.press("Close")
    state.menu("File", "Export", "Reply…")
    assert any("Still open: 1 point." in each for each in state.labels(state.dialog()))
    sign(state)
    state.save_as(tmp_path / "counter.docx")
    assert "30 days" in words(tmp_path / "counter.docx")
    assert "$900" in words(tmp_path / "counter.docx")
    assert b"Settle" not in parts(tmp_path / "counter.docx")


def test_a_reply_needs_an_answer(state):
    state.keys("Ctrl+Shift+E")
    assert "Nothing is answered yet" in state.dialog(QMessageBox).text()


@pytest.mark.parametrize(
    ("command", "name", "holds_the_rest"),
    [
        ("Table of Changes…", "out.docx", False),
        ("PDF of the Whole Redline…", "out.pdf", True),
        ("PDF of the Changed Pages…", "out.pdf", False),
        ("PDF of the Changed Sentences…", "out.pdf", False),
        ("PDF Side by Side…", "out.pdf", False),
        ("Web Page…", "out.html", False),
    ],
)
def test_each_export_holds_what_it_says(state, tmp_path, command, name, holds_the_rest):
    state.menu("File", "Export", command)
    state.save_as(path := tmp_path / name)
    saved = path.read_text(encoding="utf-8") if path.suffix == ".html" else words(path)
    assert "900" in saved
    assert ("Filler" in saved) == holds_the_rest
    assert state.status() == f"Saved to {path}."


def test_an_input_is_left_alone(state, tmp_path):
    before = (tmp_path / "new.docx").read_bytes()
    state.menu("File", "Export", "Table of Changes…")
    state.save_as(tmp_path / "new.docx")
    assert "overwrite one of the inputs" in state.dialog(QMessageBox).text()
    assert (tmp_path / "new.docx").read_bytes() == before


def test_printing_goes_to_the_chosen_printer(state, tmp_path, monkeypatch):
    class Printer(QPdfWriter):
        PrinterMode = QtPrintSupport.QPrinter.PrinterMode
        setDocName = QPdfWriter.setTitle
        outputFileName = staticmethod(str)

        def __init__(self, mode):
            super().__init__(str(tmp_path / "paper.pdf"))

    class Choosing(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)

        def exec(self):
            return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QtPrintSupport, "QPrinter", Printer)
    monkeypatch.setattr(QtPrintSupport, "QPrintDialog", Choosing)
    state.keys("Ctrl+P")
    assert state.status() == "Sent to the printer."
    assert "900" in words(tmp_path / "paper.pdf")


def test_hidden_text_goes_out_only_when_ticked_and_the_tick_is_not_kept(reader, tmp_path):
    reader.compare([para("Pay 80.", hidden(" Settle at 60."))], "Pay 80.")
    for is_ticked in (True, False):
        reader.menu("File", "Export", "Web Page…")
        if is_ticked:
            reader.press("Include the &hidden text")
        reader.press("Save As…")
        reader.save_as(path := tmp_path / "out.html")
        assert ("Settle" in path.read_text(encoding="utf-8")) == is_ticked
        reader.press("Close")
    reader.view.review.step(1)
    reader.menu("Edit", "Copy This Change")
    assert "[hidden text]" in reader.clipboard()
    assert "Settle" not in reader.clipboard()
    reader.menu("File", "Export", "Word Redline…")
    reader.press("Keep the original’s &hidden text")
    reader.press("Keep its document &properties")
    sign(reader)
    reader.save_as(tmp_path / "out.docx")
    assert b"Settle" in parts(tmp_path / "out.docx")
    reader.press("Close")
    reader.menu("File", "Export", "Word Redline…")
    assert not reader.dialog().hidden_text.isChecked()
    assert not reader.dialog().properties.isChecked()


def test_a_password_is_kept_or_given_up_knowingly(reader, tmp_path, monkeypatch):
    class Choosing(QDialog):
        def __init__(self, printer, parent):
            super().__init__(parent)
            printer.setOutputFileName(str(tmp_path / "printed.pdf"))

        def exec(self):
            return QDialog.DialogCode.Accepted

    (tmp_path / "new.docx").write_bytes(locked_docx("Pay 45.", "rye"))
    reader.drop(reader.window, write_docx(tmp_path / "old.docx", "Pay 30."), tmp_path / "new.docx")
    reader.press("Compare")
    QTest.keyClicks(reader.dialog().findChild(QLineEdit), "rye")
    reader.dialog().accept()
    reader.wait()
    reader.menu("File", "Export", "Web Page…")
    assert reader.dialog().focusWidget() is reader.button("Cancel")
    reader.press("Save &Unprotected…")
    reader.save_as(tmp_path / "out.html")
    assert "It has no password, though new.docx has one." in reader.labels(reader.dialog())
    reader.press("Close")
    monkeypatch.setattr(QtPrintSupport, "QPrintDialog", Choosing)
    reader.menu("File", "Print…")
    reader.press("Print &Unprotected…")
    assert read_document(tmp_path / "printed.pdf", password="rye").password == "rye"
