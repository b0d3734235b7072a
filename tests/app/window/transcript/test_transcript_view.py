import json
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from stetline.api.reading import Pasted
from stetline.document.errors import PasswordError
from stetline.formats.encryption import encrypted_docx
from stetline.formats.reading import read_document
from stetline.sentences.rules import RuleKind, SentenceRule
from stetline.storage.sentence_rules import SentenceRulesFile
from stetline_app.window.shell.static_export_dialog import ReleaseDialog
from tests.docx_builder import write_docx
from tests.formats.transcripts import layouts

TALK = "Ann: We paid it 😀. Also it was late. Maybe it was not. Next we left.\nBob: Why?"
AS_SET = ["We paid it 😀.", "Also it was late. Maybe it was not.", "Next we left.", "Why?"]


def test_pasted_text_is_set_in_paragraphs(listener):
    listener.paste(TALK)
    assert listener.paragraphs() == AS_SET
    assert "4 paragraphs" in listener.labels()


def test_stops_and_capitals_are_offered_for_bare_speech_and_can_be_undone(listener):
    listener.paste(TALK)
    assert "This speech has hardly any punctuation." not in listener.labels()
    bare = ["did you sign it", "no i did not 😀 sir", "iPhone sales fell 5%", "你签了吗"]
    listener.job.open(Pasted("\n".join(map(": ".join, zip(["Ann", "Bob"] * 2, bare, strict=True)))))
    listener.wait()
    assert listener.paragraphs() == bare
    listener.press("Add stops and capitals")
    written = ["Did you sign it?", "No I did not 😀 sir.", "iPhone sales fell 5%.", "你签了吗？"]
    assert listener.paragraphs() == written
    result = listener.view.transcript.result()
    assert [each.text for each in result.paragraphs] == written
    assert "added stops" in result.notices[-1]
    listener.keys("Ctrl+Z")
    assert listener.paragraphs() == bare


def test_the_users_sentence_rules_apply(listener):
    SentenceRulesFile(listener.job.preferences.folder).add(
        [SentenceRule(RuleKind.JOIN, "not.", "Next")]
    )
    listener.paste(TALK)
    assert listener.paragraphs()[1] == "Also it was late. Maybe it was not. Next we left."


def test_the_sample_opens_with_its_speakers(listener):
    listener.press("Try the sample")
    listener.press("Copy")
    assert listener.clipboard().startswith("[0:04] Arbitrator: Good morning.")
    assert listener.job.preferences.now.recent_files == ()


def test_the_other_sample_is_in_mandarin(listener):
    listener.press("Try one in Mandarin")
    listener.press("Copy")
    assert listener.clipboard().startswith("[0:03] 仲裁员: 各位上午好。现在开庭")
    assert listener.job.preferences.now.recent_files == ()


def test_the_slider_acts_without_running_the_model(listener, model):
    listener.paste(TALK)
    runs = model.runs
    listener.keys(*["Ctrl+."] * 3)
    assert listener.paragraphs() == [
        "We paid it 😀. Also it was late. Maybe it was not.",
        *AS_SET[2:],
    ]
    listener.keys(*["Ctrl+,"] * 7)
    assert listener.paragraphs() == [
        AS_SET[0],
        "Also it was late.",
        "Maybe it was not.",
        *AS_SET[2:],
    ]
    assert model.runs == runs


def test_a_click_adds_or_removes_a_break_and_shows_the_probability(listener):
    listener.paste(TALK)
    listener.click_gap(1)
    assert listener.paragraphs()[1:3] == ["Also it was late.", "Maybe it was not."]
    assert listener.line_on_gap().startswith("You added this break.")
    assert "35%" in listener.line_on_gap()
    listener.click_gap(2)
    assert listener.paragraphs()[2] == "Maybe it was not. Next we left."
    listener.press("Undo")
    listener.keys("Ctrl+Z")
    assert listener.paragraphs() == AS_SET
    listener.menu("Edit", "Redo")
    assert len(listener.paragraphs()) == 5


def test_the_readers_own_break_outlasts_the_slider(listener):
    listener.paste(TALK)
    listener.click_gap(1)
    listener.view.header.slider.setValue(9)
    assert listener.paragraphs()[:2] == [
        "We paid it 😀. Also it was late.",
        "Maybe it was not. Next we left.",
    ]


def test_a_break_stays_at_a_new_speaker_or_where_a_paragraph_would_be_too_long(listener):
    listener.paste(TALK)
    listener.click_gap(3)
    assert listener.paragraphs() == AS_SET
    assert "the speaker changes" in listener.line_on_gap()
    listener.job.open(Pasted(f"Next {'paid, ' * 170}it. " * 2))
    listener.wait()
    listener.click_gap(0)
    assert len(listener.paragraphs()) == 2
    assert "300 words" in listener.line_on_gap()


