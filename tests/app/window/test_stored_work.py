"""What outlasts a crash, and what the window asks when the disk is full."""

from contextlib import contextmanager

import pytest
from PySide6.QtWidgets import QMessageBox

from stetline.document.errors import FileError
from stetline.storage import records
from stetline_app.cli.main import main
from tests.docx_builder import write_docx
from tests.paragraphs.transcript.word_model import WordModel

SLIP = "Keep the the receipt."
TALK = "Ann: We paid it all at once. Also it was late. Maybe it was not. Next we left."
OLD = ["The goods are blue and are sold as seen.", "The buyer shall pay within 30 days."]
NEW = ["The goods are green and are sold as seen.", "The buyer shall pay within 45 days."]


@pytest.fixture(autouse=True)
def model(monkeypatch):
    monkeypatch.setattr("stetline.paragraphs.model.load_model", lambda _: WordModel())


@contextmanager
def full_disk():
    def refuse(path, *_, **__):
        raise FileError(path, "The disk is full.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "write_atomically", refuse)
        yield


def open_in(reader, job, text, name="draft.docx"):
    reader.job = reader.switch_to(job)
    reader.drop(reader.window, write_docx(reader.folder / name, text))
    reader.wait()


def test_chosen_fixes_outlast_a_crash(reader, open_reader):
    open_in(reader, "Proofread", SLIP)
    reader.keys("J", "Ctrl+Enter")
    later = open_reader()
    open_in(later, "Proofread", SLIP, "renamed.docx")
    assert [finding.text for finding in later.view.states.fixed] == ["the the"]
    assert later.status() == "Kept 1 correction that you chose before."
    assert later.window.close()


def test_breaks_and_the_slider_outlast_a_crash(reader, open_reader):
    open_in(reader, "Transcript", TALK)
    as_set = reader.page.toPlainText()
    reader.keys("Right", "Return", "Right", "Return", "Ctrl+.")
    later = open_reader()
    open_in(later, "Transcript", TALK)
    assert later.page.toPlainText() == reader.page.toPlainText() != as_set
    assert later.view.header.slider.value() == 1
    assert later.status() == "Kept 2 breaks that you added or removed."
    assert later.window.close()


def test_decisions_are_carried_to_a_later_save_and_counted(reader, capsys):
    reader.compare(OLD, NEW)
    reader.keys("J", "A", "J", "R")
    reader.compare(OLD, [f"{NEW[0]} ", NEW[1].replace("45", "60")])
    assert any("save: 1 decision. Not carried: 1 decision," in each for each in reader.labels())
    assert len(reader.view.review.state.marks) == 1
    old, new, table = (str(reader.folder / name) for name in ("old.docx", "new.docx", "t.csv"))
    main(["compare", old, new, "--table", table])
    assert "save: 1 decision. Not carried: 1 decision," in capsys.readouterr().out


@pytest.mark.parametrize(
    ("job", "text", "keys", "folder"),
    [
        ("Proofread", SLIP, ("J", "Ctrl+Enter"), "fixes"),
        ("Transcript", TALK, ("Right", "Return"), "breaks"),
    ],
)
def test_work_that_the_disk_refuses_is_not_dropped_unasked(
    reader, settings_folder, job, text, keys, folder
):
    open_in(reader, job, text)
    with full_disk():
        reader.keys(*keys)
        assert "are not being saved" in reader.status()
        open_in(reader, job, "Other words.", "other.docx")
        reader.dialog(QMessageBox).reject()
        assert reader.view.subject == "draft.docx"
        reader.switch_to("Compare")
        assert not reader.window.close()
        assert "The disk is full." in reader.dialog(QMessageBox).text()
        reader.dialog(QMessageBox).reject()
    assert reader.window.close()
    assert len(list(settings_folder.glob(f"{folder}/*.json"))) == 1


def test_a_refused_dismissal_holds_the_window_open(reader):
    open_in(reader, "Proofread", SLIP)
    with full_disk():
        reader.keys("J", "Del")
        assert not reader.window.close()
        assert "Your dismissals" in reader.dialog(QMessageBox).text()
        reader.press("&Quit Anyway")
    assert not reader.window.isVisible()


def test_a_refused_sentence_rule_holds_the_window_open(reader, settings_folder):
    reader.compare("Pay Acme Inc. Staff get 30 days.", "Pay Acme Inc. Staff get 45 days.")
    reader.click_after("Inc.")
    with full_disk():
        reader.press("Always split here")
        assert not reader.window.close()
        assert "Your sentence rules" in reader.dialog(QMessageBox).text()
        reader.dialog(QMessageBox).reject()
    assert reader.window.close()
    assert "Staff" in (settings_folder / "sentence-rules.json").read_text()


def test_refused_decisions_are_not_dropped_unasked(reader, settings_folder):
    reader.compare(OLD, NEW)
    view = reader.view
    with full_disk():
        reader.keys("J", "R", "F5")
        reader.dialog(QMessageBox).reject()
        assert reader.view is view
        assert not reader.window.close()
        reader.dialog(QMessageBox).reject()
    assert reader.window.close()
    assert len(list(settings_folder.glob("reviews/*.json"))) == 1
