import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from stetline.document.errors import FileError, PasswordError
from stetline_app.window.shell.passwords import PasswordDialog, PasswordPrompt


@pytest.fixture
def page(qtbot):
    page = QWidget()
    qtbot.addWidget(page)
    page.show()
    return page


def answer(qtbot, page, typed, key=Qt.Key.Key_Return):
    (dialog,) = (each for each in page.findChildren(PasswordDialog) if each.isVisible())
    shown = " ".join(label.text() for label in dialog.findChildren(QLabel))
    qtbot.keyClicks(dialog.password, typed)
    assert not typed or typed not in dialog.password.displayText()
    qtbot.keyClick(dialog.password, key)
    return shown


def test_wrong_password_is_said_to_be_so_and_is_forgotten(qtbot, page):
    prompt, tried, shown = PasswordPrompt(page), [], []
    for name, typed in (("a.docx", "oats"), ("a.docx", "rye"), ("b.pdf", "wheat")):
        assert prompt.ask(PasswordError(name, ""), lambda: tried.append(prompt.known))
        shown.append(answer(qtbot, page, typed))
    assert tried == [("oats",), ("rye",), ("wheat", "rye")]
    assert ["does not open it" in words for words in shown] == [False, True, False]
    assert shown[2].startswith("b.pdf is password-protected.")


def test_cancel_and_other_errors_retry_nothing(qtbot, page):
    prompt = PasswordPrompt(page)
    assert not prompt.ask(FileError("a.docx", "Damaged."), pytest.fail)
    assert prompt.ask(PasswordError("a.docx", ""), pytest.fail)
    answer(qtbot, page, "rye", Qt.Key.Key_Escape)
    assert prompt.known == ()
