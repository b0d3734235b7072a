import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.app.reader import Reader
from tests.paragraphs.transcript.word_model import WordModel


class Listener(Reader):
    """Someone at the Transcript job."""

    def __init__(self, qtbot, folder):
        super().__init__(qtbot, folder)
        self.job = self.switch_to("Transcript")

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.press("Paste text")

    def paragraphs(self):
        return self.page.toPlainText().split("\n")

    def click_gap(self, gap):
        point = self.page.gap_rect(gap).center().toPoint()
        QTest.mouseClick(self.page.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def line_on_gap(self):
        return self.view.gap_bar.words.text()


@pytest.fixture
def model(monkeypatch):
    model = WordModel()
    monkeypatch.setattr("stetline.paragraphs.model.load_model", lambda _: model)
    return model


@pytest.fixture
def listener(application, qtbot, tmp_path, model):
    yield Listener(qtbot, tmp_path)
    application.clipboard().clear()
