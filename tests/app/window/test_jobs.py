"""The three jobs in one window."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QMenu

from stetline_app.window.jobs.life_cycle import Job
from tests.docx_builder import write_docx
from tests.paragraphs.transcript.word_model import WordModel

JOBS = ("Compare", "Proofread", "Transcript")


@pytest.fixture(autouse=True)
def no_model(monkeypatch):
    monkeypatch.setattr("stetline.paragraphs.model.load_model", lambda _: None)


def proofread(reader, text="Keep the the receipt.", name="draft.docx"):
    reader.job = reader.switch_to("Proofread")
    reader.drop(reader.window, write_docx(reader.folder / name, text))
    reader.wait()


def menus_under(holder):
    yield holder
    for action in holder.actions():
        if action.menu() is not None:
            yield from menus_under(action.menu())


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_no_keys_clash_and_shared_commands_have_the_same_ones(reader):
    keys_of = []
    for name in JOBS:
        reader.switch_to(name)
        menus = list(menus_under(reader.window.menuBar()))
        for menu in menus:
            words = " ".join(action.text().lower() for action in menu.actions())
            assert repeated(re.findall(r"&(\w)", words)) == [], (name, words)
        actions = {action for menu in menus for action in menu.actions()}
        keys_of.append({a.text(): [key.toString() for key in a.shortcuts()] for a in actions})
        assert repeated(key for keys in keys_of[-1].values() for key in keys) == []
    for words in ("&Copy", "&Find…", "Find &Next", "Zoom &In", "Recent &Files", "Next &Job"):
        assert keys_of[0][words] == keys_of[1][words] == keys_of[2][words]


def test_a_job_is_made_when_it_is_first_shown_and_then_kept(reader):
    assert len(reader.window.findChildren(Job)) == 1
    first = reader.switch_to("Proofread")
    reader.switch_to("Compare")
    assert reader.switch_to("Proofread") is first
    assert len(reader.window.findChildren(Job)) == 2


def test_switching_by_keyboard_keeps_the_focus_and_the_status_line(reader):
    reader.compare("Pay 30.", "Pay 45.")
    reader.keys("J", "Ctrl+3")
    said = reader.status()
    reader.keys("Ctrl+Tab")
    assert "Proofread a contract" in reader.labels()
    assert reader.status() == ""
    reader.keys("Ctrl+Shift+Tab")
    assert QApplication.focusWidget() is reader.view.review.list
    assert reader.status() == said != ""


def test_work_that_ends_out_of_sight_takes_neither_the_keys_nor_the_title(reader):
    reader.drop(reader.window, *(write_docx(reader.folder / f"{n}.docx", n) for n in "AB"))
    reader.job.compare()
    other = reader.switch_to("Proofread")
    reader.wait()
    assert other.isAncestorOf(QApplication.focusWidget())
    assert reader.window.windowTitle() == "Stetline"
    reader.switch_to("Compare")
    assert QApplication.focusWidget() is reader.page
    assert reader.window.windowTitle() == "A.docx → B.docx – Stetline"


def test_each_pages_context_menu_offers_the_shared_commands(reader, monkeypatch):
    def offered():
        reader.page.customContextMenuRequested.emit(QPoint(1, 1))
        menu = reader.dialog(QMenu)
        words = {action.text() for action in menu.actions()}
        menu.close()
        return words >= {"&Copy", "Select &All", "&Find…"}

    monkeypatch.setattr("stetline.paragraphs.model.load_model", lambda _: WordModel())
    reader.compare("Pay 30.", "Pay 45.")
    assert offered()
    for name in JOBS[1:]:
        reader.job = reader.switch_to(name)
        reader.drop(reader.window, reader.folder / "new.docx")
        reader.wait()
        assert offered()


def test_the_jobs_keep_one_zoom(reader):
    reader.compare("Pay 30.", "Pay 45.")
    compared = reader.page
    proofread(reader)
    reader.keys("Ctrl+=", "Ctrl+=")
    reader.switch_to("Compare")
    assert compared.zoom == reader.page.zoom == 1.25


def test_every_start_page_fits_a_laptop_at_double_scale(reader):
    reader.job.preferences.remember_files([reader.folder / f"{n}.docx" for n in range(8)])
    reader.compare("Pay 30.", "Pay 45.")
    for name in JOBS:
        reader.switch_to(name)
    QApplication.processEvents()
    least = reader.window.minimumSizeHint()
    assert least.width() <= 960
    assert least.height() <= 480
