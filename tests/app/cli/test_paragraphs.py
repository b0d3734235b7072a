import io
import json
import zipfile

import pytest

from stetline.formats.reading import read_document
from stetline_app.cli import paragraphs
from stetline_app.cli.main import main
from tests.docx_builder import footnote, para, run, text_box, write_docx
from tests.formats.transcripts import layouts
from tests.locked_files import locked_docx
from tests.paragraphs.transcript.word_model import WordModel


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.setattr(paragraphs, "paragraph_model", lambda folder: WordModel())
    path = tmp_path / "call.vtt"
    path.write_text(layouts.ZOOM.replace(", and\n", ".\n").replace("the keys", "Next the keys"))
    return path


def test_text_has_the_time_of_each_paragraph_and_each_change_of_speaker(call, capsys):
    assert main(["paragraphs", str(call)]) == 0
    assert capsys.readouterr().out == (
        "[0:01] Ann Lee (Acme): We signed the lease in March.\n\n"
        "[0:09] Next the keys came in April.\n\n"
        "[0:12] bob's iPad: Who held them?\n"
    )


def test_the_users_sentence_rules_apply(call, capsys):
    assert main(["sentences", "--never-split", "March.", "Next"]) == 0
    assert main(["paragraphs", str(call)]) == 0
    assert "in March. Next the keys" in capsys.readouterr().out


def test_stops_and_capitals_are_added_only_when_asked_for(call, capsys):
    call.write_text("Ann: did you sign\nBob: no i did not\n")
    assert main(["paragraphs", str(call)]) == 0
    assert capsys.readouterr() == ("Ann: did you sign\n\nBob: no i did not\n", "")
    assert main(["paragraphs", str(call), "--add-stops"]) == 0
    out, notes = capsys.readouterr()
    assert (out, "added stops" in notes) == ("Ann: Did you sign?\n\nBob: No I did not.\n", True)


def test_json_from_standard_input(call, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(layouts.DEPOSITION.encode())))
    assert main(["paragraphs", "-", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["paragraphs"][-1] == {
        "text": "Who held the keys?",
        "speaker": "Q",
        "new_speaker": True,
        "start": None,
        "end": None,
        "cite": "13:3",
    }


def test_a_word_document_holds_the_paragraphs_and_no_properties(call):
    out = call.with_suffix(".docx")
    assert main(["paragraphs", str(call), "-o", str(out)]) == 0
    assert [each.text for each in read_document(out).paragraphs][:2] == [
        "0:01\tAnn Lee (Acme): We signed the lease in March.",
        "0:09\tNext the keys came in April.",
    ]
    assert not [name for name in zipfile.ZipFile(out).namelist() if "Props" in name]


def test_words_stay_words_in_markdown_and_in_the_terminal(call, capsys):
    call.write_text("1. See ![x](http://a.example) <b>now</b> \x9b31m.", encoding="utf-8")
    main(["paragraphs", str(call), "-o", str(call.with_suffix(".md"))])
    assert call.with_suffix(".md").read_text(encoding="utf-8") == (
        "1\\. See !\\[x\\](http\\://a.example) \\<b\\>now\\</b\\> \x9b31m.\n"
    )
    main(["paragraphs", str(call)])
    assert "\x9b" not in capsys.readouterr().out


def test_notices_go_to_standard_error(call, capsys):
    call.write_text(layouts.SRT.replace("00:00:30,000", "soon"))
    assert main(["paragraphs", str(call)]) == 0
    assert "1 cue has no time" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "cause"), [("call.txt", "overwrite"), ("call.xls", "ends in")])
def test_a_bad_destination_is_refused_and_nothing_is_written(call, capsys, name, cause):
    source = call.rename(call.with_name("call.txt"))
    before = source.read_bytes()
    assert main(["paragraphs", str(source), "-o", str(call.with_name(name))]) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_bytes() for path in call.parent.iterdir()] == [before]


def test_a_folder_without_a_model_is_refused(tmp_path, capsys):
    (tmp_path / "call.txt").write_text("We paid.")
    assert main(["paragraphs", str(tmp_path / "call.txt"), "--model", str(tmp_path)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_hidden_text_is_left_out_unless_asked_for(call, tmp_path, capsys):
    words = para(run("We signed. "), run("We would settle at 60.", "<w:vanish/>"))
    path = str(write_docx(tmp_path / "call.docx", words))
    assert main(["paragraphs", path]) == 0
    assert capsys.readouterr() == ("We signed.\n", "Note: Hidden text was left out.\n")
    assert main(["paragraphs", path, "--keep-hidden-text"]) == 0
    assert "settle at 60" in capsys.readouterr().out


def test_notes_and_text_boxes_follow_the_speech(call, tmp_path, capsys):
    words = para("We signed.", footnote("On 3 May."), text_box("1", "2"), text_box("Sworn."))
    assert main(["paragraphs", str(write_docx(tmp_path / "call.docx", words))]) == 0
    assert capsys.readouterr().out == "We signed.\n\nFootnote 1: On 3 May.\n\nText box: Sworn.\n"


def test_a_protected_transcript_is_saved_as_text_only_if_allowed(call, capsys, monkeypatch):
    call.write_bytes(locked_docx("We signed.", "pw"))
    monkeypatch.setenv("STETLINE_PASSWORD", "pw")
    words = ["paragraphs", str(call), "-o", str(saved := call.with_suffix(".txt"))]
    assert (main(words), saved.exists()) == (2, False)
    assert "--unprotected" in capsys.readouterr().err
    assert (main([*words, "--unprotected"]), saved.read_text()) == (0, "We signed.\n")
