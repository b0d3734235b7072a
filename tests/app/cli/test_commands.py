import json
import os
import subprocess
import sys

import pytest

from stetline_app import launch, samples
from stetline_app.cli.main import main
from tests.docx_builder import hidden, para, run, write_docx


@pytest.fixture
def drafts(tmp_path):
    def draft(name, days):
        text = f"Acme, Inc. sends an invoice. Pay in {days} days. The Term ends on Termination."
        return write_docx(tmp_path / name, para("Payment", level=0), para(text, level=1))

    return draft("old.docx", 30), draft("new.docx", 45)


@pytest.fixture
def stetline(capsys):
    def call(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_compare_prints_the_folded_redline(stetline, drafts):
    assert stetline("compare", *drafts) == (
        0,
        "old.docx → new.docx\n1 change: 1 replacement\n\n1. Payment\n"
        "1.1  ⋯ 1 ⋯ Pay in [-30-]{+45+} days.  ⋯ 1 ⋯ \n\n"
        "Points, the weightiest first\n  1.1 Payment: 30 days → 45 days [time]\n",
        "",
    )


@pytest.mark.parametrize("flags", [["--full"], ["--context", "1"]])
def test_compare_can_show_more(stetline, drafts, flags):
    assert "invoice. Pay in [-30-]{+45+} days. The Term" in stetline("compare", *drafts, *flags)[1]


def test_compare_as_json(stetline, drafts):
    changes = json.loads(stetline("compare", *drafts, "--json")[1])["changes"]
    assert len(changes[0].pop("id")) == 16
    assert changes == [
        {
            "kind": "replace",
            "old": "30",
            "new": "45",
            "sentence": "Pay in 45 days.",
            "clause": "1.1",
            "caption": "Payment",
            "summary": "30 days → 45 days",
            "tags": ["time"],
            "untracked": False,
            "scan": [],
            "old_cite": "",
            "new_cite": "",
            "tracked_by": [],
        }
    ]


def test_equal_files_say_what_was_not_compared(stetline, drafts):
    lines = stetline("compare", drafts[0], drafts[0])[1].splitlines()
    assert lines[1] == "No differences"
    assert "Document properties" in lines[2]


def test_compare_saves_a_web_page_and_leaves_the_inputs(stetline, drafts, tmp_path):
    before = [path.read_bytes() for path in drafts]
    assert stetline("compare", *drafts, "-o", tmp_path / "out.html")[0] == 0
    assert ">45</ins>" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in drafts] == before


@pytest.mark.parametrize(
    ("output", "cause"),
    [("new.docx", "overwrite"), ("absent/out.html", "folder"), ("out.xyz", ".html")],
)
def test_a_bad_destination_is_refused(stetline, drafts, tmp_path, output, cause):
    status, out, err = stetline("compare", *drafts, "-o", tmp_path / output)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert sorted(tmp_path.iterdir()) == sorted(drafts)


@pytest.mark.parametrize(
    "command", [["compare", "{}", "{}"], ["sentences", "{}"], ["find", "{}", "x"]]
)
@pytest.mark.parametrize(
    ("content", "cause"), [(None, "not be found"), (b"", "empty"), (b"PK\3\4 cut short", "damaged")]
)
def test_a_bad_file_gets_one_line(stetline, tmp_path, command, content, cause):
    path = tmp_path / "lease.docx"
    if content is not None:
        path.write_bytes(content)
    status, out, err = stetline(*(word.format(path) for word in command))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "lease.docx" in err
    assert cause in err


@pytest.mark.parametrize(
    "words",
    [["comprae", "a", "b"], ["compare", "a"], ["find", "a", " "], ["--nope"], ["check"]],
)
def test_a_bad_call_gets_one_line(stetline, words):
    status, out, err = stetline(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "--help" in err


def test_find_takes_whole_words(stetline, drafts):
    assert json.loads(stetline("find", drafts[0], "term", "--json")[1])["matches"] == [
        {"clause": "1.1", "sentence": "The Term ends on Termination.", "text": "Term"}
    ]


def test_find_quotes_sentences_by_the_users_rules(stetline, tmp_path):
    path = write_docx(tmp_path / "a.docx", "It is due in March. Next come the keys.")
    stetline("sentences", "--never-split", "March.", "Next")
    assert "March. Next come" in stetline("find", path, "keys")[1]


def test_sentences_of_a_word_file(stetline, drafts):
    assert stetline("sentences", drafts[0])[1].splitlines() == [
        "Payment",
        "Acme, Inc. sends an invoice.",
        "Pay in 30 days.",
        "The Term ends on Termination.",
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.docx"])
def test_sentences_explain_each_stop(stetline, tmp_path, name):
    path, text = tmp_path / name, "Pay Mr. Lee. He waits."
    if name == "a.txt":
        path.write_text(text)
    else:
        write_docx(path, text)
    first, second = json.loads(stetline("sentences", path, "--explain", "--json")[1])["sentences"]
    assert (second["start"], second["end"], second["text"]) == (13, 22, "He waits.")
    assert [(d["end"], d["ends_sentence"]) for d in first["decisions"]] == [(7, False), (12, True)]
    assert "title-before-name" in [vote["voter"] for vote in first["decisions"][0]["votes"]]
    assert "Title before a name" in stetline("sentences", path, "--explain")[1]


def test_a_document_cannot_act_on_the_terminal(stetline, drafts, tmp_path):
    path = write_docx(tmp_path / "c.docx", "Pay \x9b2J\u202e now.")
    for words in (["compare", drafts[0], path], ["sentences", path], ["find", path, "pay"]):
        assert not {"\x9b", "\u202e"} & set(stetline(*words)[1])


def test_struck_and_hidden_text_do_not_read_as_live(stetline, tmp_path):
    text = para("It is ", run("not", "<w:strike/>"), " due ", hidden("yet"))
    path = write_docx(tmp_path / "a.docx", text)
    assert "It is ~~not~~ due ⟦yet⟧" in stetline("compare", path, path, "--full")[1]


def test_files_alone_open_the_window(stetline, drafts, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "open_window", lambda *files: opened.append(files) or 0)
    assert [stetline(*words)[0] for words in ([], drafts, ["demo"])] == [0, 0, 0]
    assert opened == [(), drafts, samples.sample_pair()]


def test_version(stetline):
    assert stetline("--version")[1].startswith("stetline 0.")


def test_redirected_output_keeps_every_letter(tmp_path):
    path = write_docx(tmp_path / "a.docx", "Müller pays €5.")
    script = "from stetline_app.cli.main import main; main()"
    command = [sys.executable, "-c", script, "sentences", path]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert output.decode().strip() == "Müller pays €5."


def test_comparing_does_not_load_qt(drafts):
    script = (
        "import sys; from stetline_app.cli.main import main;"
        "main(['compare', *sys.argv[1:]]); sys.exit('PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, *drafts], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