def test_breaks_by_keyboard_alone(listener):
    QGuiApplication.clipboard().setText(TALK)
    listener.keys("Ctrl+V", "Right", "Return", "Right", "Right", "Left", "Return")
    assert listener.paragraphs()[:2] == ["We paid it 😀. Also it was late.", "Maybe it was not."]


def test_breaks_in_pasted_text_count_as_unsaved_until_they_are_undone_or_copied(listener):
    listener.paste(TALK)
    listener.keys("Right", "Return")
    assert "breaks that you changed" in listener.job.unsaved()
    listener.keys("Ctrl+Z")
    assert not listener.job.unsaved()
    listener.keys("Return")
    listener.press("Copy")
    assert not listener.job.unsaved()


def test_the_inspector_shows_the_learned_voter(listener):
    listener.paste("we paid the rent and that was over so we went home")
    listener.keys("Right", "Ctrl+I")
    assert {"Ends the sentence", "Learned from speech"} <= set(listener.labels())
    listener.keys("Esc")
    assert not listener.view.inspector.isVisible()


def test_find_crosses_breaks_and_a_selection_is_copied_with_its_cite(listener):
    listener.paste(layouts.DEPOSITION.replace("Yes,", "😀,"))
    listener.keys("Ctrl+F")
    QTest.keyClicks(listener.view.find_bar.phrase, "since the RENT")
    assert "1 of 1" in listener.labels()
    listener.keys("Esc", "Ctrl+C")
    assert listener.clipboard() == "since the rent"
    listener.keys("Ctrl+Shift+C")
    assert listener.clipboard() == "“since the rent” (A, 12:10–13:1)"


def test_the_top_line_stays_while_the_breaks_above_it_change(listener):
    listener.paste("".join(f"Also number {n} is here. " for n in range(150)))
    listener.keys("PgDown", "PgDown")
    before = listener.page.cursorForPosition(QPoint(0, 1))
    listener.keys(*["Ctrl+."] * 3)
    assert abs(listener.page.cursorRect(before).top()) < 60


def test_export_saves_the_readers_breaks(listener):
    listener.paste(TALK)
    listener.click_gap(1)
    listener.menu("File", "Export", "JSON…")
    dialog = listener.job.findChild(QFileDialog)
    dialog.findChild(QLineEdit).setText(str(listener.folder / "call.json"))
    dialog.accept()
    listener.wait()
    saved = json.loads((listener.folder / "call.json").read_text(encoding="utf-8"))
    assert [each["text"] for each in saved["paragraphs"]] == listener.paragraphs()


def test_paragraphs_show_as_they_arrive_and_cancel_keeps_the_earlier_transcript(listener, model):
    listener.paste(TALK)
    release, whole = Event(), model.stream_breaks

    def stalling(sentences, progress):
        yield next(whole(sentences, progress))
        release.wait(10)
        progress.check()

    model.stream_breaks = stalling
    listener.job.open(Pasted("Next we paid. " * 40))
    listener.qtbot.waitUntil(lambda: listener.paragraphs() == ["Next we paid."] * 8)
    assert listener.view.header.progress.isVisible()
    assert not listener.button("Copy").isEnabled()
    assert not listener.job.commands["export"].isEnabled()
    QTest.mouseClick(listener.button("Cancel"), Qt.MouseButton.LeftButton)
    release.set()
    listener.press("Back to the transcript")
    assert listener.paragraphs() == AS_SET


def test_a_dropped_file_shows_its_notices_and_a_bad_one_its_cause(listener):
    good, bad = listener.folder / "call.srt", listener.folder / "bad.json"
    good.write_text(layouts.SRT.replace("00:00:30,000", "soon"))
    bad.write_text('{"segments": [')
    listener.drop(listener.window, good)
    listener.wait()
    assert any("1 cue has no time" in words for words in listener.labels())
    assert listener.job.preferences.now.recent_files == (str(good),)
    listener.drop(listener.window, bad)
    listener.wait()
    assert any(words.startswith("bad.json: The JSON is damaged") for words in listener.labels())


def test_a_protected_transcript_gives_a_protected_export_or_asks(listener):
    source = write_docx(listener.folder / "hearing.docx", "Ann: We paid it. Next we left.")
    source.write_bytes(encrypted_docx(source.read_bytes(), "pw"))
    listener.drop(listener.window, source)
    listener.wait()
    QTest.keyClicks(listener.dialog().findChild(QLineEdit), "pw")
    listener.dialog().accept()
    listener.wait()
    listener.menu("File", "Export", "Plain Text…")
    listener.dialog(ReleaseDialog).reject()
    listener.menu("File", "Export", "Word Document…")
    listener.save_as(listener.folder / "out.docx")
    with pytest.raises(PasswordError):
        read_document(listener.folder / "out.docx")
